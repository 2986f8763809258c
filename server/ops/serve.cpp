#include "server/ops/serve.hpp"

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "replays/version/version.hpp"
#include "server/admin/admin_site.hpp"
#include "server/config/sources.hpp"
#include "server/http/other_sites.hpp"
#include "server/match/match.hpp"
#include "server/match/memory.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/hidden_addresses.hpp"
#include "server/ops/http_address.hpp"
#include "server/ops/routes.hpp"
#include "server/results/clerk.hpp"
#include "server/runtime/memory_bound.hpp"
#include "server/runtime/server.hpp"
#include "server/storage/database.hpp"
#include "server/storage/database_file.hpp"
#include "server/storage/resume.hpp"
#include "server/web/web_port.hpp"
#include "sim/os/memory.hpp"
#include "sim/os/process.hpp"
#include "sim/os/signals.hpp"

namespace kirkwood::server {
namespace {

/// A stop takes a tenth of a second, unless the disk or the log's reader has stalled.
constexpr unsigned kStopLimitSeconds = 8;

int fail(const sim::Error& error, int exit_code = 1) {
  log(LogLevel::Error, error.message);
  return exit_code;
}

/// A file is loaded now, since one that cannot be must stop the start. It stays claimed for as long
/// as the result lives.
sim::Result<InterruptedMatch> load_file(const std::filesystem::path& file, ServerSettings& server) {
  sim::Result<InterruptedMatch> match = open_interrupted(file);
  if (!match) return match;
  const std::uint64_t needed =
      match_bytes(sim::capacities_of(match->rules), server.record_folder.has_value());
  if (const std::uint64_t free = os::free_memory(os::control_group_limit()); needed > free) {
    return sim::Error{"cannot resume " + file.string() + ": " + shortage_text(needed, free)};
  }
  log(LogLevel::Info, "resuming " + file.string());
  sim::Result<Resumption> loaded = load_match(*match);
  if (!loaded) return loaded.error();
  server.resumed.push_back(std::move(*loaded));
  return match;
}

void resume_from_folder(const std::filesystem::path& folder, ServiceSettings& service) {
  std::error_code unknown;
  const auto& recorded = service.server.record_folder;
  service.resume_folder = folder;
  // Without the dots, Windows would refuse a name that ends in a backslash.
  service.server.restarts =
      recorded && std::filesystem::equivalent(folder / ".", *recorded / ".", unknown);
  if (service.server.restarts) return;
  log(LogLevel::Warn, "replays do not go to " + folder.string() +
                          ", so every start resumes the same ticks from there");
}

/// None for a default that cannot be made, as beside a token on a read-only mount. One that the
/// operator named, or that only lacks space, is tried for as long as the server runs.
LastingFiles::Path database_file(const LastingFiles& files) {
  if (!files.database || !files.database_is_default) return files.database;
  const std::error_code error = make_database_file(*files.database);
  if (!error || error == std::errc::no_space_on_device) return files.database;
  log(LogLevel::Warn, "cannot make the database " + files.database->string() + ": " +
                          error.message() +
                          "; keeping it in memory until `database` names another place");
  return std::nullopt;
}

/// To follow the worst case of the rooms.
std::string results_memory_text(const ServerSettings& server) {
  if (!server.record_folder) return "";
  return "; results add to that as rounds are played, about " +
         mebibytes_text(kMaxRounds * kUsualBytesOfARound) + " at their limit";
}

int run(const Configuration& configuration, const ConfigurationSource& read_again) {
  BanList bans(configuration.files.bans);
  bans.remove_drafts();
  sim::Result<BanList::Reading> saved_bans = bans.read();
  if (!saved_bans) return fail(saved_bans.error(), 2);
  bans.adopt(std::move(*saved_bans));
  const BanCheck ban_on = [&](const Suspect& suspect) {
    return bans.words_for(suspect, wall_now());
  };
  ServiceSettings settings = configuration.service;
  settings.ban_on = ban_on;
  if (const auto& folder = settings.server.record_folder) {  // first, since it may be resumed from
    if (const auto error = replays::prepare_record_folder(*folder)) return fail(*error);
  }
  LastingFiles files = configuration.files;
  files.database = database_file(files);
  const sim::Result<std::shared_ptr<Database>> database =
      Database::open(files.database, settings.server.key.secret);
  if (!database) return fail(database.error(), 2);
  HiddenAddressWarning hidden(is_in_container(os::environment()) ? protocol::gateway_ips()
                                                                 : std::vector<protocol::Ip>());
  const auto visits = std::make_shared<VisitLog>(
      *database, [&](const VisitRecord& visit) { hidden.note_player_from(visit.ip); });
  settings.store = visits;
  const protocol::Key secret = settings.server.key.secret;
  Results results(*database);
  RoundReplays round_replays(settings.server.record_folder.value_or(""), secret);
  const ResultsDesk desk(results, round_replays, secret);
  const replays::SigningKey& signing_key = round_replays.key();
  Clerk clerk(results, round_replays);
  settings.recording = {[&] { return std::make_shared<replays::KeySigner>(signing_key); },
                        [&](const replays::RecordingNote& note) { clerk.note(note); }};
  const LastingFiles::Path& resume = configuration.files.resume;
  std::optional<InterruptedMatch> claimed;
  std::error_code unknown;
  if (resume && std::filesystem::is_directory(*resume, unknown)) {
    resume_from_folder(*resume, settings);
  } else if (resume) {
    sim::Result<InterruptedMatch> match = load_file(*resume, settings.server);
    if (!match) return fail(match.error(), 2);
    claimed.emplace(std::move(*match));
  }
  log(LogLevel::Info, memory_statement(settings.server) + results_memory_text(settings.server));
  log(LogLevel::Info,
      "the server's public key is " + protocol::key_text(settings.server.key.public_key));
  log(LogLevel::Info,
      "the server's signing key is " + protocol::key_text(signing_key.public_key()));
  settings.stop_on_signals = true;
  settings.on_stopping = [] { os::exit_within(kStopLimitSeconds); };
  sim::Result<std::unique_ptr<Service>> opened = Service::open(std::move(settings));
  if (!opened) return fail(opened.error());
  const std::shared_ptr<Service> service = std::move(*opened);
  std::unique_ptr<WebPort> web;
  // A reload reaches the follower only once the service runs, and by then the web port is open.
  Reloader reloader(configuration, read_again, *service, bans, [&](const ServerSettings& server) {
    if (web) web->follow(server);
  });
  service->on_reload_signal([&] { reloader.reload_soon(); });
  AdminSite admin(*service, bans, **database, *visits, reloader, files, results, desk);
  const auto http = HttpServer::open(
      {.address = {protocol::parse_ip(configuration.http_bind).value(), configuration.http_port}},
      [&](const HttpRequest& request) {
        if (!is_own_host(request.url.host, configuration.allowed_hosts))
          return HttpReply{403,
                           "this port does not answer to that name, unless allow_host has it\n"};
        std::optional<HttpReply> reply = admin.answer(request, os::steady_now());
        return reply ? std::move(*reply)
                     : route(*service, **database, signing_key.public_key(),
                             reloader.last_succeeded(), request);
      });
  if (!http) return fail(http.error());
  // Second, so that it is the web port that gives way if both want one number.
  if (configuration.web) {
    WebSettings web_settings = *configuration.web;
    web_settings.site.results = &desk;
    sim::Result<std::unique_ptr<WebPort>> port = WebPort::open(web_settings, *service, ban_on);
    if (!port) return fail(port.error());
    web = std::move(*port);
  }
  const auto ticking_room = []() -> const void* { return Match::ticking_here(); };
  os::guard_against_crashes(ticking_room, [running = std::weak_ptr(service)](const void* room) {
    if (const auto alive = running.lock()) alive->rescue(static_cast<const Match*>(room));
  });
  std::optional<Agones> agones;
  if (configuration.agones) {
    agones.emplace(*service, *configuration.agones, [&](const PublicAddress& mapping) {
      if (web) web->note_mapping(mapping);
    });
  }

  clerk.start([&](const RoundNews& news) {
    static_cast<void>(service->with_server(
        [&](Server& server, protocol::Time /*now*/) { server.announce(news); }));
  });
  note_http_address(configuration, (*http)->address().port);
  log(LogLevel::Info, "serving HTTP on " + (*http)->address().text());
  if (!configuration.admin_token.empty())
    log(LogLevel::Info,
        "the operator's page is /admin/ on that port; `kirkwood-server admin token` prints its "
        "token");
  log(LogLevel::Info, LogLine{"started", "listening on " + service->address().text() + " (UDP)"});
  service->run();
  (*database)->flush();
  if (agones) agones->report_shutdown();
  {
    const std::lock_guard lock(reloader.change_mutex());
    if (const auto error = bans.save_unsaved(wall_now())) log(LogLevel::Error, error->message);
  }
  log(LogLevel::Info, [&] {
    return LogLine{"stopped", "stopped after " + std::to_string(service->counters().ticks) +
                                  " ticks; dropped " +
                                  std::to_string(service->counters().malformed_datagrams) +
                                  " malformed or repeated datagrams"};
  });
  stop_logging();
  std::_Exit(0);  // without waiting for a large room that is still being made or resumed
}

}  // namespace

int serve(const Configuration& configuration, const ConfigurationSource& read_again) {
  os::keep_heap_small();
  // Each recording holds a file open, and the usual limit is 1,024.
  os::allow_open_files(UINT64_MAX);
  os::ignore_stray_signals();
  // Until the service takes them over there is nothing to finish, and process 1 would ignore them.
  for (const int stop : os::stop_signals()) {
    std::signal(stop, [](int /*number*/) { std::_Exit(0); });
  }
  try {
    start_logging(configuration.log_level, configuration.log_format);
    log(LogLevel::Info, replays::version_line("kirkwood-server"));
    for (const std::string& warning : configuration.warnings) log(LogLevel::Warn, warning);
    const int exit_code = run(configuration, read_again);
    stop_logging();
    return exit_code;
  } catch (const std::exception& error) {
    stop_logging();
    std::cerr
        << "kirkwood-server: cannot start within its limits on memory, threads and open files: "
        << error.what() << "\n";
    return 1;
  }
}

int check_health(const Configuration& configuration) {
  const sim::Result<HttpReply> reply =
      ask_server(configuration, "/healthz", std::chrono::seconds(4));
  if (reply && reply->status == 200) {
    std::cout << "healthy\n";
    return 0;
  }
  std::cout << "unhealthy: " << (reply ? reply->body : reply.error().message + "\n");
  return 1;
}

}  // namespace kirkwood::server

#include "server/ops/serve.hpp"

#include <csignal>
#include <cstdlib>
#include <iostream>

#include "replays/setup/version.hpp"
#include "server/host/memory_bound.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/crash_guard.hpp"
#include "server/ops/http_client.hpp"
#include "server/ops/routes.hpp"
#include "server/storage/resume.hpp"

namespace kirkwood::server {
namespace {

/// A stop takes a tenth of a second, unless the disk or the log's reader has stalled.
constexpr unsigned kStopLimitSeconds = 8;

int fail(const sim::Error& error, int exit_code = 1) {
  log(LogLevel::Error, error.message);
  return exit_code;
}

std::optional<sim::Error> load_matches(const std::filesystem::path& from,
                                       ServiceSettings& service) {
  std::error_code unknown;
  const bool is_folder = std::filesystem::is_directory(from, unknown);
  InterruptedMatches found;
  if (is_folder) {
    found = find_interrupted(from, service.host.max_rooms);
  } else if (sim::Result<InterruptedMatch> match = open_interrupted(from)) {
    found.matches.push_back(std::move(*match));
  } else {
    return match.error();
  }
  for (const std::string& warning : found.warnings) log(LogLevel::Warn, warning);
  for (const InterruptedMatch& match : found.matches) {
    sim::Result<Resumption> loaded = load_match(match);
    if (!loaded && !is_folder) return loaded.error();
    if (!loaded) {
      log(LogLevel::Warn, loaded.error().message);
      continue;
    }
    log(LogLevel::Info, "resuming " + match.file.string());
    service.host.resumed.push_back(std::move(*loaded));
    service.spared_replays.push_back(match.file);
  }
  const auto& folder = service.host.record_folder;
  service.host.restarts = folder && std::filesystem::equivalent(from, *folder, unknown);
  if (!service.host.restarts && !found.matches.empty() && is_folder) {
    log(LogLevel::Warn, "replays do not go to " + from.string() +
                            ", so the next start will resume the same ticks again");
  }
  return std::nullopt;
}

int run(Configuration& configuration) {
  ServiceSettings& settings = configuration.service;
  if (const auto& folder = settings.host.record_folder) {  // first, since it may be resumed from
    if (const auto error = replays::prepare_record_folder(*folder)) return fail(*error);
  }
  if (configuration.resume) {
    if (const auto error = load_matches(*configuration.resume, settings)) return fail(*error, 2);
  }
  log(LogLevel::Info, memory_statement(settings.host));
  log(LogLevel::Info,
      "the server's public key is " + protocol::key_text(settings.host.key.public_key));
  settings.stop_on_signals = true;
  settings.on_stopping = [] { exit_within(kStopLimitSeconds); };
  sim::Result<std::unique_ptr<Service>> opened = Service::open(std::move(settings));
  if (!opened) return fail(opened.error());
  const std::shared_ptr<Service> service = std::move(*opened);
  const auto http =
      HttpServer::open(configuration.http_bind, configuration.http_port,
                       [&](const std::string& path) { return route(*service, path); });
  if (!http) return fail(http.error());
  guard_against_crashes([running = std::weak_ptr(service)] {
    if (const std::shared_ptr<Service> each = running.lock()) each->flush_after_crash();
  });
  std::optional<Agones> agones;
  if (configuration.agones) agones.emplace(*service, *configuration.agones);

  log(LogLevel::Info, "serving HTTP on " + (*http)->address());
  log(LogLevel::Info, "listening on " + service->address().text() + " (UDP)");
  service->run();
  if (agones) agones->report_shutdown();
  log(LogLevel::Info, "stopped after " + std::to_string(service->counters().ticks) +
                          " ticks; dropped " +
                          std::to_string(service->counters().malformed_datagrams) +
                          " malformed or repeated datagrams");
  return 0;
}

}  // namespace

int serve(Configuration configuration) {
  // A closed log or a file at its size limit must be a failed write, and not the end of the match.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Until the service takes them over there is nothing to finish, and process 1 would ignore them.
  for (const int stop : {SIGTERM, SIGINT}) std::signal(stop, [](int /*number*/) { std::_Exit(0); });
  start_logging(configuration.log_level, configuration.log_format);
  log(LogLevel::Info, replays::version_line("kirkwood-server"));
  for (const std::string& warning : configuration.warnings) log(LogLevel::Warn, warning);
  const int exit_code = run(configuration);
  stop_logging();
  return exit_code;
}

int check_health(const Configuration& configuration) {
  const std::string& bind = configuration.http_bind;
  const std::string address = bind == "0.0.0.0" ? "127.0.0.1" : bind == "::" ? "::1" : bind;
  const sim::Result<HttpReply> reply = http_request(
      HttpMethod::Get, address, configuration.http_port, "/healthz", std::chrono::seconds(4));
  if (reply && reply->status == 200) {
    std::cout << "healthy\n";
    return 0;
  }
  std::cout << "unhealthy: " << (reply ? reply->body : reply.error().message + "\n");
  return 1;
}

}  // namespace kirkwood::server

#include "server/config/configuration.hpp"

#include <cstdlib>
#include <set>

#include "server/config/idle_settings.hpp"
#include "server/config/key_file.hpp"
#include "server/config/sites.hpp"
#include "server/config/sources.hpp"
#include "sim/os/folders.hpp"
#include "sim/os/process.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

bool is_missing_from_full_disk(const std::filesystem::path& file) {
  std::error_code unknown;
  const std::filesystem::path folder = std::filesystem::absolute(file, unknown).parent_path();
  const std::filesystem::space_info space = std::filesystem::space(folder, unknown);
  return space.capacity > 0 && space.available == 0 && !std::filesystem::exists(file, unknown);
}

Problem read_server_key(const Settings& settings, Configuration& configuration) {
  const LastingFiles::Path& file = configuration.files.key;
  if (!file) return std::nullopt;
  const sim::Result<protocol::KeyPair> key = load_or_make_key(*file);
  if (key) {
    configuration.service.server.key = *key;
    return std::nullopt;
  }
  // The key of an operator who asked for a lasting one is never passed over.
  if (settings.given("key_file") && !is_missing_from_full_disk(*file))
    return settings.blame("key_file", key.error());
  if (std::error_code unknown;
      settings.given("data_dir") && std::filesystem::exists(*file, unknown))
    return settings.blame("data_dir", key.error());
  configuration.warnings.push_back(key.error().message +
                                   "; using a key that lasts for this run only");
  return std::nullopt;
}

Problem read_admin_token(const Settings& settings, Configuration& configuration) {
  if (!configuration.files.admin_token) return std::nullopt;
  const sim::Result<std::string> token = load_or_make_token(*configuration.files.admin_token);
  if (token) {
    configuration.admin_token = *token;
  } else if (std::error_code unknown;
             !std::filesystem::exists(*configuration.files.admin_token, unknown)) {
    // The image has a data folder, also for those whose /data cannot be written.
    configuration.warnings.push_back(token.error().message +
                                     "; going on without the admin command and page");
  } else {
    return settings.blame(settings.given("admin_token_file") ? "admin_token_file" : "data_dir",
                          token.error());
  }
  return std::nullopt;
}

sim::Result<AgonesSettings> read_agones(const Settings& settings) {
  AgonesSettings agones{.patience = std::chrono::seconds(settings.number("agones_wait_seconds")),
                        .max_rooms = settings.number("max_rooms")};
  const char* text = std::getenv("AGONES_SDK_HTTP_PORT");
  if (text == nullptr) return agones;
  const std::optional<std::uint64_t> port = sim::typed_whole(text, 1, UINT16_MAX);
  if (!port) return sim::Error{"AGONES_SDK_HTTP_PORT must be a whole number from 1 to 65535"};
  agones.port = *port;
  return agones;
}

/// The port that follows the address, or else that of its own setting.
sim::Result<std::uint16_t> port_of(const Settings& settings, std::string_view address_key,
                                   std::string_view port_key) {
  const auto own = static_cast<std::uint16_t>(settings.number(port_key));
  const std::uint16_t port = settings.value(address_key).port.value_or(own);
  if (port == own || !settings.given(port_key)) return port;
  return sim::Error{settings.origin(address_key) + " has the port " + std::to_string(port) +
                    ", but " + settings.origin(port_key) + " is " + std::to_string(own)};
}

Problem read_public_address(const Settings& settings, WebSettings& web) {
  const auto port = [&](std::string_view key) {
    return settings.number(key) != 0 ? std::optional<std::uint16_t>(settings.number(key))
                                     : std::nullopt;
  };
  PublicAddress& told = web.public_address;
  told = {.url = settings.text("public_url"),
          .host = settings.text(port("public_web_port") ? "public_web_port" : "public_port"),
          .game_port = port("public_port"),
          .web_port = port("public_web_port"),
          .in_container = is_in_container(os::environment())};
  while (told.url.ends_with('/')) told.url.pop_back();
  if (told.url.empty()) return std::nullopt;
  const std::optional<sim::Url> url = parse_page_url(told.url);
  if (!url)
    return sim::Error{settings.origin("public_url") + " must be like https://example.org/kirkwood"};
  if (can_be_origin(*url)) web.site.allowed_origins.push_back(*url);
  return std::nullopt;
}

Problem read_web(const Settings& settings, Configuration& configuration) {
  if (settings.number("no_web") != 0) return std::nullopt;
  const ServerSettings& server = configuration.service.server;
  const sim::Result<std::uint16_t> port = port_of(settings, "web_bind", "web_port");
  if (!port) return port.error();
  WebSettings& web = configuration.web.emplace();
  web.ip = protocol::parse_ip(settings.text("web_bind"));
  if (settings.given("web_port") || settings.value("web_bind").port) web.port = *port;
  web.trusted_proxies = parse_networks(settings.text("trusted_proxy")).value();
  web.keep_alive = std::chrono::seconds(settings.number("web_keep_alive_seconds"));
  web.clients_per_address = server.max_clients_per_address;

  web.site = {.secret = server.key.secret, .client_folder = os::installed_folder() / "web"};
  web.follow(server);
  if (settings.given("web_dir")) {
    web.site.client_folder = settings.text("web_dir");
    if (std::error_code unknown;
        !std::filesystem::exists(web.site.client_folder / "play.html", unknown)) {
      return settings.blame("web_dir",
                            {web.site.client_folder.string() + " holds no browser client"});
    }
  }
  web.site.allowed_origins = parse_origins(settings.text("allow_origin")).value();
  if (Problem problem = read_public_address(settings, web)) return problem;
  if (settings.number("publish_replays") != 0) {
    web.site.replay_folder = server.record_folder;
    if (!server.record_folder)
      configuration.warnings.emplace_back("nothing is recorded, so no replays are published");
  }
  return std::nullopt;
}

}  // namespace

sim::Result<Configuration> configure(const Settings& settings, Purpose purpose,
                                     PipedPasswords piped) {
  const sim::Result<std::uint16_t> port = port_of(settings, "bind", "port");
  if (!port) return port.error();
  const sim::Result<std::uint16_t> http_port = port_of(settings, "http_bind", "http_port");
  if (!http_port) return http_port.error();
  // Whoever asks for any free game port runs several servers, and wants the same for HTTP.
  const bool any_port =
      *port == 0 && !settings.given("http_port") && !settings.value("http_bind").port;
  Configuration configuration{.http_bind = settings.text("http_bind"),
                              .http_port = static_cast<std::uint16_t>(any_port ? 0 : *http_port),
                              .allowed_hosts = parse_hosts(settings.text("allow_host")).value(),
                              .log_level = static_cast<LogLevel>(settings.number("log_level")),
                              .log_format = static_cast<LogFormat>(settings.number("log_format")),
                              .settings = settings,
                              .piped_passwords = std::move(piped)};
  sim::Result<LastingFiles> files = lasting_files(settings, configuration.warnings);
  if (!files) return files.error();
  configuration.files = std::move(*files);
  if (purpose == Purpose::Ask) return configuration;

  ServiceSettings& service = configuration.service;
  ServerSettings& server = service.server;
  service.bind = settings.text("bind");
  service.port = *port;
  service.threads = settings.number("threads");
  server.name = settings.text("server_name");
  server.motd = protocol::ChatText(settings.text("motd"));

  server.max_bots = settings.number("max_bots");
  server.player_rooms = settings.number("no_player_rooms") == 0;
  server.max_rooms = settings.number("max_rooms");
  server.max_clients_per_address = settings.number("max_clients_per_address");
  server.snapshot_rate_hz = settings.number("snapshot_rate");
  server.record_folder = configuration.files.record_folder;
  server.record_max_bytes = settings.number("record_max_size");
  if (settings.number("agones") != 0) {
    const sim::Result<AgonesSettings> agones = read_agones(settings);
    if (!agones) return agones.error();
    configuration.agones = *agones;
  }
  if (Problem problem = read_match_settings(settings, server, configuration.piped_passwords,
                                            configuration.warnings))
    return *problem;
  if (purpose == Purpose::Serve) {
    if (Problem problem = read_server_key(settings, configuration)) return *problem;
    if (Problem problem = read_admin_token(settings, configuration)) return *problem;
  }
  if (Problem problem = read_web(settings, configuration)) return *problem;
  warn_of_idle_settings(settings, configuration.warnings);
  // Many rooms may share one level file.
  std::set<std::string> told;
  std::erase_if(configuration.warnings,
                [&](const std::string& warning) { return !told.insert(warning).second; });
  return configuration;
}

}  // namespace kirkwood::server

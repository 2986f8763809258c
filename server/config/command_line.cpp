#include "server/config/command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "replays/setup/version.hpp"
#include "server/config/key_file.hpp"
#include "server/config/password_file.hpp"
#include "server/shell/udp_socket.hpp"

namespace kirkwood::server {
namespace {

constexpr int kUsageExit = 2;
constexpr const char* kExamples = R"(Examples:
  kirkwood-server                                 versus, on UDP port 7777
  kirkwood-server --mode campaign --bots 1        the campaign, with a wingman
  kirkwood-server --mode field --asteroids 10000  the sandbox
  kirkwood-server --password-file password.txt --key-file server.key)";

/// The flags that need more than copying into the settings.
struct Flags {
  std::string mode = "versus";
  replays::MatchChoice match;
  std::optional<std::uint64_t> seed;
  std::string record_dir = "recordings";
  bool no_record = false;
  std::optional<std::string> password_file;
  std::optional<std::string> key_file;
  std::string log_level = "info";
};

const std::vector<std::string> kLogLevels = {"debug", "info", "warn", "error", "off"};

template <class T>
void add_number(CLI::App& app, const char* name, T& value, int lowest, int highest,
                const char* meaning) {
  app.add_option(name, value, meaning)->check(CLI::Range(lowest, highest))->capture_default_str();
}

void declare(CLI::App& app, ServiceSettings& service, Flags& flags) {
  HostSettings& host = service.host;
  app.add_option("--bind", service.bind, "The address to listen on; all by default");
  add_number(app, "--port", service.port, 0, 65535, "The UDP port; 0 picks a free one");
  app.add_option("--mode", flags.mode, "What a new room plays unless its maker chooses")
      ->check(
          CLI::IsMember(std::vector<std::string>(sim::kModeNames.begin(), sim::kModeNames.end())))
      ->capture_default_str();
  app.add_option("--level", flags.match.level, "A built-in level's number, or a level file");
  app.add_option("--seed", flags.seed, "The same seed for every room; random by default")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--asteroids", flags.match.asteroids, "How many in `field`; 1000 by default")
      ->check(CLI::Range(0U, sim::kMaxAsteroids));
  add_number(app, "--bots", host.bots, 0, 127, "Autopilot ships in each room that has a player");
  add_number(app, "--max-bots", host.max_bots, 0, 127, "The most that a room's maker may ask for");
  add_number(app, "--max-players", host.max_players, 1, 128, "Players per room");
  add_number(app, "--max-rooms", host.max_rooms, 1, 4096, "Rooms at once");
  add_number(app, "--threads", service.threads, 1, 256, "Threads that tick rooms");
  add_number(app, "--max-clients-per-address", host.max_clients_per_address, 0, 65535,
             "0 lifts this and the limits on an address's handshakes and rooms");
  add_number(app, "--snapshot-rate", host.snapshot_rate_hz, 5, 60, "Snapshots per second");
  app.add_option("--record-dir", flags.record_dir, "Where replays go")->capture_default_str();
  app.add_flag("--no-record", flags.no_record, "Record nothing");
  app.add_option("--password-file", flags.password_file, "A file with the password for joining");
  app.add_option("--key-file", flags.key_file, "The server's lasting key; made if missing");
  app.add_option("--log-level", flags.log_level, "The least that is logged")
      ->check(CLI::IsMember(kLogLevels))
      ->capture_default_str();
}

std::optional<sim::Error> apply(Flags flags, Configuration& configuration) {
  HostSettings& host = configuration.service.host;
  const std::string& bind = configuration.service.bind;
  if (!bind.empty() && !parse_ip(bind)) {
    return sim::Error{"--bind: \"" + bind + "\" is not an IPv4 or IPv6 address"};
  }
  if (host.max_players + host.bots > sim::kMaxSeats) {
    return sim::Error{"--max-players and --bots may add up to 128 at most"};
  }
  flags.match.mode = sim::mode_named(flags.mode).value_or(sim::Mode::Versus);
  flags.match.seed = flags.seed.value_or(0);
  sim::Result<sim::Rules> rules = replays::rules_for(flags.match, host.max_players + host.bots);
  if (!rules) return rules.error();
  host.rules = std::move(*rules);
  host.fixed_seed = flags.seed.has_value();
  if (!flags.no_record) host.record_folder = flags.record_dir;
  if (flags.password_file) {
    const sim::Result<std::string> password = read_password_file(*flags.password_file);
    if (!password) return password.error();
    host.password = *password;
  }
  if (flags.key_file) {
    const sim::Result<protocol::KeyPair> key = load_or_make_key(*flags.key_file);
    if (!key) return key.error();
    host.key = *key;
  }
  configuration.log_level =
      static_cast<LogLevel>(std::ranges::find(kLogLevels, flags.log_level) - kLogLevels.begin());
  return std::nullopt;
}

}  // namespace

std::variant<Configuration, int> read_command_line(int argc, const char* const* argv) {
  Configuration configuration;
  Flags flags;
  CLI::App app("Runs Kirkwood matches for players on the network, and records them.",
               "kirkwood-server");
  app.set_version_flag("--version", replays::version_line("kirkwood-server"));
  app.footer(kExamples);
  declare(app, configuration.service, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageExit;
  }
  if (const std::optional<sim::Error> error = apply(flags, configuration)) {
    std::cerr << "kirkwood-server: " << error->message << "\n";
    return kUsageExit;
  }
  return configuration;
}

}  // namespace kirkwood::server

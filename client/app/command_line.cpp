#include "client/app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>

#include "replays/setup/match_choice.hpp"
#include "replays/setup/version.hpp"
#include "server/config/password_file.hpp"

namespace kirkwood::client {
namespace {

constexpr int kUsageExit = 2;
constexpr std::uint64_t kLeastWidth = 320;
constexpr std::uint64_t kLeastHeight = 200;
constexpr std::uint64_t kMostPixels = 8192;
constexpr const char* kFooter = R"(With no address and no choice of match, it opens the menu.

Exit codes:
  0 done, 1 no window, or a run with --frames met a fault, 2 wrong usage

Examples:
  kirkwood-client --mode campaign --players 2
  kirkwood-client --mode versus --level 8 --bots 3 --name Ada
  kirkwood-client localhost:7777 --room friends --players 2
  kirkwood-client --replay match.kwr
  kirkwood-client --players 4 --autopilot --frames 600 --screenshot four.png)";

std::optional<std::uint64_t> whole_within(std::string_view text, std::uint64_t least,
                                          std::uint64_t most) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

/// `take` returns what is wrong with the text, or nothing.
CLI::Option* add_text(CLI::App& app, const std::string& name, const char* type, const char* meaning,
                      const std::function<std::string(const std::string&)>& take) {
  const auto read = [name, take](const std::string& given) {
    const std::string fault = take(given);
    if (!fault.empty()) throw CLI::ValidationError(name, fault);
  };
  return app.add_option_function<std::string>(name, read, meaning)->type_name(type);
}

CLI::Option* add_file(CLI::App& app, const char* name, const char* type, const char* meaning,
                      std::string& target) {
  return add_text(app, name, type, meaning, [&target](const std::string& given) {
    target = given;
    return given.empty() ? "must not be empty" : "";
  });
}

/// CLI11 alone would wrap a negative number and read 010 as octal.
template <class T>
CLI::Option* add_whole(CLI::App& app, const char* name, T& target, std::uint64_t least,
                       std::uint64_t most, const char* meaning) {
  return add_text(app, name, "N", meaning, [&target, least, most](const std::string& given) {
    const std::optional<std::uint64_t> value = whole_within(given, least, most);
    if (value) target = *value;
    return value ? std::string()
                 : "must be a whole number from " + std::to_string(least) + " to " +
                       std::to_string(most);
  });
}

void declare_match(CLI::App& app, Launch& launch) {
  add_whole(app, "--players", launch.players, 1, protocol::kMaxSeatsPerClient,
            "Players at this screen, 1 to 4");
  app.add_option("--name", launch.names, "A player's name, once per seat")
      ->type_name("NAME")
      ->allow_extra_args(false);
  add_text(app, "--mode", "MODE", "campaign, versus (the default) or field", [&](const auto& name) {
    launch.mode = sim::mode_named(name);
    return launch.mode ? "" : "must be campaign, versus or field";
  });
  add_file(app, "--level", "N|FILE", "A built-in level, or for local play a file", launch.level);
  add_whole(app, "--bots", launch.bots, 0, sim::kMaxSeats - protocol::kMaxSeatsPerClient,
            "Autopilot ships; none by default");
  add_whole(app, "--seed", launch.seed, 0, UINT64_MAX, "For local play; random by default");
  add_whole(app, "--asteroids", launch.asteroids, 0, sim::kMaxAsteroids,
            "For local play with --mode field; 1,000 by default");
  app.add_flag("--autopilot", launch.autopilot, "Bots fly the seats at this screen");
}

void declare_server(CLI::App& app, Launch& launch) {
  CLI::Option* server =
      add_text(app, "server", "HOST[:PORT]", "A server to join; port 7777 by default",
               [&](const std::string& text) {
                 const sim::Result<HostPort> parsed = parse_host_port(text);
                 if (parsed) launch.server = *parsed;
                 return parsed.error().message;
               });
  app.add_option("--room", launch.room, "The room to join or make; main by default")
      ->type_name("NAME");
  app.add_flag("--spectate", launch.spectate, "Watch without a ship")
      ->needs(server)
      ->excludes("--players", "--autopilot");
  add_text(app, "--password-file", "FILE", "Holds the password for joining", [&](const auto& path) {
    const sim::Result<std::string> password = server::read_password_file(path);
    if (password) launch.password = *password;
    return password.error().message;
  });
  add_text(app, "--server-key", "KEY", "Refuse a server with another public key",
           [&](const auto& key) {
             launch.server_key = protocol::parse_key(key);
             return launch.server_key ? "" : "must be the 64 hexadecimal digits that it logs";
           })
      ->needs(server);
}

void declare_window(CLI::App& app, Launch& launch) {
  add_file(app, "--replay", "FILE", "Watch a replay", launch.replay);
  add_text(app, "--size", "WxH", "Of the window; 1280x720 by default", [&](std::string_view text) {
    const std::size_t cross = std::min(text.find('x'), text.size());
    const auto width = whole_within(text.substr(0, cross), kLeastWidth, kMostPixels);
    const auto height =
        whole_within(text.substr(std::min(cross + 1, text.size())), kLeastHeight, kMostPixels);
    if (!width || !height) return "must be from 320x200 to 8192x8192";
    launch.size = {static_cast<int>(*width), static_cast<int>(*height)};
    return "";
  });
  CLI::Option* frames =
      add_whole(app, "--frames", launch.frames, 1, UINT32_MAX, "Draw this many frames, then exit");
  add_file(app, "--screenshot", "FILE.png", "Save the last of those frames", launch.screenshot)
      ->needs(frames);
}

/// What is wrong with the flags taken together, or nothing.
std::string conflict_in(const Launch& launch) {
  if (!launch.replay.empty() && launch.starts_match()) {
    return "--replay cannot go with an address or a choice of match";
  }
  if (launch.players && launch.names.size() > *launch.players) {
    return "there are more --name flags than --players";
  }
  if (const auto error = protocol::check_join({.room = launch.room, .names = launch.names})) {
    return error->message;
  }
  if (launch.server) {
    if (launch.seed || launch.asteroids) return "a server chooses its own --seed and --asteroids";
    if (launch.level.find_first_not_of("0123456789") != std::string::npos) {
      return "--level must be a built-in level's number when joining a server";
    }
  }
  if (!launch.starts_match()) return {};
  return replays::rules_for(launch.match_choice(), launch.seat_count() + launch.bots.value_or(0) +
                                                       (launch.spectate ? 1 : 0))
      .error()
      .message;
}

}  // namespace

std::variant<Launch, int> read_client_command_line(int argc, const char* const* argv) {
  Launch launch;
  CLI::App app("Kirkwood: Asteroids in three dimensions, for one to four players at a screen.",
               "kirkwood-client");
  app.set_version_flag("--version", replays::version_line("kirkwood-client"));
  app.footer(kFooter);
  declare_match(app, launch);
  declare_server(app, launch);
  declare_window(app, launch);
  std::string fault;
  try {
    app.parse(argc, argv);
    fault = conflict_in(launch);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  if (fault.empty()) return launch;
  std::cerr << "kirkwood-client: " << sim::to_plain_text(fault)
            << "\nRun with --help for more information.\n";
  return kUsageExit;
}

}  // namespace kirkwood::client

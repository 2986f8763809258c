#include "client/app/command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "client/export/plan.hpp"
#include "client/net/join_flags.hpp"
#include "replays/version/version.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {
namespace {

constexpr int kUsageExit = 2;
constexpr std::uint64_t kLeastWidth = 320;
constexpr std::uint64_t kLeastHeight = 200;
constexpr std::uint64_t kMostPixels = 8192;
constexpr const char* kFooter = R"(With no address and no choice of match, it opens the menu.

Exit codes:
  0 done, 1 no window, no list, no export, or a run with --frames met a fault, 2 wrong usage

Examples:
  kirkwood-client --mode campaign --players 2
  kirkwood-client --mode versus --level 8 --bots 3 --name Ada
  kirkwood-client localhost:7777 --room friends --players 2
  kirkwood-client localhost --list
  kirkwood-client --replay match.kwr
  kirkwood-client --replay match.kwr --from 600 --to 960 --follow Ada --export goal.mp4
  kirkwood-client --players 4 --autopilot --frames 600 --screenshot four.png)";

using sim::Flags;

void declare_match(const Flags& flags, Launch& launch, sim::MatchSpec& spec) {
  flags.whole("--players", launch.players, 1, protocol::kMaxSeatsPerClient,
              "Players at this screen, 1 to 4");
  const auto take_names = [&launch, flags](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      launch.names.push_back(name_in_flag(flags, name, sim::Name::kMaxBytes));
    }
  };
  flags.app
      .add_option_function<std::vector<std::string>>("--name", take_names,
                                                     "A player's name, once per seat")
      ->type_name("NAME")
      ->allow_extra_args(false);
  flags.mode(spec.mode, sim::list_of_modes(sim::kUsualMode));
  flags.level(spec.levels, "A built-in level; for local play also several with commas, or a file");
  flags.match_options(spec.options.emplace());
  flags.app.add_flag("--warm-up", spec.options->warm_up, "Wait until the players are ready");
  flags.whole("--bots", spec.bots, 0, sim::kMaxSeats - protocol::kMaxSeatsPerClient,
              "Autopilot ships; none by default");
  flags.whole("--seed", spec.seed, 0, UINT64_MAX, "For local play; random by default");
  flags.whole("--asteroids", spec.asteroids, 0, sim::kMaxAsteroids,
              "For local play with --mode field; 1,000 by default");
  flags.app.add_flag("--autopilot", launch.autopilot, "Bots fly the seats at this screen");
}

void declare_server(const Flags& flags, Launch& launch) {
  CLI::Option* server =
      declare_address(flags, [&](const Destination& destination) { launch.go_to(destination); });
  CLI::Option* list =
      flags.app.add_flag("--list", launch.list, "Print the server's rooms, and exit")
          ->needs(server);
  flags.app.add_flag("--json", launch.json, "Print them as one JSON object")->needs(list);
  declare_room(flags, [&](const std::string& room) { launch.room = room; });
  flags.app.add_flag("--spectate", launch.spectate, "Watch without a ship")
      ->needs(server)
      ->excludes("--players", "--autopilot");
  declare_password(flags, launch.password);
  declare_server_key(flags, launch.server_key)->needs(server);
}

void declare_window(const Flags& flags, Launch& launch) {
  flags.path("--replay", "FILE", "Watch a replay", launch.replay);
  flags.text("--size", "WxH", "Of the window or the export; 1280x720 by default",
             [&](std::string_view given) {
               const std::string text = sim::typed_word(given);
               const std::string_view sign = text.find("×") == std::string::npos ? "x" : "×";
               const std::size_t cross = std::min(text.find(sign), text.size());
               const auto width = sim::typed_whole(text.substr(0, cross), kLeastWidth, kMostPixels);
               const auto height =
                   sim::typed_whole(text.substr(std::min(cross + sign.size(), text.size())),
                                    kLeastHeight, kMostPixels);
               if (!width || !height) return "must be from 320x200 to 8192x8192";
               launch.size = {static_cast<int>(*width), static_cast<int>(*height)};
               return "";
             });
  CLI::Option* frames =
      flags.whole("--frames", launch.frames, 1, UINT32_MAX, "Draw this many frames, then exit");
  flags.path("--screenshot", "FILE.png", "Save the last of those frames", launch.screenshot)
      ->needs(frames);
}

void declare_export(const Flags& flags, ExportRequest& request) {
  const auto take_output = [&request](const std::string& path) {
    if (!export_format_of(path))
      throw CLI::ValidationError("--export", "must end in .mp4, .webm, .gif or .png");
    request.output = path;
  };
  CLI::Option* output =
      flags.path("--export", "OUT", "Save the replay as .mp4, .webm, .gif or .png, with no window",
                 take_output);
  output->needs("--replay")->excludes("--frames");
  flags.whole("--from", request.from, 0, UINT64_MAX, "The export's first tick, or the picture's")
      ->needs(output);
  flags.whole("--to", request.to, 0, UINT64_MAX, "Where it ends; at the replay's end by default")
      ->needs(output);
  const auto take_seat = [&request](const std::string& text) {
    request.follow = sim::typed_name(text, sim::Name::kMaxBytes);
    return request.follow.empty() ? "needs a seat's number or a player's name" : "";
  };
  flags.text("--follow", "SEAT", "The ship to follow, by its seat from 0 or its name", take_seat)
      ->needs(output);
  flags.app
      .add_flag_callback(
          "--no-hud", [&request] { request.hud = false; }, "Only the scene")
      ->needs(output);
  flags.whole("--fps", request.fps, 1, kMaxExportFps, "Frames a second; 30, or 25 in a GIF")
      ->needs(output);
}

void note_idle_flags(const CLI::App& app, const Launch& launch, sim::Warnings& warnings) {
  const auto idle_if = [&](bool applies, std::initializer_list<const char*> names,
                           const char* because) {
    for (const char* name : names) {
      if (applies && app.count(name) > 0)
        warnings.push_back(name + (" has no effect " + std::string(because)));
    }
  };
  idle_if(!launch.replay.empty(), {"--name", "--room", "--password-file"}, "on a replay");
  idle_if(launch.starts_match() && !launch.server, {"--room"}, "without a server's address");
  if (!launch.exporting || export_format_of(launch.exporting->output) != ExportFormat::Png) return;
  const ExportRequest& picture = *launch.exporting;
  idle_if(true, {"--fps"}, "on a picture");
  idle_if(picture.from && picture.from != picture.to, {"--to"}, "on a picture, which shows --from");
}

/// What is wrong with the flags taken together, or nothing. `spec` is what the flags alone ask for.
std::string conflict_in(const Launch& launch, const sim::MatchSpec& spec, sim::Warnings& warnings) {
  if (!launch.replay.empty() && launch.starts_match()) {
    return "--replay cannot go with an address or a choice of match";
  }
  if (launch.identity && (launch.starts_match() || launch.list)) {
    return "that link holds an identity, and leads to no server or match";
  }
  if (launch.players && launch.names.size() > *launch.players) {
    return "there are more --name flags than --players";
  }
  if (const auto error = protocol::check_join({.names = launch.names})) {
    return error->message;
  }
  if (launch.server) {
    if (spec.seed || spec.asteroids) return "a server chooses its own --seed and --asteroids";
    if (spec.options)
      return "a server chooses its own difficulty, teams, limits, skill and warm-up";
    if (spec.levels && !spec.levels->goes_on()) {
      return "--level must be a built-in level's number when joining a server";
    }
  }
  if (!launch.starts_match()) return {};
  const sim::Count bots = spec.bots.value_or(0);
  const sim::Result<sim::Rules> rules =
      sim::rules_for(spec, launch.seat_count() + bots + (launch.spectate ? 1 : 0), &warnings);
  if (rules) sim::note_ignored_flags(*rules, bots, warnings);
  return rules.error().message;
}

}  // namespace

std::variant<Launch, int> read_client_command_line(int argc, const char* const* argv) {
  Launch launch;
  CLI::App app("Kirkwood: Asteroids in three dimensions, for one to four players at a screen.",
               "kirkwood-client");
  app.set_version_flag("--version", replays::version_line("kirkwood-client"));
  app.footer(kFooter);
  const Flags flags(app);
  sim::MatchSpec spec;
  declare_match(flags, launch, spec);
  declare_server(flags, launch);
  declare_window(flags, launch);
  ExportRequest request;
  declare_export(flags, request);
  sim::Warnings warnings;
  std::string fault;
  try {
    app.parse(argc, argv);
    if (spec.options == sim::MatchOptions{}) spec.options.reset();
    launch.spec = spec.or_else(launch.spec);
    const bool blank_level = app.count("--level") > 0 && !spec.levels;
    fault =
        blank_level ? "--level needs a number or a file name" : conflict_in(launch, spec, warnings);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  if (fault.empty()) {
    request.replay = launch.replay;
    request.size = launch.size;
    if (!request.output.empty()) launch.exporting = std::move(request);
    note_idle_flags(app, launch, warnings);
    for (const std::string& warning : warnings) flags.warn(warning);
    return launch;
  }
  std::cerr << "kirkwood-client: " << sim::to_plain_text(fault)
            << "\nRun with --help for more information.\n";
  return kUsageExit;
}

}  // namespace kirkwood::client

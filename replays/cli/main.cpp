#include <CLI/CLI.hpp>

#include "replays/analysis/words.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/report.hpp"
#include "replays/file/contents.hpp"
#include "replays/version/version.hpp"
#include "sim/base/text.hpp"
#include "sim/flags/flags.hpp"
#include "sim/os/signals.hpp"
#include "sim/toml/times.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace {

using namespace kirkwood;

/// What one file can hold: over 68 hours.
constexpr sim::Tick kMaxTicks = (replays::kMaxKeyframes - 1) * replays::kKeyframeIntervalTicks;
constexpr std::size_t kMaxJobs = 256;
constexpr const char* kReplayPaths = "Replays, or folders to search for *.kwr";

void add_input(CLI::App& command, const char* name, const char* meaning, std::string& path) {
  sim::Flags(command).path(name, "FILE", meaning, path)->required();
}

bool names_video_or_picture(const std::filesystem::path& path) {
  constexpr auto kEndings =
      sim::words(".mp4", ".webm", ".gif", ".png", ".mov", ".mkv", ".avi", ".jpg", ".jpeg", ".webp");
  return std::ranges::count(kEndings, sim::lowered(path.extension().string())) > 0;
}

void add_output(CLI::App& command, std::string& path) {
  const auto take = [&path](const std::string& meant) {
    if (names_video_or_picture(meant)) {
      throw CLI::ValidationError("--output",
                                 "this writes a replay, which ends in .kwr. For a video or a "
                                 "picture, use kirkwood-client --replay FILE --export OUT");
    }
    path = meant;
  };
  sim::Flags(command)
      .path("-o,--output", "FILE", "The file to make; it must not exist", take)
      ->required();
}

void add_paths(CLI::App& command, const char* meaning, std::vector<std::string>& paths) {
  const auto take = [&paths](const std::vector<std::string>& given) {
    for (const std::string& text : given) {
      // One that makes no sense is reported as missing, and the others are still used.
      const sim::Result<std::string> path = sim::typed_path(text);
      paths.push_back(path ? *path : text);
    }
  };
  command.add_option_function<std::vector<std::string>>("paths", take, meaning)->required();
}

void add_formats(CLI::App& command, replays::Format& format) {
  CLI::Option* json = command.add_flag_callback(
      "--json", [&format] { format = replays::Format::JsonObject; }, "Print one JSON object");
  command
      .add_flag_callback(
          "--csv", [&format] { format = replays::Format::Csv; }, "Print CSV, with a header")
      ->excludes(json);
}

void add_junit(CLI::App& command, std::optional<std::string>& junit) {
  sim::Flags(command).path("--junit", "FILE", "Also write a JUnit XML report to this file",
                           [&junit](const std::string& path) { junit = path; });
}

void add_signer(CLI::App& command, const char* meaning, std::optional<replays::PublicKey>& signer) {
  sim::Flags(command).text("--signed-by", "KEY", meaning, [&signer](const std::string& text) {
    signer = protocol::parse_key(sim::unwrapped(text));
    return signer ? "" : "must be a server's signing key, which has 64 hexadecimal digits";
  });
}

CLI::App* add_record(CLI::App& app, replays::RecordRequest& request) {
  CLI::App* command = app.add_subcommand("record", "Let bots play offline, at full speed");
  sim::MatchSpec& match = request.match;
  add_output(*command, request.output);
  const sim::Flags flags(*command);
  flags.whole("--ticks", request.ticks, 0, kMaxTicks, "How long to play, at 60 ticks a second")
      ->required();
  flags.mode(match.mode, sim::list_of_modes(sim::kUsualMode));
  flags.level(match.levels, "A built-in level's number, several with commas, or a file");
  flags.match_options(match.options.emplace());
  flags.whole("--seed", match.seed, 0, UINT64_MAX, "Decides the layout; 1 by default");
  flags.whole("--asteroids", match.asteroids, 0, sim::kMaxAsteroids, "For field; 1000 by default");
  flags.whole("--bots", match.bots, 0, sim::kMaxSeats, "4 by default, up to 128");
  command->footer("Example:\n  kirkwood-replay record -o minute.kwr --ticks 3600 --mode field");
  return command;
}

CLI::App* add_verify(CLI::App& app, replays::VerifyRequest& request) {
  CLI::App* command = app.add_subcommand("verify", "Simulate again and compare every tick");
  add_paths(*command, kReplayPaths, request.paths);
  command->add_flag("--json", request.json, "Print one JSON object");
  const sim::Flags flags(*command);
  flags.text("--simd", "TARGET", "best (the default), scalar, or a target such as avx2",
             [&request](const std::string& target) {
               request.simd = sim::typed_word(target);
               return "";
             });
  add_junit(*command, request.junit);
  flags.path("--reference", "PROGRAM",
             "A good build's kirkwood-replay, to compare with at the first divergent tick",
             [&request](const std::string& program) { request.reference = program; });
  flags.whole("-j,--jobs", request.jobs, 0, kMaxJobs,
              "Files, or minutes of a long one, to verify at once; one per core by default");
  command->add_flag("--run-fatal-tick", request.run_fatal_tick,
                    "Also run the tick in which the recording program crashed");
  add_signer(*command, "Exit with 7 unless the server with this signing key signed each file",
             request.signer);
  command->add_flag("--whole-matches", request.whole_matches,
                    "Exit with 5 if a match has a gap or a fork");
  command->footer(
      "Exit codes (with several files, the lowest that is not 0):\n"
      "  0 ok, 1 diverged, 2 wrong usage or no replay, 3 damaged, 4 unsupported, 5 incomplete,\n"
      "  6 out of memory, 7 unsigned\n\n"
      "Example:\n  kirkwood-replay verify --json --simd scalar recordings/");
  return command;
}

CLI::App* add_info(CLI::App& app, replays::InfoRequest& request) {
  CLI::App* command = app.add_subcommand("info", "Show versions, mode, length, players and scores");
  add_input(*command, "file", "A replay", request.path);
  command->add_flag("--json", request.json, "Print one JSON object");
  command->footer("Example:\n  kirkwood-replay info minute.kwr");
  return command;
}

void add_tick(CLI::App& command, const char* flag, sim::Tick& tick, const char* meaning) {
  sim::Flags(command).whole(flag, tick, 0, UINT64_MAX, meaning)->required();
}

CLI::App* add_dump(CLI::App& app, replays::DumpRequest& request) {
  CLI::App* command =
      app.add_subcommand("dump", "Print the whole state at a tick, or a series of one pool");
  add_input(*command, "file", "A replay", request.path);
  const sim::Flags flags(*command);
  CLI::Option* tick =
      flags.whole("--tick", request.tick, 0, UINT64_MAX, "The state after this many steps");
  CLI::Option* raw =
      command->add_flag("--raw", request.raw, "Write the canonical binary encoding instead");
  command->add_flag("--diverged", request.diverged,
                    "Give this build's state, even if it is not the recorded one");
  flags.whole("--from", request.from, 0, UINT64_MAX, "The first tick of a series")
      ->excludes(tick, raw);
  flags.whole("--to", request.to, 0, UINT64_MAX, "Its last")->excludes(tick, raw);
  flags.whole("--every", request.every, 1, UINT64_MAX, "Take only every Nth tick")
      ->excludes(tick, raw);
  flags
      .text("--pool", "NAME",
            "Of a series: ships (the default), asteroids, match and so on, or inputs",
            [&request](const std::string& name) {
              request.pool = name;
              return "";
            })
      ->excludes(raw);
  CLI::Option* csv =
      command->add_flag("--csv", request.csv, "Print a series as CSV")->excludes(raw);
  command->add_flag("--json")->description("Print JSON, as it does by default")->excludes(raw, csv);
  command->footer(
      "Examples:\n  kirkwood-replay dump minute.kwr --tick 600 | jq '.ships[0]'\n"
      "  kirkwood-replay dump minute.kwr --pool ships --every 60 --csv");
  return command;
}

CLI::App* add_diff(CLI::App& app, replays::DiffRequest& request) {
  CLI::App* command = app.add_subcommand("diff", "Find the first tick at which two replays differ");
  add_input(*command, "a", "A replay", request.paths[0]);
  add_input(*command, "b", "Another", request.paths[1]);
  sim::Flags(*command).path(
      "--reference", "PROGRAM",
      "Another build's kirkwood-replay, for a file that this one cannot reproduce",
      request.reference);
  command->add_flag("--json", request.json, "Print one JSON object");
  command->footer(
      "Exit codes: 0 if their rules and all shared ticks agree, 1 if not, others as for verify\n\n"
      "Example:\n  kirkwood-replay diff before.kwr after.kwr");
  return command;
}

CLI::App* add_cut(CLI::App& app, replays::CutRequest& request) {
  CLI::App* command = app.add_subcommand("cut", "Write a slice that verifies by itself");
  add_input(*command, "file", "A replay", request.path);
  add_tick(*command, "--from", request.from, "The slice's first state");
  add_tick(*command, "--to", request.to, "Its last");
  add_output(*command, request.output);
  command->footer("Example:\n  kirkwood-replay cut minute.kwr --from 600 --to 900 -o slice.kwr");
  return command;
}

CLI::App* add_events(CLI::App& app, replays::EventsRequest& request) {
  CLI::App* command = app.add_subcommand("events", "List what happened");
  add_input(*command, "file", "A replay", request.path);
  const sim::Flags flags(*command);
  flags.whole("--from", request.from, 0, UINT64_MAX, "The first tick");
  flags.whole("--to", request.to, 0, UINT64_MAX, "The last");
  flags.text("--kind", "KINDS", "Only these, with commas between them",
             [&request](const std::string& text) {
               std::string_view rest = text;
               do {
                 const sim::Result<std::size_t> kind =
                     replays::place_among(replays::event_kind_words(), sim::take_until(rest, ','));
                 if (!kind) return kind.error().message;
                 request.kinds.push_back(*kind);
               } while (!rest.empty());
               return std::string();
             });
  add_formats(*command, request.format);
  command->footer(
      "Example:\n  kirkwood-replay events match.kwr --kind ship_killed,round_over --csv");
  return command;
}

CLI::App* add_stats(CLI::App& app, replays::StatsRequest& request) {
  CLI::App* command = app.add_subcommand("stats", "Show each round's winner, scores and accuracy");
  add_input(*command, "file", "A replay", request.path);
  add_formats(*command, request.format);
  command->footer("Example:\n  kirkwood-replay stats match.kwr --csv > rounds.csv");
  return command;
}

CLI::App* add_highlights(CLI::App& app, replays::HighlightsRequest& request) {
  CLI::App* command =
      app.add_subcommand("highlights", "Find the moments worth showing, the best first");
  add_input(*command, "file", "A replay", request.path);
  add_formats(*command, request.format);
  command->footer(
      "Example:\n  kirkwood-replay highlights match.kwr\n"
      "  kirkwood-client --replay match.kwr --from 600 --to 960 --follow 2 --export best.mp4");
  return command;
}

CLI::App* add_standings(CLI::App& app, replays::StandingsRequest& request) {
  CLI::App* command =
      app.add_subcommand("standings", "Show standings and records, as a server's pages do");
  add_paths(*command, kReplayPaths, request.paths);
  const sim::Flags flags(*command);
  flags.text("--room", "NAME", "Only this room's rounds", [&request](const std::string& text) {
    request.filter.room = sim::typed_name(text, sim::Name::kMaxBytes);
    return request.filter.room.empty() ? "must not be blank" : "";
  });
  const auto add_time = [&flags](const char* flag, const char* meaning, auto* read,
                                 std::optional<replays::Moment>& time) {
    flags.text(flag, "DATE", meaning, [read, &time](const std::string& text) {
      time = read(text);
      return time ? "" : "must be like 2031-05-17 or '2031-05-17 20:00', in UTC";
    });
  };
  add_time("--since", "Only rounds that ended on this day or later", sim::typed_time,
           request.filter.since);
  add_time("--until", "Only rounds that ended on this day or earlier", sim::typed_end_of_period,
           request.filter.before);
  add_signer(*command, "Only rounds that the server with this signing key signed", request.signer);
  command->add_flag("--private", request.with_private, "Count unlisted and locked rooms too");
  add_formats(*command, request.format);
  command->footer(
      "Example:\n  kirkwood-replay standings recordings/ --room league --since 2031-05-01 --csv");
  return command;
}

CLI::App* add_list(CLI::App& app, replays::ListRequest& request) {
  CLI::App* command = app.add_subcommand("list", "Sort replays into matches");
  add_paths(*command, kReplayPaths, request.paths);
  const auto add_name = [command](const char* flag, const char* meaning,
                                  std::optional<std::string>& name) {
    sim::Flags(*command).text(flag, "NAME", meaning, [&name](const std::string& text) {
      name = sim::typed_name(text, sim::Name::kMaxBytes);
      return name->empty() ? "must not be blank" : "";
    });
  };
  add_name("--player", "Only matches in which someone of this name played", request.player);
  add_name("--room", "Only this room's", request.room);
  command->add_flag("--json", request.json, "Print one JSON object");
  command->footer("Example:\n  kirkwood-replay list recordings/ --player Ann");
  return command;
}

CLI::App* add_join(CLI::App& app, replays::JoinRequest& request) {
  CLI::App* command = app.add_subcommand("join", "Write one replay of a match's linked parts");
  add_paths(*command, kReplayPaths, request.paths);
  add_output(*command, request.output);
  command->footer("Example:\n  kirkwood-replay join first.kwr second.kwr -o whole.kwr");
  return command;
}

CLI::App* add_rerecord(CLI::App& app, replays::RerecordRequest& request) {
  CLI::App* command = app.add_subcommand(
      "rerecord", "Play a replay's inputs on this build, and say how the outcome moved");
  add_input(*command, "file", "A replay", request.path);
  add_output(*command, request.output);
  command->add_flag("--latest-rules", request.latest_rules,
                    "Play under this build's newest rules version, not the file's");
  sim::Flags(*command).path(
      "--reference", "PROGRAM",
      "A build that verifies the file, for the recorded winners of its rounds", request.reference);
  command->add_flag("--json", request.json, "Print one JSON object");
  command->footer("Example:\n  kirkwood-replay rerecord old.kwr -o new.kwr");
  return command;
}

CLI::App* add_test(CLI::App& app, replays::TestRequest& request) {
  CLI::App* command = app.add_subcommand("test", "Run scenarios");
  add_paths(*command, "Scenario files, or folders to search for *.toml", request.paths);
  add_junit(*command, request.junit);
  command->add_flag("--json", request.json, "Print one JSON object");
  sim::Flags(*command).path(
      "--save", "DIR", "Leave a replay of each there: of a seed that failed, if one did",
      [&request](const std::string& folder) { request.save_folder = folder; });
  command->footer(
      "Exit codes: 0 if all pass, 1 if an expectation fails, else 2 for a mistake in a file\n\n"
      "Example:\n  kirkwood-replay test tests/scenarios --save /tmp/replays");
  return command;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Records, verifies and analyses Kirkwood replays, and runs scenarios.",
               "kirkwood-replay");
  app.set_version_flag("--version", replays::version_line("kirkwood-replay"));
  app.require_subcommand(0, 1);
  std::function<int()> run;
  const auto declare = [&]<class Request>(CLI::App* (*add)(CLI::App&, Request&),
                                          int (*carry_out)(const Request&)) {
    auto request = std::make_shared<Request>();
    add(app, *request)->preparse_callback([&run, request, carry_out](std::size_t /*words*/) {
      run = [request, carry_out] { return carry_out(*request); };
    });
    return request;
  };
  declare(add_record, replays::run_record);
  declare(add_verify, replays::run_verify);
  declare(add_info, replays::run_info);
  declare(add_events, replays::run_events);
  declare(add_stats, replays::run_stats);
  declare(add_highlights, replays::run_highlights);
  const auto dump = declare(add_dump, replays::run_dump);
  declare(add_diff, replays::run_diff);
  declare(add_cut, replays::run_cut);
  declare(add_list, replays::run_list);
  declare(add_standings, replays::run_standings);
  declare(add_join, replays::run_join);
  declare(add_rerecord, replays::run_rerecord);
  declare(add_test, replays::run_test);
  app.footer(
      "Examples:\n"
      "  kirkwood-replay record -o minute.kwr --ticks 3600 --mode field\n"
      "  kirkwood-replay verify minute.kwr\n"
      "  kirkwood-replay info minute.kwr --json");
  try {
    app.parse(argc, argv);
    // Checked last, so that a misspelt subcommand is named in the message.
    if (!run) throw CLI::RequiredError("A subcommand, such as record, verify or info,");
    if (app.got_subcommand("dump") && !dump->tick && !dump->is_series())
      throw CLI::RequiredError("--tick, or for a series --pool, --from or --to,");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : replays::kExitUsage;
  }

  kirkwood::os::ignore_file_size_signal();
  return replays::finish_output(run());
}

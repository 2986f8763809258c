#include <CLI/CLI.hpp>

#include "replays/cli/commands.hpp"
#include "replays/cli/report.hpp"
#include "replays/file/contents.hpp"
#include "replays/version/version.hpp"
#include "sim/flags/flags.hpp"
#include "sim/os/signals.hpp"
#include "sim/typed/paths.hpp"

namespace {

using namespace kirkwood;

/// What one file can hold: over 68 hours.
constexpr sim::Tick kMaxTicks = (replays::kMaxKeyframes - 1) * replays::kKeyframeIntervalTicks;
constexpr std::size_t kMaxJobs = 256;

void add_input(CLI::App& command, const char* name, const char* meaning, std::string& path) {
  sim::Flags(command).path(name, "FILE", meaning, path)->required();
}

void add_output(CLI::App& command, std::string& path) {
  sim::Flags(command)
      .path("-o,--output", "FILE", "The file to make; it must not exist", path)
      ->required();
}

CLI::App* add_record(CLI::App& app, replays::RecordRequest& request) {
  CLI::App* command = app.add_subcommand("record", "Let bots play offline, at full speed");
  sim::MatchChoice& match = request.match;
  add_output(*command, request.output);
  const sim::Flags flags(*command);
  flags.whole("--ticks", request.ticks, 0, kMaxTicks, "How long to play, at 60 ticks a second")
      ->required();
  flags.mode(match.mode, sim::list_of_modes(sim::Mode::Versus));
  flags.level(match.level, "A built-in level's number, several with commas, or a file");
  flags.match_options(match.options);
  flags.whole("--seed", match.seed, 0, UINT64_MAX, "Decides the layout; 1 by default");
  flags.whole("--asteroids", match.asteroids, 0, sim::kMaxAsteroids, "For field; 1000 by default");
  flags.whole("--bots", request.bots, 0, sim::kMaxSeats, "4 by default, up to 128");
  command->footer("Example:\n  kirkwood-replay record -o minute.kwr --ticks 3600 --mode field");
  return command;
}

CLI::App* add_verify(CLI::App& app, replays::VerifyRequest& request) {
  CLI::App* command = app.add_subcommand("verify", "Simulate again and compare every tick");
  const auto take_paths = [&request](const std::vector<std::string>& given) {
    for (const std::string& text : given) {
      // One that makes no sense is reported as missing, and the others are still verified.
      const sim::Result<std::string> path = sim::typed_path(text);
      request.paths.push_back(path ? *path : text);
    }
  };
  command
      ->add_option_function<std::vector<std::string>>("paths", take_paths,
                                                      "Replays, or folders to search for *.kwr")
      ->required();
  command->add_flag("--json", request.json, "Print one JSON object");
  const sim::Flags flags(*command);
  flags.text("--simd", "TARGET", "best (the default), scalar, or a target such as avx2",
             [&request](const std::string& target) {
               request.simd = sim::typed_word(target);
               return "";
             });
  flags.path("--junit", "FILE", "Also write a JUnit XML report to this file",
             [&request](const std::string& path) { request.junit = path; });
  flags.path("--reference", "PROGRAM",
             "A good build's kirkwood-replay, to compare with at the first divergent tick",
             [&request](const std::string& program) { request.reference = program; });
  flags.whole("-j,--jobs", request.jobs, 0, kMaxJobs,
              "Files to verify at once; one per core by default");
  command->add_flag("--run-fatal-tick", request.run_fatal_tick,
                    "Also run the tick in which the recording program crashed");
  command->footer(
      "Exit codes (with several files, the lowest that is not 0):\n"
      "  0 ok, 1 diverged, 2 wrong usage or no replay, 3 damaged, 4 unsupported, 5 incomplete,\n"
      "  6 out of memory\n\n"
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
  CLI::App* command = app.add_subcommand("dump", "Print the whole state at a tick as JSON");
  add_input(*command, "file", "A replay", request.path);
  add_tick(*command, "--tick", request.tick, "The state after this many steps");
  command->add_flag("--raw", request.raw, "Write the canonical binary encoding instead");
  command->footer("Example:\n  kirkwood-replay dump minute.kwr --tick 600 | jq '.ships[0]'");
  return command;
}

CLI::App* add_diff(CLI::App& app, replays::DiffRequest& request) {
  CLI::App* command = app.add_subcommand("diff", "Find the first tick at which two replays differ");
  add_input(*command, "a", "A replay", request.paths[0]);
  add_input(*command, "b", "Another", request.paths[1]);
  command->add_flag("--json", request.json, "Print one JSON object");
  command->footer(
      "Exit codes: 0 if their rules and all shared ticks agree, 1 if not, others as for verify\n\n"
      "Example:\n  kirkwood-replay diff before.kwr after.kwr");
  return command;
}

void add_cut(CLI::App& app, replays::CutRequest& request) {
  CLI::App* command = app.add_subcommand("cut", "Write a slice that verifies by itself");
  add_input(*command, "file", "A replay", request.path);
  add_tick(*command, "--from", request.from, "The slice's first state");
  add_tick(*command, "--to", request.to, "Its last");
  add_output(*command, request.output);
  command->footer("Example:\n  kirkwood-replay cut minute.kwr --from 600 --to 900 -o slice.kwr");
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Records, verifies, inspects and cuts Kirkwood replays.", "kirkwood-replay");
  app.set_version_flag("--version", replays::version_line("kirkwood-replay"));
  app.require_subcommand(0, 1);
  replays::RecordRequest record_request;
  replays::VerifyRequest verify_request;
  replays::InfoRequest info_request;
  replays::DumpRequest dump_request;
  replays::DiffRequest diff_request;
  replays::CutRequest cut_request;
  const CLI::App* record = add_record(app, record_request);
  const CLI::App* verify = add_verify(app, verify_request);
  const CLI::App* info = add_info(app, info_request);
  const CLI::App* dump = add_dump(app, dump_request);
  const CLI::App* diff = add_diff(app, diff_request);
  add_cut(app, cut_request);
  app.footer(
      "Examples:\n"
      "  kirkwood-replay record -o minute.kwr --ticks 3600 --mode field\n"
      "  kirkwood-replay verify minute.kwr\n"
      "  kirkwood-replay info minute.kwr --json");
  try {
    app.parse(argc, argv);
    // Checked last, so that a misspelt subcommand is named in the message.
    if (app.get_subcommands().empty())
      throw CLI::RequiredError("One of record, verify, info, dump, diff and cut");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : replays::kExitUsage;
  }

  kirkwood::os::ignore_file_size_signal();
  const auto run = [&] {
    if (record->parsed()) {
      return replays::run_within_memory(record_request.output,
                                        [&] { return replays::run_record(record_request); });
    }
    if (verify->parsed()) return replays::run_verify(verify_request);
    if (info->parsed()) return replays::run_info(info_request);
    if (dump->parsed()) return replays::run_dump(dump_request);
    if (diff->parsed()) return replays::run_diff(diff_request);
    return replays::run_cut(cut_request);
  };
  return replays::finish_output(run());
}

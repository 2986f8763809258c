// Each subcommand of `kirkwood-replay`, and the viewer's seeking, on a small match and a large one.

#include "client/viewer/replay_cursor.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using Words = std::vector<std::string>;

/// The last tick before a keyframe, which is the farthest from the one before.
constexpr sim::Tick kFarTick = 2 * replays::kKeyframeIntervalTicks - 1;

/// Three minutes of eight bots.
class Match {
 public:
  explicit Match(Words flags) : flags_(std::move(flags)) {
    flags_.insert(flags_.begin(), {"record", "--ticks=10800", "--bots=8", "--seed=77"});
    Words command = flags_;
    command.insert(command.end(), {"-o", file_});
    run(command);
  }

  double record_ms() const {
    Words command = flags_;
    command.insert(command.end(), {"-o", "OUT"});
    return command_ms(command);
  }

  /// "FILE" stands for the replay, and "OUT" for a new file.
  double command_ms(const Words& command) const {
    return median_ms(3, [&](int) {
      const TempFolder output;
      Words words = command;
      std::ranges::replace(words, "FILE", file_);
      std::ranges::replace(words, "OUT", (output / "out.kwr").string());
      run(words);
    });
  }

  /// From the viewer's opening to a tick, and from there five seconds back.
  std::pair<double, double> seek_ms() const {
    client::Notices notices;
    const auto cursor = std::move(
        *client::ReplayCursor::open(file_, std::move(*replays::file_source(file_)), notices));
    const auto seek = [&](sim::Tick target) {
      return median_ms(1, [&](int) {
        cursor->approach(target);
        while (cursor->tick() < target) {
          if (!cursor->step()) throw std::runtime_error("the viewer could not seek");
        }
      });
    };
    const double far_ms = seek(kFarTick);
    return {far_ms, seek(kFarTick - 5 * sim::kTicksPerSecond)};
  }

 private:
  static void run(Words words) {
    words.insert(words.begin(), KIRKWOOD_REPLAY_PROGRAM);
    const ProgramResult result = run_program(words);
    if (result.exit_code != 0) throw std::runtime_error(words[1] + " failed: " + result.err);
  }

  Words flags_;
  TempFolder folder_;
  std::string file_ = folder_ / "match.kwr";
};

void measure(Results& results) {
  const Match small({"--mode=versus", "--teams"});
  const Match large({"--mode=field", "--asteroids=20000"});
  results.begin_table("Three minutes of eight bots, ms", {"What", "Versus", "20,000 asteroids"});
  results.add_row({"record", small.record_ms(), large.record_ms()});
  const std::string far_tick = std::to_string(kFarTick);
  for (const Words& command : std::vector<Words>{
           {"verify", "--jobs=1", "FILE"},
           {"verify", "FILE"},
           {"info", "FILE"},
           {"list", "FILE"},
           {"events", "--json", "FILE"},
           {"stats", "FILE"},
           {"highlights", "FILE"},
           {"standings", "FILE"},
           {"dump", "--tick=3600", "FILE"},
           {"dump", "--tick=" + far_tick, "FILE"},
           {"dump", "--every=60", "--csv", "FILE"},
           {"dump", "--every=600", "--pool=asteroids", "--csv", "FILE"},
           {"diff", "FILE", "FILE"},
           {"cut", "--from=3000", "--to=9000", "FILE", "-o", "OUT"},
           {"join", "FILE", "-o", "OUT"},
           {"rerecord", "FILE", "-o", "OUT"},
       }) {
    std::string title;
    for (const std::string& word : command) title += word + " ";
    results.add_row({title, small.command_ms(command), large.command_ms(command)});
  }
  const std::array seeks{small.seek_ms(), large.seek_ms()};
  results.add_row({"The viewer's longest seek", seeks[0].first, seeks[1].first});
  results.add_row({"Then 5 s back", seeks[0].second, seeks[1].second});
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("tools", argc, argv, kirkwood::tests::measure);
}

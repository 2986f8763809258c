#include <algorithm>
#include <limits>

#include "protocol/autopilot/bot_controllers.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/report.hpp"
#include "replays/recorder.hpp"
#include "sim/flags/flags.hpp"
#include "sim/jobs/thread_pool.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

constexpr sim::Count kUsualBots = 4;

int record(const RecordRequest& request) {
  const sim::Count bots = request.match.bots.value_or(kUsualBots);
  sim::Warnings warnings;
  sim::Result<sim::Rules> rules =
      sim::rules_for(request.match, std::max<sim::Count>(bots, 1), &warnings);
  if (!rules) return print_error(kExitUsage, rules.error().message);
  sim::note_ignored_flags(*rules, bots, warnings);
  print_warnings(warnings);
  const std::unique_ptr<sim::JobSystem> jobs = sim::thread_pool_for(*rules);
  sim::Simulation simulation(std::move(*rules), {.jobs = jobs.get()});
  simulation.start();
  const sim::World& world = simulation.world();

  bool opened = false;
  std::string failure;
  const auto on_note = [&](const RecordingNote& note) {
    if (note.kind == RecordingNote::Kind::Opened) opened = true;
    if (note.kind == RecordingNote::Kind::Failed) failure = note.message;
  };
  Recorder recorder(world, {.file = request.output,
                            .room = "main",
                            .on_note = on_note,
                            .max_file_bytes = std::numeric_limits<std::uint64_t>::max()});

  autopilot::BotControllers controllers(world);
  std::vector<sim::Input> inputs(world.rules.seats);
  std::vector<sim::Command> joins(bots);
  for (sim::Count seat = 0; seat < bots; ++seat) {
    joins[seat] = autopilot::BotControllers::join_command(static_cast<sim::SeatId>(seat), seat + 1);
  }
  while (world.tick() < request.ticks && failure.empty()) {
    controllers.fly(simulation, inputs);
    const sim::TickInput input{.commands = joins, .inputs = inputs};
    recorder.before_step(world, input);
    simulation.step(input);
    sim::side_by_side(
        jobs.get(), [&] { recorder.after_step(world); }, [&] { simulation.refreshed_physics(); });
    recorder.pump();
    joins.clear();
  }
  if (failure.empty()) {
    recorder.finish(world, Ending::Offline);
    recorder.pump();
  }
  if (!failure.empty()) return print_error(opened ? kExitFailure : kExitUsage, failure);
  print_recorded(request.output, world.tick(), sim::hash_state(world));
  return 0;
}

}  // namespace

int run_record(const RecordRequest& request) {
  return run_within_memory(request.output, [&] { return record(request); });
}

}  // namespace kirkwood::replays

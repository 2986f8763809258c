#include "tests/fuzz/replay_target.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "replays/playback.hpp"
#include "replays/recorder.hpp"
#include "replays/results/excerpt.hpp"
#include "replays/results/json.hpp"
#include "replays/results/round_finder.hpp"
#include "replays/summary.hpp"
#include "replays/verifier.hpp"
#include "sim/state/encoding.hpp"
#include "sim/state/invariants.hpp"
#include "tests/fuzz/replay_packing.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using replays::Reader;
using replays::VerifyStatus;
using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

constexpr sim::Count kSeats = 3;
constexpr std::size_t kStepsPerState = 12;
/// Larger worlds are valid, but would take all of the fuzzer's time. They are only read.
constexpr sim::Count kMaxSimulatedBodies = 20'000;

const replays::SigningKey& seed_key() {
  static const replays::SigningKey key({1});
  return key;
}

sim::Rules fuzzed_rules(ReplayForm form) {
  sim::Level level = sim::field_level(12);
  level.tuning.drone_count = 2;
  level.tuning.drone_interval_s = 0.5F;
  level.tuning.match_countdown_s = 0;
  level.tuning.pickup_chance = 1;
  const bool campaign = form == ReplayForm::Campaign;
  sim::Rules rules = rules_of(level, campaign ? sim::Mode::Campaign : sim::Mode::Versus, 1, kSeats);
  if (campaign) rules.levels.push_back(sim::field_level(5));
  return rules;
}

/// What a step leaves must load again, or a recording of it would be damaged.
void step_checked(sim::Simulation& simulation, const sim::TickInput& input, ReplayReach& reach) {
  simulation.step(input);
  ++reach.steps;
  if (const std::optional<sim::Error> error = sim::check_invariants(simulation.world())) {
    std::fprintf(stderr, "after a step: %s\n", error->message.c_str());
    std::abort();
  }
}

ReplayReach play_state(ReplayForm form, Bytes state) {
  sim::Simulation simulation(fuzzed_rules(form));
  if (sim::load_state(simulation.world(), state)) return {};
  KIRKWOOD_ASSERT(std::ranges::equal(saved_state(simulation.world()), state));
  ReplayReach reach{.status = VerifyStatus::Ok};
  RandomPlayers players(kSeats, 1);
  while (reach.steps < kStepsPerState) step_checked(simulation, players.next(), reach);
  return reach;
}

/// Unlike the verifier, this carries on past a wrong hash, which nearly every mutation causes.
void step_unverified(Reader& reader, ReplayReach& reach) {
  sim::Simulation simulation(reader.header().rules);
  for (auto item = reader.next(); item && *item != Reader::Item::End; item = reader.next()) {
    if (*item == Reader::Item::Keyframe) {
      if (replays::load_keyframe(reader, simulation.world())) return;
      continue;
    }
    for (std::size_t step = 0; step < reader.ticks().size(); ++step) {
      step_checked(simulation, reader.ticks().input(step), reach);
    }
  }
}

/// Each whole round goes into the tables, and whatever is cut out for it must open.
void find_results(const std::filesystem::path& path) {
  replays::read_provenance(path);
  replays::Ledger ledger;
  replays::RoundFinder finder(
      replays::RoundFinder::Pace::Skim, [&](const replays::RoundResult& result) {
        replays::json_of_result(result).dump();
        const auto own = replays::assemble(
            {{path}, result.span.start, result.round.first_tick, result.round.last_tick},
            seed_key());
        KIRKWOOD_ASSERT(!own || Reader::open(replays::memory_source({own->begin(), own->end()})));
        if (result.is_whole()) ledger.add(result);
      });
  finder.read(path);
  finder.finish();
  ledger.standings({}).ranked();
}

ReplayReach play_file(Bytes bytes) {
  static const TempFolder folder;
  const std::filesystem::path path = folder / "fuzzed.kwr";
  std::filesystem::remove(path);  // Some file systems flush a file that is overwritten.
  write_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  auto reader = Reader::open(path);
  if (!reader) return {.status = reader.error().status};
  const replays::Index index = reader->index();
  const sim::Capacities slots = sim::capacities_of(reader->header().rules);
  if (slots.asteroids + slots.shots > kMaxSimulatedBodies) return {};

  const replays::Verdict verdict = replays::verify_replay(path, {.run_fatal_tick = true});
  KIRKWOOD_ASSERT(sim::is_plain_text(verdict.message));
  const auto summary = replays::summarize_replay(path);
  find_results(path);
  ReplayReach reach{.status = verdict.status};
  step_unverified(*reader, reach);
  bool sought = false;
  if (!index.keyframes.empty()) {
    sim::Simulation simulation(reader->header().rules);
    const sim::Tick middle = std::midpoint(index.keyframes.front().tick, index.last_tick);
    sought = !replays::seek(*reader, index, middle, simulation);
  }
  KIRKWOOD_ASSERT(verdict.status != VerifyStatus::Ok || (sought && !summary->fault));
  return reach;
}

Buffer in_form(ReplayForm form, Buffer bytes) {
  bytes.insert(bytes.begin(), static_cast<std::uint8_t>(form));
  return bytes;
}

}  // namespace

ReplayReach play_to_replay(Bytes input) {
  if (input.empty()) return {};
  const auto form = static_cast<ReplayForm>(input[0] & 3);
  if (form == ReplayForm::File) return play_file(input.subspan(1));
  if (form == ReplayForm::Unpacked) return play_file(pack_replay(input.subspan(1)));
  return play_state(form, input.subspan(1));
}

std::vector<Buffer> record_replay_seeds() {
  std::vector<Buffer> seeds;
  for (const ReplayForm form : {ReplayForm::Versus, ReplayForm::Campaign}) {
    sim::Simulation simulation(fuzzed_rules(form));
    simulation.start();
    const sim::World& world = simulation.world();
    RandomPlayers players(kSeats, 1);
    for (const sim::Tick start : {0, 236, 900}) {
      while (world.tick() < start) simulation.step(players.next());
      const TempFolder folder;
      const std::filesystem::path path = folder / "seed.kwr";
      replays::Recorder recorder(
          world, {.file = path,
                  .signer = start == 236 ? std::make_shared<replays::KeySigner>(
                                               seed_key(), [] { return replays::Moment(); })
                                         : nullptr});
      const sim::Command leave{.kind = sim::CommandKind::Leave, .seat = 1};
      while (world.tick() < start + 8) {
        sim::TickInput input = players.next();
        if (world.tick() == 904) input.commands = {&leave, 1};
        recorder.before_step(world, input);
        simulation.step(input);
        recorder.after_step(world);
      }
      recorder.finish(world, replays::Ending::Finished);
      recorder.pump();
      const std::string file = read_file(path);
      seeds.push_back(in_form(ReplayForm::File, {file.begin(), file.end()}));
      seeds.push_back(in_form(ReplayForm::Unpacked, unpack_replay(path)));
      seeds.push_back(in_form(form, saved_state(world)));
    }
  }
  return seeds;
}

}  // namespace kirkwood::tests

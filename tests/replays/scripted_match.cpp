#include "tests/replays/scripted_match.hpp"

#include <gtest/gtest.h>

#include "replays/file/output_file.hpp"
#include "replays/file/writer.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {

using replays::Reader;

ScriptedMatch::ScriptedMatch(sim::Count asteroids, sim::Count seats)
    : simulation_({.seed = 7, .seats = seats, .levels = {sim::field_level(asteroids)}}),
      inputs_(seats) {
  commands_.reserve(sim::kMaxCommandsPerTick);
  simulation_.start();
}

sim::TickInput ScriptedMatch::input_of(sim::Tick tick) {
  commands_.assign(idle_commands, {.kind = sim::CommandKind::Leave, .seat = 3});
  if (tick == 1) {
    commands_.push_back({.seat = 0, .name = sim::Name::from("Ålpha \"0\""), .token = {{1, 2, 3}}});
    commands_.push_back({.seat = 1, .bot = true, .name = sim::Name::from("Bot 1")});
  }
  if (tick == 60) {
    commands_.push_back({.seat = 2, .lives = 2, .score = 70000, .name = sim::Name::from("Guest")});
  }
  if (tick == 90) commands_.push_back({.kind = sim::CommandKind::Drop, .seat = 2});
  if (tick == 121) commands_.push_back({.kind = sim::CommandKind::Return, .seat = 2});
  if (tick == 150) commands_.push_back({.kind = sim::CommandKind::Leave, .seat = 2});

  std::uint64_t noise = tick / 8;
  const auto draw = [&] {
    noise = noise * 6364136223846793005ULL + 1442695040888963407ULL;
    return noise >> 40;
  };
  for (sim::Input& input : inputs_) {
    for (std::int8_t& thrust : input.thrust) thrust = static_cast<std::int8_t>(draw());
    for (std::int16_t& turn : input.turn) turn = static_cast<std::int16_t>(draw());
    input.buttons = static_cast<std::uint8_t>(draw());
  }
  return {commands_, inputs_};
}

void ScriptedMatch::play_to(sim::Tick tick, replays::Recorder* recorder, sim::Tick pump_ticks) {
  while (world().tick() < tick) {
    const sim::TickInput input = input_of(world().tick() + 1);
    if (recorder != nullptr) recorder->before_step(world(), input);
    simulation_.step(input);
    if (recorder == nullptr) continue;
    recorder->after_step(world());
    if (pump_ticks > 0 && world().tick() % pump_ticks == 0) recorder->pump();
  }
}

void ScriptedMatch::finish(replays::Recorder& recorder, replays::Ending ending) {
  recorder.finish(world(), ending);
  recorder.pump();
  EXPECT_TRUE(recorder.done());
}

std::uint64_t record_scripted(const std::filesystem::path& path, sim::Tick ticks) {
  ScriptedMatch match;
  replays::Recorder recorder(match.world(), {.file = path, .room = "main"});
  match.play_to(ticks, &recorder);
  match.finish(recorder);
  return sim::hash_state(match.world());
}

void copy_replay(const std::filesystem::path& from, const std::filesystem::path& to,
                 const Edits& edits) {
  auto reader = Reader::open(from);
  ASSERT_TRUE(reader) << reader.error().message;
  replays::Header header = reader->header();
  replays::OutputFile file;
  ASSERT_FALSE(file.create(to));
  replays::Writer writer(sim::max_state_bytes(sim::World(header.rules)));
  if (edits.header) edits.header(header);
  while (true) {
    const auto item = reader->next();
    ASSERT_TRUE(item) << item.error().message;
    if (*item == Reader::Item::End) break;
    if (*item == Reader::Item::Ticks) {
      replays::TickBatch batch = reader->ticks();
      if (edits.ticks) edits.ticks(batch);
      ASSERT_FALSE(writer.write(batch));
      continue;
    }
    replays::Keyframe keyframe = reader->keyframe();
    std::vector<std::uint8_t> state(keyframe.state.begin(), keyframe.state.end());
    if (edits.keyframe) edits.keyframe(keyframe.tick, state);
    keyframe.state = state;
    ASSERT_FALSE(file.size_bytes() > 0 ? writer.write(keyframe)
                                       : writer.start(file, header, keyframe));
  }
  ASSERT_FALSE(writer.close(replays::Ending::Finished));
}

Edits changed_input_at(sim::Tick tick) {
  return {.ticks = [tick](replays::TickBatch& batch) {
    if (tick < batch.first_tick || tick >= batch.first_tick + batch.size()) return;
    std::int16_t& pitch = batch.inputs[(tick - batch.first_tick) * batch.seats].turn[0];
    pitch = static_cast<std::int16_t>(pitch > 0 ? -sim::Input::kFullTurn : sim::Input::kFullTurn);
  }};
}

}  // namespace kirkwood::tests

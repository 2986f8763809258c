#include "client/viewer/replay_cursor.hpp"

#include <algorithm>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::client {
namespace {

using replays::Fault;
using replays::KeyframePlace;
using replays::Reader;

constexpr std::size_t kMaxCheckpoints = 64;
constexpr std::size_t kMaxCheckpointBytes = std::size_t{128} << 20;

}  // namespace

sim::Error cannot_play(const std::filesystem::path& path, const Fault& fault) {
  return {"cannot play " + sim::to_plain_text(path.filename().string()) + ": " + fault.message};
}

sim::Result<std::unique_ptr<ReplayCursor>> ReplayCursor::open(
    const std::filesystem::path& name, std::unique_ptr<replays::ByteSource> bytes,
    Notices& notices) {
  sim::Result<Reader, Fault> reader = Reader::open(std::move(bytes));
  if (!reader) return cannot_play(name, reader.error());
  replays::Index index = reader->index();
  if (const auto first = reader->next(); !first) return cannot_play(name, first.error());
  const KeyframePlace start = reader->seen().keyframes.front();
  if (index.keyframes.empty() || index.keyframes.front() != start) {
    return cannot_play(name, {.message = "its index does not match its keyframes"});
  }
  if (!index.ending) notices.add("this replay is cut short or damaged; what is intact will play");
  std::unique_ptr<ReplayCursor> cursor(
      new ReplayCursor(std::move(*reader), std::move(index), notices));
  if (const std::optional<Fault> fault = cursor->load(start)) return cannot_play(name, *fault);
  cursor->remember();
  return cursor;
}

ReplayCursor::ReplayCursor(Reader reader, replays::Index index, Notices& notices)
    : reader_(std::move(reader)),
      index_(std::move(index)),
      notices_(notices),
      simulation_(reader_.header().rules),
      inputs_(reader_.header().rules.seats),
      max_state_bytes_(sim::max_state_bytes(simulation_.world())),
      checkpoints_(
          std::clamp<std::size_t>(kMaxCheckpointBytes / max_state_bytes_, 2, kMaxCheckpoints)) {
  for (Checkpoint& checkpoint : checkpoints_) {
    checkpoint.state = std::make_unique_for_overwrite<std::uint8_t[]>(max_state_bytes_);
  }
}

std::optional<Fault> ReplayCursor::load(const KeyframePlace& place) {
  reader_.seek(place);
  has_batch_ = false;
  if (const auto item = reader_.next(); !item) return item.error();
  return replays::load_keyframe(reader_, simulation_.world());
}

// The first slot keeps the first state for good, so there is always a state to fall back on, even
// if the file changes under us.
void ReplayCursor::remember() {
  const bool first = checkpoints_[0].size_bytes == 0;
  Checkpoint& checkpoint =
      checkpoints_[first ? 0 : 1 + tick() / sim::kTicksPerSecond % (checkpoints_.size() - 1)];
  checkpoint.tick = tick();
  checkpoint.size_bytes =
      sim::save_state(simulation_.world(), {checkpoint.state.get(), max_state_bytes_});
}

void ReplayCursor::report(const Fault& fault) {
  verified_ = false;
  notices_.add("part of this replay cannot be played: " + fault.message);
}

void ReplayCursor::approach(sim::Tick target) {
  restore(std::clamp(target, first_tick(), last_tick()), true);
}

void ReplayCursor::restore(sim::Tick target, bool world_is_sound) {
  const Checkpoint* nearest = checkpoints_.data();
  for (const Checkpoint& each : checkpoints_) {
    if (each.size_bytes > 0 && each.tick <= target && each.tick > nearest->tick) nearest = &each;
  }
  for (;;) {
    const auto place =
        std::prev(std::ranges::upper_bound(index_.keyframes, target, {}, &KeyframePlace::tick));
    const sim::Tick best = std::max(place->tick, nearest->tick);
    if (world_is_sound && best <= tick() && tick() <= target) return;
    std::ranges::fill(inputs_, sim::Input{});
    if (nearest->tick >= place->tick) {
      if (sim::load_state(simulation_.world(), {nearest->state.get(), nearest->size_bytes})) {
        // The file led to a state that cannot be loaded. The first has been loaded before.
        KIRKWOOD_ASSERT(nearest != checkpoints_.data());
        nearest = checkpoints_.data();
        world_is_sound = false;
        continue;
      }
      reader_.seek(*place);
      has_batch_ = false;
      return;
    }
    const std::optional<Fault> fault = load(*place);
    if (!fault) return;
    report(*fault);
    index_.keyframes.erase(place);
    world_is_sound = false;
  }
}

std::optional<Fault> ReplayCursor::read_to_next_step() {
  const replays::TickBatch& batch = reader_.ticks();
  while (!has_batch_ || tick() + 1 >= batch.first_tick + batch.hashes.size()) {
    const sim::Result<Reader::Item, Fault> item = reader_.next();
    if (!item) return item.error();
    if (*item == Reader::Item::End) {
      return replays::damage_at(reader_.chunk_offset(), "the index promises more ticks");
    }
    has_batch_ = *item == Reader::Item::Ticks;
  }
  return std::nullopt;
}

bool ReplayCursor::step() {
  const sim::Tick from = tick();
  if (from >= last_tick() || from == stuck_at_) return false;
  std::optional<Fault> fault = read_to_next_step();
  if (!fault) {
    const replays::TickBatch& batch = reader_.ticks();
    const std::size_t step = from + 1 - batch.first_tick;
    std::ranges::copy(batch.input(step).inputs, inputs_.begin());
    fault = replays::replay_step(batch, step, simulation_);
  }
  if (!fault) {
    if (tick() % sim::kTicksPerSecond == 0) remember();
    return true;
  }
  report(*fault);
  stuck_at_ = from;
  if (index_.keyframes.back().tick <= from) index_.last_tick = from;
  if (tick() != from) {
    // The step was taken and went astray, so the way to the last good tick is taken again.
    restore(from, false);
    while (tick() < from && step()) {
    }
  }
  return false;
}

bool ReplayCursor::skip_damage() {
  const sim::Tick from = tick();
  for (;;) {
    const auto next = std::ranges::upper_bound(index_.keyframes, from, {}, &KeyframePlace::tick);
    if (next == index_.keyframes.end()) break;
    restore(next->tick, true);  // It drops a keyframe that is damaged too.
    if (tick() > from) return true;
  }
  index_.last_tick = from;
  while (step()) {
  }
  return false;
}

}  // namespace kirkwood::client

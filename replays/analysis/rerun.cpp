#include "replays/analysis/rerun.hpp"

#include <utility>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

Rerun::Rerun(Reader& reader, const RerunOptions& options, std::optional<sim::Rules> rules)
    : reader_(reader),
      options_(options),
      world_(std::move(rules).value_or(reader.header().rules)),
      physics_(sim::make_fast_physics(world_, {})),
      buffers_(world_),
      names_(sim::kMaxSeats) {}

bool Rerun::compare_hash(std::uint64_t recorded) {
  if (first_divergent_tick_ || sim::hash_state(world_) == recorded) return true;
  first_divergent_tick_ = world_.tick();
  if (options_.checked)
    fault_ = divergence_at(world_.tick(), "this build does not give the recorded state");
  return !options_.checked;
}

void Rerun::note_names() {
  for (const sim::Slot seat : world_.ships.live())
    names_[seat] = sim::to_plain_text(world_.ships.player_name[seat].view());
}

bool Rerun::start() {
  if (options_.checked && options_.from > reader_.seen().last_tick + 1) {
    const Index index = reader_.index();
    if (const KeyframePlace* place = index.keyframe_for(options_.from - 1)) reader_.seek(*place);
  }
  if (const auto first = reader_.next(); !first) {
    fault_ = first.error();
  } else if (!options_.checked && reader_.keyframe().tick == 0) {
    sim::start_match({world_, *physics_, buffers_});
    buffers_.clear();
  } else {
    fault_ = load_keyframe(reader_, world_);
  }
  if (fault_) return false;
  note_names();
  return compare_hash(checksum(reader_.keyframe().state));
}

const sim::TickInput* Rerun::peek() {
  while (next_step_ == steps_ && !ended_ && !fault_) {
    const auto item = reader_.next();
    if (!item) fault_ = item.error();
    ended_ = item && *item == Reader::Item::End;
    next_step_ = 0;
    steps_ = item && *item == Reader::Item::Ticks ? reader_.ticks().hashes.size() : 0;
  }
  if (ended_ || fault_) return nullptr;
  upcoming_ = reader_.ticks().input(next_step_);
  return &upcoming_;
}

bool Rerun::step() {
  if (world_.tick() >= options_.to || peek() == nullptr) return false;
  input_ = upcoming_;
  sim::step({world_, *physics_, buffers_}, upcoming_);
  for (const sim::Command& command : upcoming_.commands) {
    // For one who has left again within the step.
    const bool joins = command.kind == sim::CommandKind::Join && command.seat < names_.size();
    if (joins) names_[command.seat] = sim::to_plain_text(command.name.view());
  }
  if (!upcoming_.commands.empty()) note_names();
  return compare_hash(reader_.ticks().hashes[next_step_++]);
}

bool Rerun::next() {
  bool goes_on = std::exchange(started_, true) ? step() : start();
  while (goes_on && world_.tick() < options_.from) goes_on = step();
  return goes_on && world_.tick() <= options_.to;
}

}  // namespace kirkwood::replays

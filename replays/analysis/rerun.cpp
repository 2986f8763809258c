#include "replays/analysis/rerun.hpp"

#include <utility>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

Rerun::Rerun(Reader& reader, const RerunOptions& options, std::optional<sim::Rules> rules)
    : reader_(&reader),
      options_(options),
      world_(std::move(rules).value_or(reader.header().rules)),
      physics_(sim::make_fast_physics(world_, {})),
      buffers_(world_),
      players_(sim::kMaxSeats) {}

const PlayerSummary* Rerun::player_at(sim::SeatId seat) const {
  if (seat >= players_.size()) return nullptr;
  const std::optional<PlayerSummary>& player = players_[seat];
  return player ? &*player : nullptr;
}

std::string Rerun::name_at(sim::SeatId seat) const {
  const PlayerSummary* player = player_at(seat);
  return player != nullptr ? player->name : "";
}

bool Rerun::compare_hash(std::uint64_t recorded) {
  if (first_divergent_tick_ || sim::hash_state(world_) == recorded) return true;
  first_divergent_tick_ = world_.tick();
  if (options_.checked)
    fault_ = divergence_at(world_.tick(), "this build does not give the recorded state");
  return !options_.checked;
}

void Rerun::note_players() {
  for (const sim::Slot seat : world_.ships.live()) players_[seat] = player_in(world_, seat);
}

bool Rerun::start() {
  if (options_.checked && options_.from > reader_->seen().last_tick + 1) {
    const Index index = reader_->index();
    if (const KeyframePlace* place = index.keyframe_for(options_.from - 1)) reader_->seek(*place);
  }
  if (const auto first = reader_->next(); !first) {
    fault_ = first.error();
  } else if (!options_.checked && reader_->keyframe().tick == 0) {
    sim::start_match({world_, *physics_, buffers_});
    buffers_.clear();
  } else {
    fault_ = load_keyframe(*reader_, world_);
  }
  if (fault_) return false;
  note_players();
  return compare_hash(checksum(reader_->keyframe().state));
}

bool Rerun::jump(Reader& reader, const KeyframePlace& place) {
  reader_ = &reader;
  reader.seek(place);
  started_ = true;
  ended_ = false;
  next_step_ = steps_ = 0;
  input_.reset();
  fault_.reset();
  buffers_.clear();
  return start();
}

const sim::TickInput* Rerun::peek() {
  while (next_step_ == steps_ && !ended_ && !fault_) {
    const auto item = reader_->next();
    if (!item) fault_ = item.error();
    ended_ = item && *item == Reader::Item::End;
    next_step_ = 0;
    steps_ = item && *item == Reader::Item::Ticks ? reader_->ticks().hashes.size() : 0;
  }
  if (ended_ || fault_) return nullptr;
  upcoming_ = reader_->ticks().input(next_step_);
  return &upcoming_;
}

bool Rerun::step() {
  if (world_.tick() >= options_.to || peek() == nullptr) return false;
  input_ = upcoming_;
  sim::step({world_, *physics_, buffers_}, upcoming_);
  for (const sim::Command& command : upcoming_.commands) {
    // For one who has left again within the step.
    const bool joins = command.kind == sim::CommandKind::Join && command.seat < players_.size();
    if (joins)
      players_[command.seat] = {.name = sim::to_plain_text(command.name.view()),
                                .pilot = command.bot ? sim::Pilot::Bot : sim::Pilot::Person};
  }
  if (!upcoming_.commands.empty()) note_players();
  return compare_hash(reader_->ticks().hashes[next_step_++]);
}

bool Rerun::next() {
  bool goes_on = std::exchange(started_, true) ? step() : start();
  while (goes_on && world_.tick() < options_.from) goes_on = step();
  return goes_on && world_.tick() <= options_.to;
}

}  // namespace kirkwood::replays

#include "replays/file/contents.hpp"

#include <algorithm>

namespace kirkwood::replays {

static_assert(sim::kMaxCommandsPerTick <= kMaxChunkCommands);

std::string_view ending_name(Ending ending) {
  constexpr std::array<std::string_view, 4> kNames = {"finished", "interrupted", "continued",
                                                      "offline"};
  return kNames.at(static_cast<std::size_t>(ending));
}

PreviousPart as_previous_part(const std::optional<PreviousPart>& previous, sim::Tick tick,
                              std::uint64_t hash) {
  if (!previous) return {.part = 1, .tick = tick, .hash = hash};
  return {.part = previous->part + 1,
          .tick = tick,
          .hash = hash,
          .origin = previous->origin != 0 ? previous->origin : previous->hash};
}

TickBatch::TickBatch(sim::Count seat_count) : seats(seat_count) {
  inputs.reserve(kMaxChunkTicks * seats);
  commands.reserve(kMaxChunkCommands);
  command_ends.reserve(kMaxChunkTicks);
  hashes.reserve(kMaxChunkTicks);
}

bool TickBatch::has_room_for(const sim::TickInput& input) const {
  return size() < kMaxChunkTicks && commands.size() + input.commands.size() <= kMaxChunkCommands;
}

void TickBatch::add(sim::Tick tick, const sim::TickInput& input,
                    std::optional<std::uint64_t> hash) {
  if (empty()) first_tick = tick;
  KIRKWOOD_ASSERT(has_room_for(input) && tick == first_tick + size() && hashes.size() == size());
  const auto given = input.inputs.first(std::min<std::size_t>(input.inputs.size(), seats));
  inputs.insert(inputs.end(), given.begin(), given.end());
  inputs.resize((size() + 1) * seats);
  commands.insert(commands.end(), input.commands.begin(), input.commands.end());
  command_ends.push_back(commands.size());
  if (hash) hashes.push_back(*hash);
}

void TickBatch::clear() {
  inputs.clear();
  commands.clear();
  command_ends.clear();
  hashes.clear();
}

sim::TickInput TickBatch::input(std::size_t step) const {
  const std::size_t begin = step == 0 ? 0 : command_ends[step - 1];
  return {.commands = std::span(commands).subspan(begin, command_ends[step] - begin),
          .inputs = std::span(inputs).subspan(step * seats, seats)};
}

const KeyframePlace* Index::keyframe_for(sim::Tick tick) const {
  const auto after =
      std::partition_point(keyframes.begin(), keyframes.end(),
                           [&](const KeyframePlace& place) { return place.tick <= tick; });
  return after == keyframes.begin() ? nullptr : &*std::prev(after);
}

}  // namespace kirkwood::replays

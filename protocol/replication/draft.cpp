#include "protocol/replication/draft.hpp"

#include <algorithm>
#include <memory>

#include "protocol/view/observe.hpp"

namespace kirkwood::protocol {
namespace {

// Upper bounds on what FlatBuffers adds.
constexpr std::size_t kTableBytes = 60;    // root offset, a full vtable, the scalars, padding
constexpr std::size_t kListBytes = 8;      // its offset and its size
constexpr std::size_t kSegmentExtra = 32;  // its offset, table, vtable, size and padding

}  // namespace

Draft::Draft(Broadcast& broadcast, std::size_t most_bytes)
    : broadcast_(broadcast), spare_bytes_(most_bytes - kTableBytes) {}

std::size_t Draft::bare_bytes(std::size_t own_ships) {
  return kTableBytes + kListBytes + own_ships * sizeof(wire::OwnShip);
}

std::size_t Draft::segment_bytes() {
  return kSegmentBytes + kSegmentExtra + kListBytes;
}

template <class Item, std::size_t kMost>
bool Draft::add(List<Item, kMost>& list, const Item& item, std::size_t bytes) {
  if (list.size == 0) bytes += kListBytes;
  if (list.size == kMost || bytes > spare_bytes_) return false;
  spare_bytes_ -= bytes;
  std::construct_at(list.items.data() + list.size++, item);
  return true;
}

bool Draft::add_own_ship(sim::SeatId seat) {
  return add(own_ships_, pack_own(ship_view(broadcast_.world(), seat)));
}

bool Draft::add_effect(const sim::Event& event) {
  return add(effects_, pack(event));
}

std::optional<std::uint64_t> Draft::add_segment(StreamWriter& stream) {
  constexpr std::size_t kExtra = kSegmentExtra + kListBytes;
  if (segments_.size == kMaxSegmentsPerSnapshot || spare_bytes_ <= kExtra) return std::nullopt;
  const std::optional<StreamWriter::Outgoing> segment = stream.take(spare_bytes_ - kExtra);
  if (!segment) return std::nullopt;
  add(segments_, *segment, segment->bytes.size() + kSegmentExtra);
  return segment->number;
}

bool Draft::add_update(Update update) {
  const sim::World& world = broadcast_.world();
  const sim::Slot slot = update.key.slot();
  if (update.kind == UpdateKind::Removal) return add(removed_, update.key.bits);
  switch (update.key.pool()) {
    case PoolId::Asteroids:
      if (update.kind == UpdateKind::Move)
        return add(moves_, pack_move(asteroid_view(world, slot)));
      return add(asteroids_, pack(asteroid_view(world, slot)));
    case PoolId::Shots:
      return add(shots_, pack(shot_view(world, slot)));
    case PoolId::Drones:
      return add(drones_, pack(drone_view(world, slot)));
    case PoolId::Pickups:
      return add(pickups_, pack(pickup_view(world, slot)));
    case PoolId::Ships:
      break;
  }
  ShipView ship = ship_view(world, slot);
  ship.input = broadcast_.input(slot);
  return add(ships_, pack_other(ship, world.tuning()));
}

Bytes Draft::finish(std::optional<InputTiming> timing, std::size_t updates_waiting) {
  Builder& builder = broadcast_.builder();
  builder.Clear();
  std::array<flatbuffers::Offset<wire::Segment>, kMaxSegmentsPerSnapshot> tables;
  for (std::size_t i = 0; i < segments_.size; ++i) {
    const StreamWriter::Outgoing& segment = segments_.items[i];
    tables[i] = wire::CreateSegment(builder, static_cast<std::uint16_t>(segment.number),
                                    builder.numbers(segment.bytes));
  }
  const auto segments =
      builder.numbers<flatbuffers::Offset<wire::Segment>>({tables.data(), segments_.size});
  const auto own_ships = builder.structs(own_ships_.span());
  const auto moves = builder.structs(moves_.span());
  const auto shots = builder.structs(shots_.span());
  const auto removed = builder.numbers(removed_.span());
  const auto effects = builder.structs(effects_.span());
  const auto asteroids = builder.structs(asteroids_.span());
  const auto ships = builder.structs(ships_.span());
  const auto drones = builder.structs(drones_.span());
  const auto pickups = builder.structs(pickups_.span());
  flatbuffers::Optional<std::int16_t> early;
  if (timing) early = timing->early_ticks;
  const auto waiting =
      static_cast<std::uint16_t>(std::min<std::size_t>(updates_waiting, UINT16_MAX));
  return builder.finish(wire::CreateSnapshot(
      builder, static_cast<std::uint32_t>(broadcast_.world().tick()), timing ? timing->tick : 0,
      early, own_ships, moves, shots, removed, effects, asteroids, ships, drones, pickups, segments,
      /*goodbye=*/0, waiting));
}

}  // namespace kirkwood::protocol

#include "protocol/replication/snapshot_builder.hpp"

#include <algorithm>
#include <memory>

#include "protocol/view/bodies.hpp"

namespace kirkwood::protocol {
namespace {

// Upper bounds on what FlatBuffers adds.
constexpr std::size_t kListBytes = 8;      // its offset and its size
constexpr std::size_t kSegmentExtra = 32;  // its offset, table, vtable, size and padding

/// Fields of a table are numbered 4, 6, 8 and so on. This is past the last list in `Snapshot`.
constexpr flatbuffers::voffset_t kFieldsEnd = [] {
  flatbuffers::voffset_t last = wire::Snapshot::VT_SEGMENTS;
  for (const PoolReplication& pool : kReplication)
    last = std::max({last, pool.list_field, pool.compact_field});
  return last + 2;
}();

/// At most: the root offset, a full vtable, the fields that are not lists, and padding.
constexpr std::size_t kTableBytes = kFieldsEnd + 32 + sizeof(wire::Position);

/// Where there are so few bodies that it saves little, they keep the precision of their full form.
bool is_worth_compressing(const sim::World& world, PoolId pool) {
  constexpr sim::Count kFewAsteroids = 2000;
  constexpr sim::Count kFewSeats = 4;
  if (pool == PoolId::Asteroids) return world.asteroids.count() > kFewAsteroids;
  return pool != PoolId::Ships || world.ships.count() > kFewSeats;
}

}  // namespace

SnapshotBuilder::SnapshotBuilder(const ChangeTracker& tracker, std::size_t most_bytes,
                                 sim::Position eye)
    : tracker_(tracker),
      context_{tracker.world().tick(), tracker.world().space(), tracker.world().tuning(), eye},
      spare_bytes_(most_bytes - kTableBytes) {}

std::size_t SnapshotBuilder::bare_bytes(std::size_t own_ships) {
  return kTableBytes + kListBytes + own_ships * sizeof(wire::OwnShip);
}

std::size_t SnapshotBuilder::segment_bytes() {
  return kSegmentBytes + kSegmentExtra + kListBytes;
}

template <class Item, SnapshotBuilder::Field kField, std::size_t kMost>
bool SnapshotBuilder::add(List<Item, kField, kMost>& list, const Item& item, std::size_t bytes) {
  if (list.size == 0) bytes += kListBytes + sizeof(Item) % 4;  // A list is padded to four bytes.
  if (list.size == kMost || bytes > spare_bytes_) return false;
  spare_bytes_ -= bytes;
  std::construct_at(list.items.data() + list.size++, item);
  return true;
}

bool SnapshotBuilder::add_own_ship(sim::SeatId seat) {
  const sim::World& world = tracker_.world();
  const std::size_t index = own_ships_.size;
  if (!add(own_ships_, pack_own_ship(view_of(world, world.ships, seat)))) return false;
  if (index == 0) context_.origin = world.ships.position[seat];
  own_missiles_ |= std::uint32_t{world.ships.missiles[seat]} << (8 * index);
  return true;
}

bool SnapshotBuilder::add_effect(const sim::Event& event) {
  if (effects_.size + compact_effects_.size == kMaxEffectsPerSnapshot) return false;
  const std::optional<wire::CompactEvent> compact = compress_event(event, context_);
  return compact ? add(compact_effects_, *compact) : add(effects_, pack(event));
}

std::optional<std::uint64_t> SnapshotBuilder::add_segment(StreamWriter& stream) {
  constexpr std::size_t kExtra = kSegmentExtra + kListBytes;
  if (segments_.size == kMaxSegmentsPerSnapshot || spare_bytes_ <= kExtra) return std::nullopt;
  const std::optional<StreamWriter::Outgoing> segment = stream.take(spare_bytes_ - kExtra);
  if (!segment) return std::nullopt;
  add(segments_, *segment, segment->bytes.size() + kSegmentExtra);
  return segment->number;
}

bool SnapshotBuilder::add_move(sim::Slot slot) {
  const AsteroidView asteroid = view_of(tracker_.world(), tracker_.world().asteroids, slot);
  const std::optional<wire::CompactMove> compact = compress_move(asteroid);
  return compact ? add(compact_moves_, *compact) : add(moves_, pack_move(asteroid));
}

bool SnapshotBuilder::add_update(Update update) {
  const sim::World& world = tracker_.world();
  const sim::Slot slot = update.key.slot();
  if (update.kind == UpdateKind::Removal) return add(removed_, update.key.bits);
  if (update.kind == UpdateKind::Move && update.key.pool() == PoolId::Asteroids)
    return add_move(slot);
  bool added = false;
  const auto add_whole = [&](auto pool, auto& lists, const auto& bodies) {
    if (pool != update.key.pool()) return;
    auto body = view_of(world, bodies, slot);
    if constexpr (pool == PoolId::Ships) body.input = tracker_.input(slot);
    if constexpr (kReplication[pool].compact_field != 0) {
      const bool tries = is_worth_compressing(world, pool);
      if (const auto compact = tries ? PoolCodec<pool>::compress(body, context_) : std::nullopt) {
        added = add(lists.compact, *compact);
        return;
      }
    }
    added = add(lists.full, PoolCodec<pool>::pack(body, context_));
  };
  sim::for_each_pool(add_whole, bodies_, world);
  return added;
}

Bytes SnapshotBuilder::finish(Builder& builder, std::optional<InputTiming> timing,
                              std::size_t updates_waiting) {
  builder.Clear();
  std::array<flatbuffers::Offset<wire::Segment>, kMaxSegmentsPerSnapshot> tables;
  for (std::size_t i = 0; i < segments_.size; ++i) {
    const StreamWriter::Outgoing& segment = segments_.items[i];
    tables[i] = wire::CreateSegment(builder, static_cast<std::uint16_t>(segment.number),
                                    builder.numbers(segment.bytes));
  }

  // Lists are written in the order of their fields, and the table is filled from its last field to
  // its first. That is what the generated code does, and it leaves the least padding.
  std::array<flatbuffers::Offset<void>, kFieldsEnd> lists{};
  lists[segments_.kField] =
      builder.numbers<flatbuffers::Offset<wire::Segment>>({tables.data(), segments_.size}).Union();
  for (Field field = 4; field < kFieldsEnd; field += 2) {
    const auto write = [&](const auto& list) {
      if (list.kField == field) lists[field] = builder.structs(list.span()).Union();
    };
    write(own_ships_);
    write(moves_);
    write(effects_);
    sim::for_each_pool([&](PoolId, const auto& pool) { write(pool.full); }, bodies_);
    if (field == removed_.kField) lists[field] = builder.numbers(removed_.span()).Union();
  }
  const auto write_compact = [&](const auto& list) {
    lists[list.kField] = builder.structs(list.span()).Union();
  };
  write_compact(compact_moves_);
  write_compact(compact_effects_);
  const auto write_pool = [&](auto pool, [[maybe_unused]] const auto& its_lists) {
    if constexpr (kReplication[pool].compact_field != 0) write_compact(its_lists.compact);
  };
  sim::for_each_pool(write_pool, bodies_);

  wire::SnapshotBuilder table(builder);
  const wire::Position origin = pack(context_.origin);
  if (own_ships_.size == 0) table.add_origin(&origin);
  for (Field field = kFieldsEnd - 2; field >= 4; field -= 2) builder.AddOffset(field, lists[field]);
  table.add_own_missiles(own_missiles_);
  table.add_input_tick(timing ? timing->tick : 0);
  table.add_tick(static_cast<std::uint32_t>(context_.tick));
  table.add_updates_waiting(std::min<std::size_t>(updates_waiting, UINT16_MAX));
  if (timing) table.add_input_early(timing->early_ticks);
  return builder.finish(table.Finish());
}

}  // namespace kirkwood::protocol

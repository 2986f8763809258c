#pragma once

// Packs one datagram for one client. Items are gathered in fixed lists while their sizes are
// counted, and the FlatBuffer is written at the end, so a snapshot never exceeds its budget.

#include <optional>

#include "protocol/replication/interest.hpp"
#include "protocol/replication/stream.hpp"

namespace kirkwood::protocol {

constexpr std::size_t kMaxSegmentsPerSnapshot = 2;
constexpr std::size_t kMaxEffectsPerSnapshot = 12;

/// How a report's newest input arrived, for the client's clock.
struct InputTiming {
  std::uint32_t tick = 0;
  std::int16_t early_ticks = 0;

  /// The tick that was about to be run when the report came.
  std::uint32_t arrival_tick() const { return tick - static_cast<std::uint32_t>(early_ticks); }
};

/// One snapshot being filled, up to a size. Each `add` returns false, and adds nothing, if the
/// thing does not fit. Does not allocate.
class SnapshotBuilder {
 public:
  /// What is near `eye` can be sent in compact form. The first own ship takes its place.
  SnapshotBuilder(const ChangeTracker& tracker, std::size_t most_bytes, sim::Position eye);

  /// The size that holds so many own ships and nothing else, and what one whole segment adds.
  static std::size_t bare_bytes(std::size_t own_ships);
  static std::size_t segment_bytes();

  /// Before any effect or update.
  bool add_own_ship(sim::SeatId seat);
  bool add_effect(const sim::Event& event);
  bool add_update(Update update);
  /// Takes the stream's next unsent segment, and returns its number.
  std::optional<std::uint64_t> add_segment(StreamWriter& stream);

  /// The FlatBuffer, in `builder`.
  Bytes finish(Builder& builder, std::optional<InputTiming> timing, std::size_t updates_waiting);

 private:
  using Field = flatbuffers::voffset_t;

  /// The items for one field of `Snapshot`.
  template <class Item, Field kItsField, std::size_t kMost = kMaxUpdatesPerSnapshot>
  struct List {
    static constexpr Field kField = kItsField;
    union {  // left uninitialised: clearing every list would cost more than filling them
      std::array<Item, kMost> items;
    };
    std::size_t size = 0;

    List() {}
    std::span<const Item> span() const { return {items.data(), size}; }
  };

  template <PoolId kId>
  struct PoolLists {
    List<typename PoolCodec<kId>::Packed, kReplication[kId].list_field> full;
  };
  template <PoolId kId>
  requires(kReplication[kId].compact_field != 0) struct PoolLists<kId> {
    List<typename PoolCodec<kId>::Packed, kReplication[kId].list_field> full;
    List<typename PoolCodec<kId>::Compact, kReplication[kId].compact_field> compact;
  };

  template <class Item, Field kField, std::size_t kMost>
  bool add(List<Item, kField, kMost>& list, const Item& item, std::size_t bytes = sizeof(Item));

  bool add_move(sim::Slot slot);

  const ChangeTracker& tracker_;
  CodecContext context_;
  std::size_t spare_bytes_;
  std::uint32_t own_missiles_ = 0;
  List<wire::OwnShip, wire::Snapshot::VT_OWN_SHIPS, kMaxSeatsPerClient> own_ships_;
  List<wire::Event, wire::Snapshot::VT_EVENTS, kMaxEffectsPerSnapshot> effects_;
  List<wire::CompactEvent, wire::Snapshot::VT_COMPACT_EVENTS, kMaxEffectsPerSnapshot>
      compact_effects_;
  List<StreamWriter::Outgoing, wire::Snapshot::VT_SEGMENTS, kMaxSegmentsPerSnapshot> segments_;
  List<wire::AsteroidMove, wire::Snapshot::VT_ASTEROID_MOVES> moves_;
  List<wire::CompactMove, wire::Snapshot::VT_COMPACT_MOVES> compact_moves_;
  List<std::uint32_t, wire::Snapshot::VT_REMOVED> removed_;
  struct {
#define KIRKWOOD_POOL_LIST(Type, name, ...) PoolLists<PoolId::Type> name;
    KIRKWOOD_BODY_POOLS(KIRKWOOD_POOL_LIST)
#undef KIRKWOOD_POOL_LIST
  } bodies_;
};

}  // namespace kirkwood::protocol

#pragma once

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
class Draft {
 public:
  Draft(Broadcast& broadcast, std::size_t most_bytes);

  /// The size that holds so many own ships and nothing else, and what one whole segment adds.
  static std::size_t bare_bytes(std::size_t own_ships);
  static std::size_t segment_bytes();

  bool add_own_ship(sim::SeatId seat);
  bool add_effect(const sim::Event& event);
  bool add_update(Update update);
  /// Takes the stream's next unsent segment, and returns its number.
  std::optional<std::uint64_t> add_segment(StreamWriter& stream);

  /// The FlatBuffer, in the broadcast's builder.
  Bytes finish(std::optional<InputTiming> timing, std::size_t updates_waiting);

 private:
  template <class Item, std::size_t kMost = kMaxUpdatesPerSnapshot>
  struct List {
    union {  // left uninitialised: clearing every list would cost more than filling them
      std::array<Item, kMost> items;
    };
    std::size_t size = 0;

    List() {}
    std::span<const Item> span() const { return {items.data(), size}; }
  };

  template <class Item, std::size_t kMost>
  bool add(List<Item, kMost>& list, const Item& item, std::size_t bytes = sizeof(Item));

  Broadcast& broadcast_;
  std::size_t spare_bytes_;
  List<wire::OwnShip, kMaxSeatsPerClient> own_ships_;
  List<wire::Event, kMaxEffectsPerSnapshot> effects_;
  List<StreamWriter::Outgoing, kMaxSegmentsPerSnapshot> segments_;
  List<wire::Asteroid> asteroids_;
  List<wire::AsteroidMove> moves_;
  List<wire::OtherShip> ships_;
  List<wire::Body> shots_;
  List<wire::Body> drones_;
  List<wire::Body> pickups_;
  List<std::uint32_t> removed_;
};

}  // namespace kirkwood::protocol

#pragma once

// A connected client has three parts, by the thread that owns each: the host's `Peer`, the room's
// `ClientSlot`, and between them this mailbox. The host posts reports to it. The room says there
// when it has seated the client, and when it has let go.

#include <atomic>

#include "protocol/net/time.hpp"
#include "protocol/secure/channel.hpp"
#include "protocol/wire/farewell.hpp"
#include "protocol/wire/report.hpp"
#include "server/match/handoff_queue.hpp"
#include "sim/base/bounded_list.hpp"

namespace kirkwood::server {

/// A client that sends more reports than this between two ticks loses the rest.
constexpr std::size_t kMaxDeliveries = 16;
/// The detail of a refusal for lack of processor time.
constexpr const char* kTooBusy = "it is too busy to take anyone new";

/// A report, with what the host knows of its datagram.
struct Delivery {
  protocol::Path path;      ///< The client's proven address.
  bool newest = false;      ///< It was not overtaken on the way.
  protocol::Report report;  ///< Last, since most of its room for inputs is never touched.
};

/// Why a room let go of a client.
struct Departure {
  protocol::Reason reason;
  const char* detail;
  /// Handed back with its counter, since a nonce must never be used twice.
  protocol::Sealer sealer;
};

/// How a client's connection is doing. The counts are totals, and wrap.
struct ConnectionStats {
  protocol::Time round_trip{};
  std::uint32_t settled = 0;  ///< Datagrams to it that are known to have arrived, or to be lost.
  std::uint32_t lost = 0;
};

/// No method allocates or waits.
class ClientMailbox {
 public:
  /// From the host's thread to the room's.
  auto& deliveries() { return deliveries_; }
  const auto& deliveries() const { return deliveries_; }

  /// From the room's thread to the host's.
  auto& connection_stats() { return connection_stats_; }

  /// Why the host wants the client gone, or null.
  const char* expulsion() const { return expelled_ ? expulsion_.data() : nullptr; }

  // For the room's thread, once each.

  /// With the names that the client's players go by in the room.
  void post_seating(std::span<const sim::Name> names) {
    for (const sim::Name& name : names) names_.push(name);
    seated_ = true;
  }
  /// The host may then destroy the client's slot, so the room must touch it no more.
  void post_departure(const Departure& departure) {
    departure_ = departure;
    departed_ = true;
  }

  // For the host's thread.

  /// The room dismisses the client at its next tick, with these words. Only the first call counts.
  void expel(std::string_view words) {
    if (expelled_) return;
    words.copy(expulsion_.data(), expulsion_.size() - 1);
    expelled_ = true;
  }
  bool seated() const { return seated_; }
  /// Only once it is `seated`.
  std::span<const sim::Name> names() const { return names_.span(); }
  /// Null while the room has the client.
  const Departure* departure() const { return departed_ ? &*departure_ : nullptr; }

 private:
  std::atomic<bool> seated_{false};
  std::atomic<bool> departed_{false};
  std::atomic<bool> expelled_{false};
  HandoffQueue<Delivery, kMaxDeliveries> deliveries_;
  sim::BoundedList<sim::Name> names_{protocol::kMaxSeatsPerClient};
  std::optional<Departure> departure_;
  HandoffQueue<ConnectionStats, 2> connection_stats_;
  std::array<char, 201> expulsion_{};
};

}  // namespace kirkwood::server

#pragma once

// A connected client has three parts, by the thread that owns each: the gateway's `Peer`, the
// match's `ClientSlot`, and between them this mailbox. The main thread posts reports to it. The
// match says there when it has seated the client, and when it has let go.

#include <atomic>

#include "protocol/net/time.hpp"
#include "protocol/secure/channel.hpp"
#include "protocol/wire/farewell.hpp"
#include "protocol/wire/report.hpp"
#include "server/farewell.hpp"
#include "server/match/handoff_queue.hpp"
#include "sim/base/bounded_list.hpp"

namespace kirkwood::server {

/// A client that sends more reports than this between two ticks loses the rest.
constexpr std::size_t kMaxDeliveries = 16;

/// A report, with what the gateway knows of its datagram.
struct Delivery {
  protocol::Path path;  ///< The client's proven address.
  protocol::Time arrived{};
  bool newest = false;      ///< It was not overtaken on the way.
  protocol::Report report;  ///< Last, since most of its room for inputs is never touched.
};

/// Why a match let go of a client.
struct Departure {
  Farewell farewell;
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
  /// From the main thread to the match's.
  auto& deliveries() { return deliveries_; }
  const auto& deliveries() const { return deliveries_; }

  /// From the match's thread to the main one.
  auto& connection_stats() { return connection_stats_; }

  /// The same way: what the client asks of the room, other than to chat.
  auto& requests() { return requests_; }

  /// From the main thread: the player's new rating or place.
  auto& results() { return results_; }

  /// Why the main thread wants the client gone, or null.
  const Farewell* expulsion() const { return expelled_ ? &expulsion_ : nullptr; }

  /// By the client's own seats. None until the match has said.
  std::array<sim::Team, protocol::kMaxSeatsPerClient> teams() const { return teams_; }
  void post_teams(std::array<sim::Team, protocol::kMaxSeatsPerClient> teams) { teams_ = teams; }

  // For the match's thread, once each.

  /// With the names that the client's players go by in the match.
  void post_seating(std::span<const sim::Name> names) {
    for (const sim::Name& name : names) names_.push(name);
    seated_ = true;
  }
  /// The main thread may then destroy the client's slot, so the match must touch it no more.
  void post_departure(const Departure& departure) {
    departure_ = departure;
    departed_ = true;
  }

  // For the main thread.

  /// The match dismisses the client at its next tick. Only the first call counts.
  void expel(const Farewell& farewell) {
    if (expelled_) return;
    expulsion_ = farewell;
    expelled_ = true;
  }

  bool seated() const { return seated_; }
  /// Only once it is `seated`.
  std::span<const sim::Name> names() const { return names_.span(); }
  /// Null while the match has the client.
  const Departure* departure() const { return departed_ ? &*departure_ : nullptr; }

 private:
  std::atomic<bool> seated_{false};
  std::atomic<bool> departed_{false};
  std::atomic<bool> expelled_{false};
  std::atomic<std::array<sim::Team, protocol::kMaxSeatsPerClient>> teams_{};
  HandoffQueue<Delivery, kMaxDeliveries> deliveries_;
  sim::BoundedList<sim::Name> names_{protocol::kMaxSeatsPerClient};
  std::optional<Departure> departure_;
  HandoffQueue<ConnectionStats, 2> connection_stats_;
  HandoffQueue<protocol::Request, 4> requests_;
  HandoffQueue<protocol::ChatText, 2> results_;
  Farewell expulsion_;
};

}  // namespace kirkwood::server

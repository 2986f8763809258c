#pragma once

#include <memory>
#include <span>

#include "protocol/net/address.hpp"
#include "server/match/client_slot.hpp"
#include "server/match/gauges.hpp"
#include "server/match/seating.hpp"

namespace kirkwood::server {

/// A match's connections: it seats them, reads their reports and inputs, and lets them go. On the
/// match's thread, except where it says so, and there it never allocates.
class Clients {
 public:
  /// `builder` is working space, which it may clear in any call.
  Clients(const sim::World& world, Seating& seating, Gauges& gauges, protocol::Transport& transport,
          protocol::Builder& builder);

  /// On the main thread. False while too many arrivals are waiting for the next tick.
  bool can_admit() const { return !arrivals_.full(); }
  /// On the main thread. Keep the client until its mailbox shows a departure.
  void admit(ClientSlot& client);

  std::span<ClientSlot* const> list() const { return list_.span(); }
  std::size_t capacity() const { return list_.capacity(); }
  /// Counts up whenever the list changes.
  std::uint64_t revision() const { return revision_; }

  /// Seats or refuses those who have been admitted, and hands each that it seats to `welcome`.
  void take_arrivals(sim::FunctionRef<void(ClientSlot&)> welcome);
  /// Also dismisses those who have left, fallen silent or been expelled. If this tick has been put
  /// off since `was_due`, a later report is timed as if it had not been.
  void read_reports(protocol::Time was_due);
  /// Writes each seat's input for the next tick. `last` is what this wrote for the one before.
  void take_inputs(std::span<sim::Input> inputs, std::span<const sim::Input> last);
  /// Tells the main thread each client's teams.
  void post_teams();

  void send_to_all(protocol::Bytes plain);
  /// Their seats stay, so that the recording ends with everyone in it.
  void dismiss_all(const Farewell& farewell);

 private:
  void prefetch() const;
  std::optional<Farewell> seat(ClientSlot& client);
  bool make_place_for_spectator(const ClientSlot& client);
  void read_reports(ClientSlot& client, protocol::Time was_due);
  void read_inputs(ClientSlot& client, const Delivery& delivery, protocol::Time was_due) const;
  void send(ClientSlot& client, protocol::Bytes plain);
  void dismiss(ClientSlot& client, const Farewell& farewell);
  void let_go(ClientSlot& client, const Farewell& farewell);

  const sim::World& world_;
  Seating& seating_;
  Gauges& gauges_;
  protocol::Transport& transport_;
  protocol::Builder& builder_;
  sim::BoundedList<ClientSlot*> list_;
  std::uint64_t revision_ = 0;
  HandoffQueue<ClientSlot*, 64> arrivals_;
};

}  // namespace kirkwood::server

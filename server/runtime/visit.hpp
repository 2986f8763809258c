#pragma once

#include <unordered_map>

#include "server/gateway/peer.hpp"
#include "server/log.hpp"
#include "server/runtime/hosted_match.hpp"

namespace kirkwood::server {

/// One connection's stay, from its join until it closes.
struct Visit {
  /// Its players' names, or a spectator's one. Only once it is seated.
  std::span<const sim::Name> names() const;
  bool is_spectator() const { return join.names.empty(); }
  /// Whether a match has it, and it is not on its way out.
  bool is_staying() const {
    return peer.state == Peer::State::InMatch && peer.mailbox->departure() == nullptr &&
           peer.mailbox->expulsion() == nullptr;
  }

  /// One for each name, or none unless it is seated and staying.
  std::vector<PlayerStatus> players() const;
  /// Tells the store of each name's stay.
  void save(Store& store, std::optional<WallTime> left) const;
  void log_arrival() const noexcept;
  void log_farewell(const Farewell& farewell) const noexcept;
  /// Takes what its match has measured of the connection.
  void read_connection_stats(Counters& counters);

  Peer& peer;
  protocol::JoinRequest join;
  Person person;
  std::uint32_t connection = 0;         ///< Its number in its room and match. Never 0.
  std::shared_ptr<HostedMatch> hosted;  ///< Once it has been let through to wait for that.
  protocol::Time next_notice{};
  bool passed_passwords = false;
  bool had_place = false;     ///< It was returning to one.
  bool was_member = true;     ///< False only if this visit has made its player one.
  bool is_forgotten = false;  ///< The operator wants no trace of its player.

  sim::Name spectator_name;
  std::uint32_t first_id = 0;  ///< Its players are numbered on from this.
  WallTime joined;
  std::array<sim::Team, protocol::kMaxSeatsPerClient> teams{};  ///< As its room last heard them.
  ConnectionStats stats;                                        ///< The newest.
  float loss = 0;                                               ///< Smoothed.
};

using Visits = std::unordered_map<std::uint32_t, Visit>;  ///< By their peers' ids.

/// For a peer that was never seated. `join` may be null.
void log_refusal(const Peer& peer, const protocol::JoinRequest* join,
                 const Farewell& farewell) noexcept;

}  // namespace kirkwood::server

#pragma once

#include <memory>
#include <optional>

#include "server/gateway/cookies.hpp"
#include "server/host/room_entry.hpp"
#include "sim/base/prefetch.hpp"

namespace kirkwood::server {

/// From the key exchange to the join, and of silence while the client waits for its room.
constexpr protocol::Time kJoinLimit = std::chrono::seconds(10);

/// The host's end of one connection, from the key exchange on.
struct Peer {
  enum class State : std::uint8_t {
    Accepted,  ///< Keys are agreed; no join has come. It may ask for the list of rooms.
    Entering,  ///< It waits for its room, and is told so if that takes long.
    InRoom,    ///< Its room has it, and seals with its own copy of the sealer.
    Closed,    ///< For a few seconds, whatever it sends is answered with the goodbye.
  };

  // What every report needs comes first.
  State state = State::Accepted;
  bool join_logged = false;  ///< The host has seen it seated, and has numbered its players.
  std::shared_ptr<ClientMailbox> mailbox;  ///< While it is InRoom.
  /// Four times what a client needs.
  protocol::TokenBucket datagrams{120, 240};
  protocol::Opener opener;
  protocol::Path path;

  protocol::Sealer sealer;
  Cookies::Claim claim;  ///< Its hello's.
  protocol::Key handshake_hash;
  protocol::Accept accept;  ///< Sent again if the hello is.
  AddressLimits::Usage* usage;
  protocol::Time expires;  ///< Unless it is InRoom.

  protocol::JoinRequest join;
  std::shared_ptr<RoomEntry> room;  ///< Once the room manager has let it enter.
  protocol::Time next_notice{};
  std::uint32_t first_id = 0;  ///< Its players are numbered on from this.
  std::optional<Cause> expelled_for;
  ConnectionStats stats;     ///< The newest.
  float loss = 0;            ///< Smoothed.
  bool only_listed = false;  ///< It has asked for the list, and has not asked to join.
  Rejection farewell;

  void prefetch() const { sim::prefetch_before(*this, sealer); }

  /// That of its first player. A spectator need not have one.
  std::optional<sim::TokenHash> token() const {
    if (join.token == protocol::Key{}) return std::nullopt;
    return protocol::token_hash(join.token, 0);
  }

  /// Whether a room has taken it in, as a player or a spectator, and has not let go.
  bool is_seated() const {
    return state == State::InRoom && mailbox->seated() && mailbox->departure() == nullptr;
  }
};

}  // namespace kirkwood::server

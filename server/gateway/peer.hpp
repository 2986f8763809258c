#pragma once

#include <memory>

#include "protocol/secure/channel.hpp"
#include "server/farewell.hpp"
#include "server/gateway/address_limits.hpp"
#include "server/gateway/cookies.hpp"
#include "server/match/client_mailbox.hpp"

namespace kirkwood::server {

/// The gateway's end of one connection, from the key exchange on.
struct Peer {
  enum class State : std::uint8_t {
    Accepted,  ///< Keys are agreed; no join has come. It may ask for the list of rooms.
    Entering,  ///< It waits for its match, and is told so if that takes long.
    InMatch,   ///< A match has it, and seals with its own copy of the sealer.
    Closed,    ///< For a few seconds, whatever it sends is answered with the goodbye.
  };

  // What every report needs comes first.
  State state = State::Accepted;
  bool known_seated = false;               ///< Its handler has seen that the match seated it.
  std::shared_ptr<ClientMailbox> mailbox;  ///< While it is InMatch.
  /// Four times what a client needs.
  protocol::TokenBucket datagrams{120, 240};
  protocol::Opener opener;
  protocol::Path path;
  protocol::Sealer sealer;

  std::uint32_t id = 0;
  Cookies::Claim claim;  ///< Its hello's.
  protocol::Key handshake_hash;
  protocol::Accept accept;  ///< Sent again if the hello is.
  AddressLimits::Usage* usage;
  protocol::Time expires;    ///< Unless it is InMatch.
  bool only_listed = false;  ///< It has asked for the list, and has not asked to join.
  Farewell farewell;

  void prefetch() const { sim::prefetch_before(*this, sealer); }

  /// Whether a match has taken it in, as a player or a spectator, and has not let go.
  bool is_seated() const {
    return state == State::InMatch && mailbox->seated() && mailbox->departure() == nullptr;
  }
};

}  // namespace kirkwood::server

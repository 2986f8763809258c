#pragma once

// How a server knows a player without an account. A client keeps one secret. From that and the
// server's public key, which the handshake proves, it derives an identity to send in its joins. So
// every tab, address and transport gives the same player, and no other server learns what would
// pass here. The server shows only a hash of the identity: the player's id.

#include <array>
#include <optional>
#include <string>

#include "protocol/secure/crypto.hpp"

namespace kirkwood::protocol {

/// Public. Nothing can be claimed with it.
struct PlayerId {
  std::array<std::uint8_t, 10> bytes{};

  /// 20 hexadecimal digits.
  std::string text() const;
  /// In either letter case.
  static std::optional<PlayerId> parse(std::string_view text);

  bool operator==(const PlayerId&) const = default;
  bool operator<(const PlayerId& other) const { return bytes < other.bytes; }
};

/// What the holder of `secret` sends to the server that has proved that key.
Key identity_for(const Key& secret, const Key& server_key);

PlayerId player_id_of(const Key& identity);

}  // namespace kirkwood::protocol

#pragma once

// The two directions of an established connection. Each belongs to one thread at a time, and
// neither allocates.

#include <bitset>

#include "protocol/secure/envelope.hpp"

namespace kirkwood::protocol {

constexpr std::size_t kSealedOverheadBytes = sizeof(SealedHeader) + kTagBytes;
constexpr std::size_t kMaxPlainBytes = kMaxDatagramBytes - kSealedOverheadBytes;

/// Aligned for FlatBuffers.
struct alignas(8) DatagramBuffer : std::array<std::uint8_t, kMaxDatagramBytes> {};

class Sealer {
 public:
  Sealer(const Key& key, std::uint32_t connection, std::uint64_t first_counter = 0)
      : key_(key), connection_(connection), counter_(first_counter) {}

  /// The counter that the next datagram will carry.
  std::uint64_t counter() const { return counter_; }

  /// The datagram for at most kMaxPlainBytes, in `out`.
  Bytes seal(Bytes plain, DatagramBuffer& out);

 private:
  Key key_;
  std::uint32_t connection_;
  std::uint64_t counter_;
};

struct Opened {
  Bytes plain;
  std::uint64_t counter = 0;
  bool newest = false;  ///< No datagram with a higher counter came before it.
};

class Opener {
 public:
  /// A datagram may be overtaken by this many others and still be opened.
  static constexpr std::size_t kWindow = 256;

  explicit Opener(const Key& key, std::uint64_t first_counter = 0)
      : key_(key), next_(first_counter) {}

  /// None, with nothing changed, for a datagram that is forged, damaged, replayed or too old.
  std::optional<Opened> open(Bytes datagram, DatagramBuffer& out);

 private:
  Key key_;
  std::uint64_t next_;         ///< One past the highest counter opened.
  std::bitset<kWindow> seen_;  ///< Bit n is for counter next_ - 1 - n.
};

/// Shows knowledge of the password on this connection alone, without revealing it.
Key password_proof(std::string_view password, const Key& handshake_hash);
/// All that a server needs of a password, to check it or its proof. It is as secret.
Key password_digest(std::string_view password);
Key password_proof(const Key& digest, const Key& handshake_hash);

}  // namespace kirkwood::protocol

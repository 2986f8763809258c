#pragma once

// The outside of every datagram. These little-endian layouts hold in every protocol version, so
// that any client and any server can at least tell each other which versions they speak.

#include <cstring>
#include <optional>
#include <type_traits>

#include "protocol/net/limits.hpp"
#include "protocol/secure/noise.hpp"

namespace kirkwood::protocol {

/// The first byte.
enum class DatagramKind : std::uint8_t { Hello = 1, Challenge, Accept, Refusal, Sealed };

using Cookie = std::array<std::uint8_t, 16>;
/// Ties an unauthenticated answer to the datagram that it answers: the first bytes of a hello's
/// key, or a sealed datagram's tag. Someone who cannot see the traffic cannot guess it.
using Echo = std::array<std::uint8_t, 8>;

#pragma pack(push, 1)

struct Hello {
  DatagramKind kind = DatagramKind::Hello;
  std::array<char, 4> magic{'K', 'I', 'R', 'K'};
  std::uint16_t lowest_version = kProtocolVersion;
  std::uint16_t highest_version = kProtocolVersion;
  Key ephemeral{};
  Cookie cookie{};
  std::array<std::uint8_t, 71> padding{};  ///< So that no answer is larger than a hello.

  /// The bytes before the key are the prologue, so nobody can alter the versions on offer.
  NoiseOpening opening() const {
    return {{reinterpret_cast<const std::uint8_t*>(this), 9}, ephemeral, {}};
  }
};

struct Challenge {
  DatagramKind kind = DatagramKind::Challenge;
  Echo echo{};
  Cookie cookie{};
};

struct AcceptPayload {
  std::uint16_t version = 0;
  std::uint32_t connection = 0;
};

struct Accept {
  DatagramKind kind = DatagramKind::Accept;
  Echo echo{};
  std::array<std::uint8_t, kNoiseReplyOverhead + sizeof(AcceptPayload)> noise{};
};

struct Refusal {
  DatagramKind kind = DatagramKind::Refusal;
  Echo echo{};
  std::uint8_t reason = 0;  ///< A wire::Reason.
  std::uint16_t lowest_version = kProtocolVersion;
  std::uint16_t highest_version = kProtocolVersion;
};

/// Followed by the ciphertext and its tag; it is their associated data.
struct SealedHeader {
  DatagramKind kind = DatagramKind::Sealed;
  std::uint32_t connection = 0;
  std::uint32_t counter = 0;  ///< The low half of the nonce.
};

#pragma pack(pop)

static_assert(sizeof(Hello) == 128 && sizeof(Accept) <= sizeof(Hello));
static_assert(sizeof(Challenge) <= sizeof(SealedHeader) + kTagBytes);

template <class Layout>
Bytes to_bytes(const Layout& layout) {
  static_assert(std::has_unique_object_representations_v<Layout>);
  return {reinterpret_cast<const std::uint8_t*>(&layout), sizeof layout};
}

/// None unless `datagram` starts with a whole layout of that kind.
template <class Layout>
std::optional<Layout> read_layout(Bytes datagram) {
  Layout layout;
  if (datagram.size() < sizeof layout || datagram.size() > kMaxDatagramBytes ||
      datagram[0] != static_cast<std::uint8_t>(layout.kind)) {
    return std::nullopt;
  }
  std::memcpy(&layout, datagram.data(), sizeof layout);
  return layout;
}

/// Whether our version is among those that a `Hello` or a `Refusal` names.
template <class Layout>
bool offers_our_version(const Layout& layout) {
  return layout.lowest_version <= kProtocolVersion && kProtocolVersion <= layout.highest_version;
}

/// The first bytes of `bytes`, which must have enough.
inline Echo echo_of(Bytes bytes) {
  Echo echo{};
  std::memcpy(echo.data(), bytes.data(), echo.size());
  return echo;
}

}  // namespace kirkwood::protocol

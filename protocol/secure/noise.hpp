#pragma once

// Noise_NX_25519_ChaChaPoly_SHA256:
//   -> e
//   <- e, ee, s, es
// The first message is the client's ephemeral public key, then its payload, both in the clear.

#include <optional>
#include <vector>

#include "protocol/secure/crypto.hpp"

namespace kirkwood::protocol {

/// What the second message adds to its payload.
constexpr std::size_t kNoiseReplyOverhead = 2 * sizeof(Key) + 2 * kTagBytes;

/// Both ends' view of the first message.
struct NoiseOpening {
  Bytes prologue;
  Key client_ephemeral{};
  Bytes payload;
};

struct NoiseOutcome {
  Key client_to_server{};
  Key server_to_client{};
  Key handshake_hash{};
  Key server_key{};
  /// For the server, the second message; for the client, that message's payload.
  std::vector<std::uint8_t> bytes;
};

/// The server's half. None if the client's key is weak.
std::optional<NoiseOutcome> noise_respond(const NoiseOpening& opening, const KeyPair& lasting,
                                          const KeyPair& ephemeral, Bytes payload);

/// The client's half. None unless `reply` is an intact answer to `opening`.
std::optional<NoiseOutcome> noise_finish(const NoiseOpening& opening, const KeyPair& ephemeral,
                                         Bytes reply);

}  // namespace kirkwood::protocol

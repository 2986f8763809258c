#include "protocol/secure/noise.hpp"

#include <algorithm>
#include <tuple>

namespace kirkwood::protocol {
namespace {

/// Noise's SymmetricState. In NX each key seals one thing, so the nonce is always 0.
class Transcript {
 public:
  explicit Transcript(const NoiseOpening& opening) {
    constexpr std::string_view kName = "Noise_NX_25519_ChaChaPoly_SHA256";
    static_assert(kName.size() == sizeof(Key));
    std::copy(kName.begin(), kName.end(), hash_.begin());
    chain_ = hash_;
    mix_hash(opening.prologue);
    mix_hash(opening.client_ephemeral);
    mix_hash(opening.payload);
  }

  void mix_hash(Bytes data) { hash_ = sha256(hash_, data); }

  [[nodiscard]] bool mix_key(const KeyPair& ours, const Key& theirs) {
    const std::optional<Key> shared = diffie_hellman(ours, theirs);
    if (shared) std::tie(chain_, key_) = derive(*shared);
    return shared.has_value();
  }

  void seal(Bytes plain, std::uint8_t* out) {
    encrypt(key_, 0, hash_, plain, out);
    mix_hash({out, plain.size() + kTagBytes});
  }

  [[nodiscard]] bool open(Bytes sealed, std::uint8_t* out) {
    if (!decrypt(key_, 0, hash_, sealed, out)) return false;
    mix_hash(sealed);
    return true;
  }

  void split(NoiseOutcome& outcome) const {
    std::tie(outcome.client_to_server, outcome.server_to_client) = derive({});
    outcome.handshake_hash = hash_;
  }

 private:
  /// HKDF with two outputs.
  std::pair<Key, Key> derive(Bytes material) const {
    const Key secret = hmac_sha256(chain_, material);
    const Key first = hmac_sha256(secret, std::array<std::uint8_t, 1>{1});
    return {first, hmac_sha256(secret, first, std::array<std::uint8_t, 1>{2})};
  }

  Key hash_{};
  Key chain_{};
  Key key_{};
};

constexpr std::size_t kStaticAt = sizeof(Key);
constexpr std::size_t kPayloadAt = kStaticAt + sizeof(Key) + kTagBytes;

}  // namespace

std::optional<NoiseOutcome> noise_respond(const NoiseOpening& opening, const KeyPair& lasting,
                                          const KeyPair& ephemeral, Bytes payload) {
  NoiseOutcome outcome{.server_key = lasting.public_key};
  outcome.bytes.resize(kNoiseReplyOverhead + payload.size());
  std::copy(ephemeral.public_key.begin(), ephemeral.public_key.end(), outcome.bytes.begin());
  Transcript transcript(opening);
  transcript.mix_hash(ephemeral.public_key);
  if (!transcript.mix_key(ephemeral, opening.client_ephemeral)) return std::nullopt;
  transcript.seal(lasting.public_key, &outcome.bytes[kStaticAt]);
  if (!transcript.mix_key(lasting, opening.client_ephemeral)) return std::nullopt;
  transcript.seal(payload, &outcome.bytes[kPayloadAt]);
  transcript.split(outcome);
  return outcome;
}

std::optional<NoiseOutcome> noise_finish(const NoiseOpening& opening, const KeyPair& ephemeral,
                                         Bytes reply) {
  if (reply.size() < kNoiseReplyOverhead) return std::nullopt;
  NoiseOutcome outcome;
  outcome.bytes.resize(reply.size() - kNoiseReplyOverhead);
  Key server_ephemeral{};
  std::copy_n(reply.begin(), server_ephemeral.size(), server_ephemeral.begin());
  Transcript transcript(opening);
  transcript.mix_hash(server_ephemeral);
  if (!transcript.mix_key(ephemeral, server_ephemeral) ||
      !transcript.open(reply.subspan(kStaticAt, kPayloadAt - kStaticAt),
                       outcome.server_key.data()) ||
      !transcript.mix_key(ephemeral, outcome.server_key) ||
      !transcript.open(reply.subspan(kPayloadAt), outcome.bytes.data())) {
    return std::nullopt;
  }
  transcript.split(outcome);
  return outcome;
}

}  // namespace kirkwood::protocol

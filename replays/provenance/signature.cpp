#include "replays/provenance/signature.hpp"

#include <sodium.h>

#include <cstring>
#include <utility>

namespace kirkwood::replays {

static_assert(sizeof(PublicKey) == crypto_sign_ed25519_PUBLICKEYBYTES &&
              sizeof(Seal::signature) == crypto_sign_ed25519_BYTES);

SigningKey::SigningKey(const protocol::Key& server_secret) {
  const protocol::Key seed =
      protocol::hmac_sha256(server_secret, protocol::bytes_of("kirkwood replay signing key"));
  crypto_sign_ed25519_seed_keypair(public_key_.data(), secret_.data(), seed.data());
}

Seal SigningKey::sign(const protocol::Key& digest, Moment time) const {
  Seal seal{time};
  crypto_sign_ed25519_detached(seal.signature.data(), nullptr, digest.data(), digest.size(),
                               secret_.data());
  return seal;
}

const protocol::Key& DigestChain::add(ChunkKind kind, std::uint64_t position, Moment time,
                                      std::span<const std::uint8_t> frame) {
  if (kind == ChunkKind::Header) last_ = {};
  if (kind == ChunkKind::Keyframe) last_ = header_;
  const std::array<std::uint64_t, 3> facts = {
      static_cast<std::uint64_t>(kind), position,
      static_cast<std::uint64_t>(time.time_since_epoch().count())};
  std::array<std::uint8_t, sizeof last_ + sizeof facts> start{};
  std::memcpy(start.data(), last_.data(), sizeof last_);
  std::memcpy(&start[sizeof last_], facts.data(), sizeof facts);
  last_ = protocol::sha256(start, frame);
  if (kind == ChunkKind::Header) header_ = last_;
  return last_;
}

Moment moment_now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

Seal KeySigner::sign(ChunkKind kind, std::uint64_t position, std::span<const std::uint8_t> frame) {
  const Moment time = clock_();
  return key_.sign(chain_.add(kind, position, time, frame), time);
}

SignatureCheck::SignatureCheck(const Reader& reader) : signer_(reader.header().signer) {
  add(reader.stored_header());
}

// Only the last signature before each keyframe is checked, since it covers those before it.
void SignatureCheck::add(const StoredChunk& chunk) {
  if (!signer_ || (chunk.header.kind == ChunkKind::Keyframe && !signer())) return;
  const std::optional<Seal> seal = seal_at_end_of(chunk.bytes);
  if (!seal) return signer_.reset();
  last_ = *seal;
  chain_.add(chunk.header.kind, chunk.header.position, seal->time,
             std::span(chunk.bytes).first(chunk.bytes.size() - kSealBytes));
  is_checked_ = false;
}

std::optional<PublicKey> SignatureCheck::signer() {
  if (signer_ && !std::exchange(is_checked_, true) &&
      crypto_sign_ed25519_verify_detached(last_.signature.data(), chain_.last().data(),
                                          chain_.last().size(), signer_->data()) != 0)
    signer_.reset();
  return signer_;
}

std::optional<Moment> SignatureCheck::time() const {
  return signer_ ? std::optional(last_.time) : std::nullopt;
}

}  // namespace kirkwood::replays

#pragma once

// A server's signature on what it records. Each chunk is signed with Ed25519, over a digest of the
// header and of all chunks since the last keyframe. So a file that a crash cuts off is signed to
// its end, and any stretch can be checked without reading what lies before its keyframe.
// docs/replay-format.md gives the bytes.

#include <functional>

#include "protocol/secure/crypto.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {

/// Derived from the secret of a server's key, so it lasts as long as that.
class SigningKey {
 public:
  explicit SigningKey(const protocol::Key& server_secret);

  const PublicKey& public_key() const { return public_key_; }
  Seal sign(const protocol::Key& digest, Moment time) const;

 private:
  PublicKey public_key_{};
  std::array<std::uint8_t, 64> secret_{};
};

/// Gives each chunk of a file, in turn, the digest that its signature is of.
class DigestChain {
 public:
  const protocol::Key& add(ChunkKind kind, std::uint64_t position, Moment time,
                           std::span<const std::uint8_t> frame);
  const protocol::Key& last() const { return last_; }

 private:
  protocol::Key header_{};
  protocol::Key last_{};
};

Moment moment_now();

class KeySigner final : public ChunkSigner {
 public:
  explicit KeySigner(const SigningKey& key, std::function<Moment()> clock = moment_now)
      : key_(key), clock_(std::move(clock)) {}

  PublicKey public_key() const override { return key_.public_key(); }
  Seal sign(ChunkKind kind, std::uint64_t position, std::span<const std::uint8_t> frame) override;

 private:
  const SigningKey key_;
  const std::function<Moment()> clock_;
  DigestChain chain_;
};

/// Follows a reader from any keyframe on.
class SignatureCheck {
 public:
  explicit SignatureCheck(const Reader& reader);

  /// After each chunk that `Reader::next` has read, the end included.
  void note(const Reader& reader) { add(reader.stored_chunk()); }
  /// The key that has signed the header and all those chunks, if one has.
  std::optional<PublicKey> signer();
  /// When the last of them claims to have been written. None once the signature has failed.
  std::optional<Moment> time() const;

 private:
  void add(const StoredChunk& chunk);

  std::optional<PublicKey> signer_;
  DigestChain chain_;
  Seal last_;
  bool is_checked_ = true;
};

}  // namespace kirkwood::replays

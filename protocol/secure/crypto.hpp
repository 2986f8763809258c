#pragma once

// The few operations that the protocol needs from libsodium. None allocates.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/net/address.hpp"

namespace kirkwood::protocol {

/// A key, a secret or a SHA-256 digest.
using Key = std::array<std::uint8_t, 32>;
constexpr std::size_t kTagBytes = 16;

/// An X25519 key pair.
struct KeyPair {
  Key secret{};
  Key public_key{};

  static KeyPair from_secret(const Key& secret);
  static KeyPair generate();
};

Key random_key();
std::uint32_t random_u32();

/// None if the other side's key is one of the weak ones that give a fixed result.
std::optional<Key> diffie_hellman(const KeyPair& ours, const Key& theirs);
Key sha256(Bytes first, Bytes second = {});
Key hmac_sha256(const Key& key, Bytes first, Bytes second = {});
/// Takes the same time wherever they differ.
bool same_secret(Bytes a, Bytes b);

/// ChaCha20-Poly1305 with Noise's nonce layout. Writes `plain.size() + kTagBytes` bytes.
void encrypt(const Key& key, std::uint64_t nonce, Bytes associated, Bytes plain, std::uint8_t* out);
/// Writes `sealed.size() - kTagBytes` bytes, or returns false.
[[nodiscard]] bool decrypt(const Key& key, std::uint64_t nonce, Bytes associated, Bytes sealed,
                           std::uint8_t* out);

/// Keys are shown to people as 64 hexadecimal digits. Allocates.
std::string key_text(const Key& key);
std::optional<Key> parse_key(std::string_view text);

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace kirkwood::protocol

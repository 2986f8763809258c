#include "protocol/secure/crypto.hpp"

#include <sodium.h>

#include "sim/base/assert.hpp"

namespace kirkwood::protocol {
namespace {

/// Every key starts with one of the callers, so libsodium is ready before any other use.
void start_sodium() {
  static const bool started = sodium_init() >= 0;
  KIRKWOOD_ASSERT(started);
}

std::array<std::uint8_t, 12> nonce_bytes(std::uint64_t nonce) {
  std::array<std::uint8_t, 12> bytes{};
  for (int i = 0; i < 8; ++i) bytes[4 + i] = static_cast<std::uint8_t>(nonce >> (8 * i));
  return bytes;
}

}  // namespace

KeyPair KeyPair::from_secret(const Key& secret) {
  start_sodium();
  KeyPair pair{.secret = secret};
  crypto_scalarmult_base(pair.public_key.data(), secret.data());
  return pair;
}

KeyPair KeyPair::generate() {
  return from_secret(random_key());
}

Key random_key() {
  start_sodium();
  Key key{};
  randombytes_buf(key.data(), key.size());
  return key;
}

std::uint32_t random_u32() {
  start_sodium();
  return randombytes_random();
}

std::optional<Key> diffie_hellman(const KeyPair& ours, const Key& theirs) {
  Key shared{};
  if (crypto_scalarmult(shared.data(), ours.secret.data(), theirs.data()) != 0) return std::nullopt;
  return shared;
}

Key sha256(Bytes first, Bytes second) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  crypto_hash_sha256_update(&state, first.data(), first.size());
  crypto_hash_sha256_update(&state, second.data(), second.size());
  Key digest{};
  crypto_hash_sha256_final(&state, digest.data());
  return digest;
}

Key hmac_sha256(const Key& key, Bytes first, Bytes second) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, first.data(), first.size());
  crypto_auth_hmacsha256_update(&state, second.data(), second.size());
  Key digest{};
  crypto_auth_hmacsha256_final(&state, digest.data());
  return digest;
}

bool same_secret(Bytes a, Bytes b) {
  return !a.empty() && a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

void encrypt(const Key& key, std::uint64_t nonce, Bytes associated, Bytes plain,
             std::uint8_t* out) {
  crypto_aead_chacha20poly1305_ietf_encrypt(out, nullptr, plain.data(), plain.size(),
                                            associated.data(), associated.size(), nullptr,
                                            nonce_bytes(nonce).data(), key.data());
}

bool decrypt(const Key& key, std::uint64_t nonce, Bytes associated, Bytes sealed,
             std::uint8_t* out) {
  return sealed.size() >= kTagBytes &&
         crypto_aead_chacha20poly1305_ietf_decrypt(
             out, nullptr, nullptr, sealed.data(), sealed.size(), associated.data(),
             associated.size(), nonce_bytes(nonce).data(), key.data()) == 0;
}

std::string key_text(const Key& key) {
  std::array<char, 2 * sizeof(Key) + 1> digits{};
  return sodium_bin2hex(digits.data(), digits.size(), key.data(), key.size());
}

std::optional<Key> parse_key(std::string_view text) {
  Key key{};
  if (text.size() != 2 * key.size() ||
      sodium_hex2bin(key.data(), key.size(), text.data(), text.size(), nullptr, nullptr, nullptr) !=
          0) {
    return std::nullopt;
  }
  return key;
}

}  // namespace kirkwood::protocol

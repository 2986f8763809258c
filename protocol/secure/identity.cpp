#include "protocol/secure/identity.hpp"

#include <sodium.h>

#include <algorithm>

namespace kirkwood::protocol {

std::string PlayerId::text() const {
  std::array<char, 2 * sizeof(bytes) + 1> digits{};
  return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

std::optional<PlayerId> PlayerId::parse(std::string_view text) {
  PlayerId id;
  const bool valid = text.size() == 2 * id.bytes.size() &&
                     sodium_hex2bin(id.bytes.data(), id.bytes.size(), text.data(), text.size(),
                                    nullptr, nullptr, nullptr) == 0;
  return valid ? std::optional(id) : std::nullopt;
}

Key identity_for(const Key& secret, const Key& server_key) {
  return hmac_sha256(secret, bytes_of("kirkwood identity"), server_key);
}

PlayerId player_id_of(const Key& identity) {
  const Key digest = hmac_sha256(identity, bytes_of("kirkwood player id"));
  PlayerId id;
  std::copy_n(digest.begin(), id.bytes.size(), id.bytes.begin());
  return id;
}

}  // namespace kirkwood::protocol

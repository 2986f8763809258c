#include "protocol/secure/channel.hpp"

#include "sim/base/assert.hpp"

namespace kirkwood::protocol {

Bytes Sealer::seal(Bytes plain, DatagramBuffer& out) {
  KIRKWOOD_ASSERT(plain.size() <= kMaxPlainBytes);
  const SealedHeader header{.connection = connection_,
                            .counter = static_cast<std::uint32_t>(counter_)};
  std::memcpy(out.data(), &header, sizeof header);
  encrypt(key_, counter_++, to_bytes(header), plain, out.data() + sizeof header);
  return {out.data(), plain.size() + kSealedOverheadBytes};
}

std::optional<Opened> Opener::open(Bytes datagram, DatagramBuffer& out) {
  const std::optional<SealedHeader> header = read_layout<SealedHeader>(datagram);
  if (!header) return std::nullopt;
  const std::uint64_t counter = widen(header->counter, next_);
  const bool newest = static_cast<std::int64_t>(counter - next_) >= 0;
  const std::uint64_t age = newest ? 0 : next_ - 1 - counter;
  if (!newest && (age >= kWindow || seen_[age])) return std::nullopt;
  if (!decrypt(key_, counter, to_bytes(*header), datagram.subspan(sizeof *header), out.data())) {
    return std::nullopt;
  }
  if (newest) {
    seen_ <<= counter + 1 - next_;
    next_ = counter + 1;
  }
  seen_.set(age);
  return Opened{{out.data(), datagram.size() - kSealedOverheadBytes}, counter, newest};
}

Key password_proof(std::string_view password, const Key& handshake_hash) {
  return password_proof(password_digest(password), handshake_hash);
}

Key password_digest(std::string_view password) {
  return sha256(bytes_of(password));
}

Key password_proof(const Key& digest, const Key& handshake_hash) {
  return hmac_sha256(digest, handshake_hash);
}

}  // namespace kirkwood::protocol

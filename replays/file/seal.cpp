#include "replays/file/seal.hpp"

#include <algorithm>
#include <cstring>

namespace kirkwood::replays {
namespace {

/// A skippable frame's magic number and size (RFC 8878, 3.1.2).
constexpr std::array<std::uint8_t, 8> kSealStart = {0x5B,           0x2A, 0x4D, 0x18,
                                                    kSealBytes - 8, 0,    0,    0};
constexpr std::size_t kSignatureAt = 16;
constexpr std::int64_t kYear2200Ms = 7'258'118'400'000;

}  // namespace

void encode_seal(const Seal& seal, std::span<std::uint8_t, kSealBytes> out) {
  const std::int64_t time_ms = seal.time.time_since_epoch().count();
  std::copy(kSealStart.begin(), kSealStart.end(), out.begin());
  std::memcpy(&out[kSealStart.size()], &time_ms, sizeof time_ms);
  std::copy(seal.signature.begin(), seal.signature.end(), out.begin() + kSignatureAt);
}

std::optional<Seal> seal_at_end_of(std::span<const std::uint8_t> stored) {
  if (stored.size() < kSealBytes) return std::nullopt;
  const std::span<const std::uint8_t> bytes = stored.last(kSealBytes);
  std::int64_t time_ms = 0;
  std::memcpy(&time_ms, &bytes[kSealStart.size()], sizeof time_ms);
  if (!std::equal(kSealStart.begin(), kSealStart.end(), bytes.begin()) || time_ms < 0 ||
      time_ms > kYear2200Ms)
    return std::nullopt;
  Seal seal{Moment(std::chrono::milliseconds(time_ms))};
  std::copy(bytes.begin() + kSignatureAt, bytes.end(), seal.signature.begin());
  return seal;
}

}  // namespace kirkwood::replays

#pragma once

// How a chunk carries a signature: in a frame that zstd skips, after the frame of its payload. So a
// chunk and its signature are written in one piece, and a reader that ignores signatures needs no
// change. replays/provenance/signature.hpp makes and checks them.

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

#include "replays/file/framing.hpp"

namespace kirkwood::replays {

using PublicKey = std::array<std::uint8_t, 32>;
using Moment = std::chrono::sys_time<std::chrono::milliseconds>;

struct Seal {
  Moment time;  ///< When the server wrote the chunk.
  std::array<std::uint8_t, 64> signature{};
};

constexpr std::size_t kSealBytes = 80;

void encode_seal(const Seal& seal, std::span<std::uint8_t, kSealBytes> out);
/// The seal that a chunk's stored bytes end with, if they do, and its time is from 1970 to 2200.
std::optional<Seal> seal_at_end_of(std::span<const std::uint8_t> stored);

/// Signs the chunks of one file after another, in the order in which they are written.
class ChunkSigner {
 public:
  virtual ~ChunkSigner() = default;

  virtual PublicKey public_key() const = 0;
  /// `frame` is the compressed payload. Must not allocate.
  virtual Seal sign(ChunkKind kind, std::uint64_t position,
                    std::span<const std::uint8_t> frame) = 0;
};

}  // namespace kirkwood::replays

#pragma once

#include <memory>

#include "replays/file/payloads.hpp"

struct ZSTD_CCtx_s;

namespace kirkwood::replays {

/// Turns payloads into zstd frames. Only making it allocates. Its tables take a megabyte and carry
/// nothing from one frame to the next, so writers that never run at the same time can share one.
class Compressor {
 public:
  Compressor();

  static std::size_t most_frame_bytes(std::size_t payload_bytes);

  /// Returns the frame's size. The `room` must have `most_frame_bytes`.
  std::size_t compress(Bytes payload, std::span<std::uint8_t> room);

 private:
  std::size_t stream(Bytes payload, std::span<std::uint8_t> room);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

}  // namespace kirkwood::replays

#include "replays/file/compressor.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <stdexcept>

#include "sim/base/assert.hpp"

namespace kirkwood::replays {
namespace {

constexpr std::pair<ZSTD_cParameter, int> kCompression[] = {{ZSTD_c_compressionLevel, 3},
                                                            {ZSTD_c_windowLog, 17},
                                                            {ZSTD_c_hashLog, 15},
                                                            {ZSTD_c_chainLog, 15},
                                                            {ZSTD_c_minMatch, 4}};

constexpr std::size_t kContentSizeBytes = 4;

/// Some libraries refuse a frame that does not state its size, and a streamed one does not. This
/// adds the field (RFC 8878, 3.1.1.1) to a frame that starts kContentSizeBytes into `room`.
void insert_content_size(std::span<std::uint8_t> room, std::size_t size) {
  constexpr std::size_t kFieldAt = 6;  // after the magic number and the two descriptors
  constexpr std::size_t kDescriptorAt = 4;
  std::copy_n(room.begin() + kContentSizeBytes, kFieldAt, room.begin());
  KIRKWOOD_ASSERT(room[kDescriptorAt] == 0);  // no size, no dictionary, more than one segment
  room[kDescriptorAt] = 0x80;                 // a size of four bytes
  for (std::size_t i = 0; i < kContentSizeBytes; ++i) {
    room[kFieldAt + i] = static_cast<std::uint8_t>(size >> (8 * i));
  }
}

}  // namespace

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  for (const auto& [name, value] : kCompression)
    ZSTD_CCtx_setParameter(context_.get(), name, value);
  // It would otherwise allocate at its first use.
  std::array<std::uint8_t, ZSTD_COMPRESSBOUND(0)> room{};
  if (ZSTD_isError(stream({}, room)) != 0) throw std::bad_alloc();
}

std::size_t Compressor::most_frame_bytes(std::size_t payload_bytes) {
  return kContentSizeBytes + ZSTD_compressBound(payload_bytes);
}

std::size_t Compressor::compress(Bytes payload, std::span<std::uint8_t> room) {
  const std::size_t streamed = stream(payload, room.subspan(kContentSizeBytes));
  if (ZSTD_isError(streamed) != 0) throw std::runtime_error(ZSTD_getErrorName(streamed));
  insert_content_size(room, payload.size());
  return kContentSizeBytes + streamed;
}

/// The frame's size, or one of zstd's errors. Given a payload's size, zstd would resize its memory
/// to suit. Fed as a stream of unknown length, it needs the same amount every time.
std::size_t Compressor::stream(Bytes payload, std::span<std::uint8_t> room) {
  ZSTD_inBuffer in{payload.data(), payload.size(), 0};
  ZSTD_outBuffer out{room.data(), room.size(), 0};
  ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only);
  const std::size_t fed = ZSTD_compressStream2(context_.get(), &out, &in, ZSTD_e_continue);
  if (ZSTD_isError(fed) != 0) return fed;
  const std::size_t unwritten = ZSTD_compressStream2(context_.get(), &out, &in, ZSTD_e_end);
  if (ZSTD_isError(unwritten) != 0) return unwritten;
  KIRKWOOD_ASSERT(unwritten == 0);  // The room is zstd's own bound.
  return out.pos;
}

}  // namespace kirkwood::replays

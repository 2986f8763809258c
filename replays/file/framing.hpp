#pragma once

// The preamble and the chunk headers. No format version may change them: they are how an old
// release tells a newer file from a damaged one.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace kirkwood::replays {

constexpr std::size_t kPreambleBytes = 16;
constexpr std::size_t kChunkHeaderBytes = 32;
using PreambleBytes = std::array<std::uint8_t, kPreambleBytes>;
using ChunkHeaderBytes = std::array<std::uint8_t, kChunkHeaderBytes>;

enum class ChunkKind : std::uint32_t { Header = 1, Keyframe, Ticks, Index, Tail };

struct ChunkHeader {
  ChunkKind kind = ChunkKind::Header;
  std::uint32_t stored_bytes = 0;
  std::uint32_t raw_bytes = 0;
  /// The chunk's first tick; for the tail, which has no payload, the offset of the index.
  std::uint64_t position = 0;
  std::uint64_t payload_checksum = 0;
};

/// Where the next chunk starts.
constexpr std::uint64_t end_of_chunk(std::uint64_t offset, const ChunkHeader& chunk) {
  return offset + kChunkHeaderBytes + chunk.stored_bytes;
}

/// XXH3-64. For a keyframe's state, this is the state hash.
std::uint64_t checksum(std::span<const std::uint8_t> bytes);

PreambleBytes encode_preamble(std::uint32_t format_version);
bool has_magic(const PreambleBytes& bytes);
/// The format version, unless the checksum fails.
std::optional<std::uint32_t> decode_preamble(const PreambleBytes& bytes);

ChunkHeaderBytes encode_chunk_header(const ChunkHeader& header);
/// Empty if the checksum fails.
std::optional<ChunkHeader> decode_chunk_header(const ChunkHeaderBytes& bytes);

}  // namespace kirkwood::replays

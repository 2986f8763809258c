#include "replays/file/framing.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace kirkwood::replays {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Fields are copied straight from memory.");

// As in PNG, these bytes show up a transfer that strips the eighth bit or rewrites line ends.
constexpr std::array<std::uint8_t, 8> kMagic = {0x89, 'K', 'W', 'R', '\r', '\n', 0x1A, '\n'};

template <class T>
void put(std::span<std::uint8_t> bytes, std::size_t offset, T value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
}

template <class T>
T get(std::span<const std::uint8_t> bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

/// What a block's last four bytes must be: a checksum of those before them.
std::uint32_t trailer_for(std::span<const std::uint8_t> block) {
  return static_cast<std::uint32_t>(checksum(block.first(block.size() - 4)));
}

void write_trailer(std::span<std::uint8_t> block) {
  put(block, block.size() - 4, trailer_for(block));
}

bool has_valid_trailer(std::span<const std::uint8_t> block) {
  return get<std::uint32_t>(block, block.size() - 4) == trailer_for(block);
}

}  // namespace

std::uint64_t checksum(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

PreambleBytes encode_preamble(std::uint32_t format_version) {
  PreambleBytes bytes{};
  put(bytes, 0, kMagic);
  put(bytes, 8, format_version);
  write_trailer(bytes);
  return bytes;
}

bool has_magic(const PreambleBytes& bytes) {
  return std::equal(kMagic.begin(), kMagic.end(), bytes.begin());
}

std::optional<std::uint32_t> decode_preamble(const PreambleBytes& bytes) {
  if (!has_valid_trailer(bytes)) return std::nullopt;
  return get<std::uint32_t>(bytes, 8);
}

ChunkHeaderBytes encode_chunk_header(const ChunkHeader& header) {
  ChunkHeaderBytes bytes{};
  put(bytes, 0, header.kind);
  put(bytes, 4, header.stored_bytes);
  put(bytes, 8, header.raw_bytes);
  put(bytes, 12, header.position);
  put(bytes, 20, header.payload_checksum);
  write_trailer(bytes);
  return bytes;
}

std::optional<ChunkHeader> decode_chunk_header(const ChunkHeaderBytes& bytes) {
  if (!has_valid_trailer(bytes)) return std::nullopt;
  return ChunkHeader{.kind = get<ChunkKind>(bytes, 0),
                     .stored_bytes = get<std::uint32_t>(bytes, 4),
                     .raw_bytes = get<std::uint32_t>(bytes, 8),
                     .position = get<std::uint64_t>(bytes, 12),
                     .payload_checksum = get<std::uint64_t>(bytes, 20)};
}

}  // namespace kirkwood::replays

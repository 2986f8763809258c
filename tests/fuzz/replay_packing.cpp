#include "tests/fuzz/replay_packing.hpp"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "replays/file/chunk_source.hpp"
#include "replays/file/payloads.hpp"

namespace kirkwood::tests {
namespace {

using replays::Bytes;
using replays::ChunkKind;
using Buffer = std::vector<std::uint8_t>;

constexpr std::array<std::uint8_t, 4> kMarker = {0xF5, 'C', 'H', 'K'};
constexpr std::size_t kPrefixBytes = 10;
constexpr std::size_t kMaxChunks = 32;

// A chunk's flags.
constexpr std::uint8_t kMendOffsets = 1;  ///< An index or tail points to the chunks as packed.
constexpr std::uint8_t kOwnFrame = 2;     ///< The payload is stored as it is, for zstd to refuse.

void append(Buffer& buffer, Bytes bytes) {
  buffer.insert(buffer.end(), bytes.begin(), bytes.end());
}

Buffer compress(Bytes payload) {
  Buffer frame(ZSTD_compressBound(payload.size()));
  frame.resize(ZSTD_compress(frame.data(), frame.size(), payload.data(), payload.size(), 1));
  return frame;
}

class Packing {
 public:
  Packing() { append(file, replays::encode_preamble(replays::kFormatVersion)); }

  void add(Bytes chunk) {
    replays::ChunkHeader header{.kind = static_cast<ChunkKind>(chunk[0])};
    const std::uint8_t flags = chunk[1];
    std::memcpy(&header.position, &chunk[2], sizeof header.position);
    Bytes payload = chunk.subspan(kPrefixBytes);

    if (header.kind == ChunkKind::Keyframe) keyframes_.push_back({header.position, file.size()});
    if (header.kind == ChunkKind::Index) index_offset_ = file.size();
    if ((flags & kMendOffsets) != 0) {
      if (header.kind == ChunkKind::Tail) header.position = index_offset_;
      if (header.kind == ChunkKind::Index) {
        payload = replays::encode_index(builder_, keyframes_, replays::Ending::Finished);
      }
    }
    const bool as_it_is = (flags & kOwnFrame) != 0 || header.kind == ChunkKind::Tail;
    const Buffer stored = as_it_is ? Buffer(payload.begin(), payload.end()) : compress(payload);
    header.stored_bytes = static_cast<std::uint32_t>(stored.size());
    // The other flags make the claimed size wrong, by up to 2 GiB.
    header.raw_bytes = static_cast<std::uint32_t>(payload.size()) + (1U << (flags >> 3)) - 1;
    header.payload_checksum = replays::checksum(stored);
    append(file, replays::encode_chunk_header(header));
    append(file, stored);
  }

  Buffer file;

 private:
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<replays::KeyframePlace> keyframes_;
  std::uint64_t index_offset_ = 0;
};

}  // namespace

Buffer unpack_replay(const std::filesystem::path& path) {
  auto source = replays::ChunkSource::open(path);
  Buffer unpacked;
  for (std::uint64_t offset = replays::kPreambleBytes; offset < source->size_bytes();) {
    const replays::ChunkHeader header = *source->header_at(offset);
    unpacked.push_back(static_cast<std::uint8_t>(header.kind));
    unpacked.push_back(kMendOffsets);
    append(unpacked, std::bit_cast<std::array<std::uint8_t, 8>>(header.position));
    if (header.kind != ChunkKind::Tail) {
      append(unpacked, *source->payload_at(offset, header, header.raw_bytes + header.stored_bytes));
    }
    append(unpacked, kMarker);
    offset += replays::kChunkHeaderBytes + header.stored_bytes;
  }
  return unpacked;
}

Buffer pack_replay(Bytes unpacked) {
  Packing packing;
  for (std::size_t count = 0; count < kMaxChunks && !unpacked.empty(); ++count) {
    const Bytes chunk(unpacked.begin(), std::search(unpacked.begin(), unpacked.end(),
                                                    kMarker.begin(), kMarker.end()));
    if (chunk.size() >= kPrefixBytes) packing.add(chunk);
    unpacked = unpacked.subspan(std::min(unpacked.size(), chunk.size() + kMarker.size()));
  }
  return packing.file;
}

}  // namespace kirkwood::tests

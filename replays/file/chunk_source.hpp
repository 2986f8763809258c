#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "replays/file/byte_source.hpp"
#include "replays/file/contents.hpp"
#include "replays/file/fault.hpp"
#include "replays/file/framing.hpp"
#include "sim/base/result.hpp"

struct ZSTD_DCtx_s;

namespace kirkwood::replays {

/// A chunk as the file holds it, which is what a signature covers.
struct StoredChunk {
  ChunkHeader header;
  std::vector<std::uint8_t> bytes;
};

/// Reads the chunks of a file, as far as it went when it was opened. No length is trusted before
/// its checksum, and nothing is allocated for one before it is checked against its limit.
class ChunkSource {
 public:
  /// Checks the preamble.
  static sim::Result<ChunkSource, Fault> open(std::unique_ptr<ByteSource> bytes);
  static sim::Result<ChunkSource, Fault> open(const std::filesystem::path& path);

  std::uint64_t size_bytes() const { return size_bytes_; }
  sim::Result<ChunkHeader, Fault> header_at(std::uint64_t offset);
  /// The decompressed payload of the chunk at `offset`, valid until the next call.
  sim::Result<std::span<const std::uint8_t>, Fault> payload_at(std::uint64_t offset,
                                                               const ChunkHeader& header,
                                                               std::size_t max_raw_bytes);

  /// Checks that payload as stored, without decompressing it.
  std::optional<Fault> check_payload_at(std::uint64_t offset, const ChunkHeader& header,
                                        std::size_t max_raw_bytes);

  /// The last whose payload was read or checked.
  const StoredChunk& last_chunk() const { return stored_; }

  struct Opening {
    std::span<const std::uint8_t> payload;  ///< The header's, as from `payload_at`.
    KeyframePlace first_keyframe;
  };
  /// A file that ends within its header counts as damaged.
  sim::Result<Opening, Fault> read_header();
  /// The index that the file's tail points to, if it has both.
  std::optional<Index> read_closing_index();

 private:
  struct FreeContext {
    void operator()(ZSTD_DCtx_s* context) const;
  };

  ChunkSource() = default;
  std::optional<Fault> check_preamble();
  std::optional<Fault> check_present(std::uint64_t offset, std::uint64_t bytes) const;
  std::optional<Fault> read(std::uint64_t offset, std::span<std::uint8_t> out);

  std::unique_ptr<ByteSource> bytes_;
  std::uint64_t size_bytes_ = 0;
  std::unique_ptr<ZSTD_DCtx_s, FreeContext> context_;
  StoredChunk stored_;
  std::vector<std::uint8_t> raw_;
};

}  // namespace kirkwood::replays

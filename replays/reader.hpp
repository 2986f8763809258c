#pragma once

// A replay is a header, then keyframes (whole states) and batches of ticks (inputs and hashes),
// then an index. The reader walks those chunks in order, or jumps to a keyframe by the index.
// docs/replay-format.md gives the bytes.

#include "replays/file/chunk_source.hpp"
#include "replays/file/contents.hpp"

namespace kirkwood::replays {

/// Reads a replay a chunk at a time, and checks all that can be checked without simulating. Any
/// file is safe to open. Memory use follows the largest chunk that is read, and not the size of
/// world that the header claims.
class Reader {
 public:
  /// Reads the header. A file that ends within it counts as damaged.
  static sim::Result<Reader, Fault> open(std::unique_ptr<ByteSource> bytes);
  static sim::Result<Reader, Fault> open(const std::filesystem::path& path);

  const Header& header() const { return header_; }
  std::uint64_t size_bytes() const { return source_.size_bytes(); }

  enum class Item : std::uint8_t { Keyframe, Ticks, End };
  /// Reads the next chunk. The first is a keyframe, ticks follow without gaps, and End comes only
  /// in a complete file. After End or a fault, only `seek` makes it go on.
  sim::Result<Item, Fault> next();

  // What `next` last read, valid until the reader is next used.
  const Keyframe& keyframe() const { return keyframe_; }
  const TickBatch& ticks() const { return ticks_; }
  std::uint64_t chunk_offset() const { return chunk_offset_; }
  const StoredChunk& stored_chunk() const { return source_.last_chunk(); }
  const StoredChunk& stored_header() const { return stored_header_; }

  /// What has been read since the start or the last `seek`.
  const Index& seen() const { return seen_; }

  /// The closing index, or else one rebuilt by scanning up to the first fault. Rewinds the reader.
  Index index();
  /// Makes that keyframe the next chunk.
  void seek(const KeyframePlace& place);

 private:
  Reader(ChunkSource source, Header header, const KeyframePlace& start);

  enum class States : std::uint8_t { Decompress, Skip };

  sim::Result<Item, Fault> read_chunk(States states);
  std::optional<Fault> read_keyframe(const ChunkHeader& chunk, States states);
  std::optional<Fault> read_ticks(const ChunkHeader& chunk);
  std::optional<Fault> read_end(const ChunkHeader& chunk);

  ChunkSource source_;
  StoredChunk stored_header_;
  Header header_;
  KeyframePlace start_;
  std::size_t max_keyframe_bytes_ = 0;  ///< Worked out at the first keyframe.

  std::uint64_t chunk_offset_ = 0;
  std::uint64_t next_offset_ = 0;
  bool after_fatal_tick_ = false;
  Index seen_;
  Keyframe keyframe_;
  TickBatch ticks_;
};

}  // namespace kirkwood::replays

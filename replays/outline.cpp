#include "replays/outline.hpp"

#include <array>

#include "replays/file/file_lock.hpp"
#include "replays/file/payloads.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {
namespace {

struct PlacedChunk {
  std::uint64_t offset = 0;
  ChunkHeader header;
};

/// The chunk at `offset`, if it is of that kind and all there.
std::optional<PlacedChunk> whole_chunk(ChunkSource& source, std::uint64_t offset,
                                       std::optional<ChunkKind> kind = std::nullopt) {
  const auto header = source.header_at(offset);
  if (!header || header->kind != kind.value_or(header->kind) ||
      end_of_chunk(offset, *header) > source.size_bytes()) {
    return std::nullopt;
  }
  return PlacedChunk{offset, *header};
}

std::uint64_t after(const PlacedChunk& chunk) {
  return end_of_chunk(chunk.offset, chunk.header);
}

/// Skips from chunk to chunk, and reads only the last that holds a hash.
std::optional<PreviousPart> last_hashed_tick(ChunkSource& source, std::uint64_t from) {
  // The very last may hold only the step of a crash, or be torn by a power cut.
  std::array<std::optional<PlacedChunk>, 2> latest;
  for (auto chunk = whole_chunk(source, from); chunk; chunk = whole_chunk(source, after(*chunk))) {
    if (chunk->header.kind == ChunkKind::Ticks) latest = {chunk, latest[0]};
  }
  for (const std::optional<PlacedChunk>& chunk : latest) {
    if (!chunk) break;
    const auto payload = source.payload_at(chunk->offset, chunk->header, kMaxTicksBytes);
    if (const auto end =
            payload ? decode_last_hash(*payload, chunk->header.position) : std::nullopt) {
      return end;
    }
  }
  return std::nullopt;
}

/// For a file without ticks.
std::optional<PreviousPart> first_state(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader || !reader->next()) return std::nullopt;
  return PreviousPart{.tick = reader->keyframe().tick, .hash = checksum(reader->keyframe().state)};
}

}  // namespace

sim::Result<Outline, Fault> read_outline(const std::filesystem::path& path) {
  sim::Result<ChunkSource, Fault> source = ChunkSource::open(path);
  if (!source) return source.error();
  const sim::Result<ChunkSource::Opening, Fault> header = source->read_header();
  if (!header) return header.error();
  sim::Result<Label, Fault> label = decode_label(header->payload);
  if (!label) return label.error();

  Outline outline{.label = std::move(*label), .first_tick = header->first_keyframe.tick};
  const auto keyframe = whole_chunk(*source, header->first_keyframe.offset, ChunkKind::Keyframe);
  if (!keyframe) return outline;
  outline.has_state = true;
  if (const auto ticks = whole_chunk(*source, after(*keyframe), ChunkKind::Ticks)) {
    outline.opening = ticks->header.payload_checksum;
  }

  std::uint64_t search_from = keyframe->offset;
  if (const std::optional<Index> index = source->read_closing_index()) {
    outline.ending = index->ending;
    if (index->ending == Ending::Finished || index->ending == Ending::Offline) return outline;
    const std::vector<KeyframePlace>& keyframes = index->keyframes;
    if (keyframes.size() > 1) search_from = keyframes[keyframes.size() - 2].offset;
  } else if (lock_state(path).kind == LockState::Kind::Writer) {
    return outline;
  }
  outline.end = last_hashed_tick(*source, search_from);
  if (!outline.end) outline.end = first_state(path);
  if (outline.end) {
    outline.end = as_previous_part(outline.label.previous, outline.end->tick, outline.end->hash);
  }
  return outline;
}

}  // namespace kirkwood::replays

#include "replays/reader.hpp"

#include <algorithm>

#include "replays/file/payloads.hpp"
#include "replays/file/state_size.hpp"

namespace kirkwood::replays {

sim::Result<Reader, Fault> Reader::open(const std::filesystem::path& path) {
  sim::Result<std::unique_ptr<ByteSource>, Fault> file = file_source(path);
  if (!file) return file.error();
  return open(std::move(*file));
}

sim::Result<Reader, Fault> Reader::open(std::unique_ptr<ByteSource> bytes) {
  sim::Result<ChunkSource, Fault> source = ChunkSource::open(std::move(bytes));
  if (!source) return source.error();
  const sim::Result<ChunkSource::Opening, Fault> opening = source->read_header();
  if (!opening) return opening.error();
  sim::Result<Header, Fault> header = decode_header(opening->payload);
  if (!header) return header.error();
  // Release 1.1 did not mark a scenario's replay, but began it at tick 1, after the placing.
  if (!header->rules.has(sim::Feature::Identities) && opening->first_keyframe.tick == 1 &&
      !header->previous)
    header->is_altered = true;
  return Reader(std::move(*source), std::move(*header), opening->first_keyframe);
}

Reader::Reader(ChunkSource source, Header header, const KeyframePlace& start)
    : source_(std::move(source)),
      stored_header_(source_.last_chunk()),
      header_(std::move(header)),
      start_(start),
      ticks_(header_.rules.seats) {
  seek(start_);
}

void Reader::seek(const KeyframePlace& place) {
  next_offset_ = place.offset;
  after_fatal_tick_ = false;
  seen_ = {.last_tick = place.tick};
}

sim::Result<Reader::Item, Fault> Reader::next() {
  return read_chunk(States::Decompress);
}

sim::Result<Reader::Item, Fault> Reader::read_chunk(States states) {
  chunk_offset_ = next_offset_;
  const auto chunk = source_.header_at(chunk_offset_);
  if (!chunk) return chunk.error();
  if (after_fatal_tick_) return damage_at(chunk_offset_, "a chunk follows a tick with no hash");

  const bool at_keyframe =
      !seen_.keyframes.empty() && seen_.keyframes.back().tick == seen_.last_tick;
  const bool at_last_tick = chunk->position == seen_.last_tick;
  Item item = Item::End;
  std::optional<Fault> fault;
  if (chunk->kind == ChunkKind::Keyframe && at_last_tick && !at_keyframe) {
    item = Item::Keyframe;
    fault = read_keyframe(*chunk, states);
  } else if (chunk->kind == ChunkKind::Ticks && chunk->position == seen_.last_tick + 1 &&
             !seen_.keyframes.empty()) {
    item = Item::Ticks;
    fault = read_ticks(*chunk);
  } else if (chunk->kind == ChunkKind::Index && at_last_tick && at_keyframe) {
    fault = read_end(*chunk);
  } else {
    fault = damage_at(chunk_offset_, "a chunk is out of place");
  }
  if (fault) return *fault;
  if (item != Item::End) next_offset_ = end_of_chunk(chunk_offset_, *chunk);
  return item;
}

std::optional<Fault> Reader::read_keyframe(const ChunkHeader& chunk, States states) {
  if (seen_.keyframes.size() == kMaxKeyframes) {
    return damage_at(chunk_offset_, "the file has too many keyframes");
  }
  if (max_keyframe_bytes_ == 0) {
    max_keyframe_bytes_ = max_state_bytes_under(header_.rules) + kPayloadSlackBytes;
  }
  if (states == States::Skip) {
    if (auto fault = source_.check_payload_at(chunk_offset_, chunk, max_keyframe_bytes_)) {
      return fault;
    }
  } else {
    const auto payload = source_.payload_at(chunk_offset_, chunk, max_keyframe_bytes_);
    if (!payload) return payload.error();
    const std::optional<Bytes> state = decode_keyframe(*payload);
    if (!state) return damage_at(chunk_offset_, "a keyframe is malformed");
    keyframe_ = {.tick = chunk.position, .state = *state};
  }
  seen_.keyframes.push_back({chunk.position, chunk_offset_});
  return std::nullopt;
}

std::optional<Fault> Reader::read_ticks(const ChunkHeader& chunk) {
  const auto payload = source_.payload_at(chunk_offset_, chunk, kMaxTicksBytes);
  if (!payload) return payload.error();
  if (!decode_ticks(*payload, chunk.position, ticks_)) {
    return damage_at(chunk_offset_, "a chunk of ticks is malformed");
  }
  seen_.last_tick += ticks_.hashes.size();
  after_fatal_tick_ = ticks_.hashes.size() < ticks_.size();
  return std::nullopt;
}

std::optional<Fault> Reader::read_end(const ChunkHeader& chunk) {
  const auto payload = source_.payload_at(chunk_offset_, chunk, kMaxIndexBytes);
  if (!payload) return payload.error();
  const std::optional<Index> index = decode_index(*payload);
  if (!index) return damage_at(chunk_offset_, "the index is malformed");
  // After a seek, only the last of its keyframes have been seen.
  const auto [seen, listed] = std::mismatch(seen_.keyframes.rbegin(), seen_.keyframes.rend(),
                                            index->keyframes.rbegin(), index->keyframes.rend());
  if (seen != seen_.keyframes.rend() || index->keyframes.front() != start_) {
    return damage_at(chunk_offset_, "the index does not match the keyframes");
  }

  const std::uint64_t tail_offset = end_of_chunk(chunk_offset_, chunk);
  const auto tail = source_.header_at(tail_offset);
  if (!tail) return tail.error();
  if (tail->kind != ChunkKind::Tail || tail->position != chunk_offset_) {
    return damage_at(tail_offset, "the tail does not point to the index");
  }
  if (size_bytes() != tail_offset + kChunkHeaderBytes) {
    return damage_at(tail_offset + kChunkHeaderBytes, "bytes follow the end of the replay");
  }
  seen_.ending = index->ending;
  return std::nullopt;
}

Index Reader::index() {
  std::optional<Index> index = source_.read_closing_index();
  if (!index) {
    seek(start_);
    while (true) {
      const auto item = read_chunk(States::Skip);
      if (!item || *item == Item::End) break;
    }
    index = seen_;
  }
  seek(start_);
  return *index;
}

}  // namespace kirkwood::replays

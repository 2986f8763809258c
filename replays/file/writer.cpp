#include "replays/file/writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <new>
#include <stdexcept>

#include "replays/file/payloads.hpp"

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

/// Turns payloads into chunks, in memory that is allocated once.
class Writer::Packer {
 public:
  Packer(std::size_t max_payload_bytes, ChunkSigner* signer)
      : builder(max_payload_bytes), signer_(signer), context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    for (const auto& [name, value] : kCompression) {
      ZSTD_CCtx_setParameter(context_.get(), name, value);
    }
    make_room(max_payload_bytes);
    // Each would otherwise allocate at its first use.
    builder.PushElement<std::uint8_t>(0);
    if (ZSTD_isError(compress({}, chunk_)) != 0) throw std::bad_alloc();
  }

  void make_room(std::size_t payload_bytes) {
    chunk_.resize(std::max(chunk_.size(), kChunkHeaderBytes + kContentSizeBytes +
                                              ZSTD_compressBound(payload_bytes) + kSealBytes));
  }

  /// Valid until the next call.
  Bytes pack(ChunkKind kind, std::uint64_t position, Bytes payload) {
    const auto room = std::span(chunk_).subspan(kChunkHeaderBytes);
    const std::size_t streamed = compress(payload, room.subspan(kContentSizeBytes));
    if (ZSTD_isError(streamed) != 0) throw std::runtime_error(ZSTD_getErrorName(streamed));
    insert_content_size(room, payload.size());
    std::size_t size = kContentSizeBytes + streamed;
    if (signer_ != nullptr) {
      encode_seal(signer_->sign(kind, position, room.first(size)),
                  room.subspan(size).first<kSealBytes>());
      size += kSealBytes;
    }
    const ChunkHeaderBytes header =
        encode_chunk_header({.kind = kind,
                             .stored_bytes = static_cast<std::uint32_t>(size),
                             .raw_bytes = static_cast<std::uint32_t>(payload.size()),
                             .position = position,
                             .payload_checksum = checksum(room.first(size))});
    std::copy(header.begin(), header.end(), chunk_.begin());
    return {chunk_.data(), kChunkHeaderBytes + size};
  }

  flatbuffers::FlatBufferBuilder builder;

 private:
  /// The frame's size, or one of zstd's errors. Given a payload's size, zstd would resize its
  /// memory to suit. Fed as a stream of unknown length, it needs the same amount every time.
  std::size_t compress(Bytes payload, std::span<std::uint8_t> room) {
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

  ChunkSigner* signer_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_;
  std::vector<std::uint8_t> chunk_;
};

Writer::Writer(std::size_t max_state_bytes, ChunkSigner* signer)
    : packer_(std::make_unique<Packer>(
          std::max({max_state_bytes + kPayloadSlackBytes, kMaxTicksBytes, kMaxIndexBytes}),
          signer)) {
  keyframes_.reserve(kMaxKeyframes);
}

Writer::~Writer() = default;

std::error_code Writer::start(ByteSink& sink, const Header& header, const Keyframe& first) {
  sink_ = &sink;
  const Bytes payload = encode_header(packer_->builder, header);
  packer_->make_room(payload.size());

  keyframes_.clear();

  std::error_code error = sink_->append(encode_preamble(kFormatVersion));
  if (!error) error = sink_->append(packer_->pack(ChunkKind::Header, first.tick, payload));
  if (!error) error = append_keyframe(first);
  if (!error) error = sink_->publish();
  if (!error) end_ = as_previous_part(header.previous, first.tick, checksum(first.state));
  return error;
}

std::error_code Writer::write(const TickBatch& batch) {
  KIRKWOOD_ASSERT(!batch.empty() && batch.first_tick == end_.tick + 1);
  const Bytes payload = encode_ticks(packer_->builder, batch);
  const std::error_code error =
      sink_->append(packer_->pack(ChunkKind::Ticks, batch.first_tick, payload));
  if (!error && !batch.hashes.empty()) {
    end_.tick += batch.hashes.size();
    end_.hash = batch.hashes.back();
  }
  return error;
}

std::error_code Writer::write(const Keyframe& keyframe) {
  if (!keyframes_.empty() && keyframes_.back().tick == keyframe.tick) return {};
  KIRKWOOD_ASSERT(keyframe.tick == end_.tick && keyframes_.size() < kMaxKeyframes);
  return append_keyframe(keyframe);
}

std::error_code Writer::close(Ending ending) {
  KIRKWOOD_ASSERT(keyframes_.back().tick == end_.tick);
  const ChunkHeader tail{.kind = ChunkKind::Tail, .position = sink_->size_bytes()};
  const Bytes payload = encode_index(packer_->builder, keyframes_, ending);
  std::error_code error = sink_->append(packer_->pack(ChunkKind::Index, end_.tick, payload));
  if (!error) error = sink_->append(encode_chunk_header(tail));
  if (!error) error = sink_->finish();
  return error;
}

std::error_code Writer::append_keyframe(const Keyframe& keyframe) {
  keyframes_.push_back({keyframe.tick, sink_->size_bytes()});
  const Bytes payload = encode_keyframe(packer_->builder, keyframe.state);
  return sink_->append(packer_->pack(ChunkKind::Keyframe, keyframe.tick, payload));
}

}  // namespace kirkwood::replays

#include "replays/file/writer.hpp"

#include <algorithm>

#include "replays/file/payloads.hpp"

namespace kirkwood::replays {

/// Turns payloads into chunks, in memory that is allocated once.
class Writer::Packer {
 public:
  Packer(std::size_t max_payload_bytes, ChunkSigner* signer, std::shared_ptr<Compressor> compressor)
      : builder(max_payload_bytes),
        signer_(signer),
        compressor_(compressor ? std::move(compressor) : std::make_shared<Compressor>()) {
    make_room(max_payload_bytes);
    builder.PushElement<std::uint8_t>(0);  // It would otherwise allocate at its first use.
  }

  void make_room(std::size_t payload_bytes) {
    chunk_.resize(
        std::max(chunk_.size(),
                 kChunkHeaderBytes + Compressor::most_frame_bytes(payload_bytes) + kSealBytes));
  }

  /// Valid until the next call.
  Bytes pack(ChunkKind kind, std::uint64_t position, Bytes payload) {
    const auto room = std::span(chunk_).subspan(kChunkHeaderBytes);
    std::size_t size = compressor_->compress(payload, room);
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
  ChunkSigner* signer_;
  std::shared_ptr<Compressor> compressor_;
  std::vector<std::uint8_t> chunk_;
};

Writer::Writer(std::size_t max_state_bytes, ChunkSigner* signer,
               std::shared_ptr<Compressor> compressor)
    : packer_(std::make_unique<Packer>(
          std::max({max_state_bytes + kPayloadSlackBytes, kMaxTicksBytes, kMaxIndexBytes}), signer,
          std::move(compressor))) {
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

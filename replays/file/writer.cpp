#include "replays/file/writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#define ZSTD_STATIC_LINKING_ONLY  // for a context in our own memory; an ordinary one resizes itself
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "replays/file/payloads.hpp"

namespace kirkwood::replays {
namespace {

constexpr int kCompressionLevel = 3;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

}  // namespace

/// Turns payloads into chunks, in memory that is allocated once.
class Writer::Packer {
 public:
  explicit Packer(std::size_t max_payload_bytes)
      : builder(max_payload_bytes),
        workspace_(ZSTD_estimateCCtxSize(kCompressionLevel)),
        context_(ZSTD_initStaticCCtx(workspace_.data(), workspace_.size())) {
    KIRKWOOD_ASSERT(context_ != nullptr);
    builder.PushElement<std::uint8_t>(0);  // It would otherwise allocate at its first use.
    make_room(max_payload_bytes);
  }

  void make_room(std::size_t payload_bytes) {
    chunk_.resize(std::max(chunk_.size(), kChunkHeaderBytes + ZSTD_compressBound(payload_bytes)));
  }

  /// Valid until the next call.
  Bytes pack(ChunkKind kind, std::uint64_t position, Bytes payload) {
    const auto room = std::span(chunk_).subspan(kChunkHeaderBytes);
    const std::size_t size = ZSTD_compressCCtx(context_, room.data(), room.size(), payload.data(),
                                               payload.size(), kCompressionLevel);
    KIRKWOOD_ASSERT(ZSTD_isError(size) == 0);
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
  std::vector<std::uint8_t> workspace_;
  ZSTD_CCtx* context_;
  std::vector<std::uint8_t> chunk_;
};

Writer::Writer(std::size_t max_state_bytes)
    : packer_(std::make_unique<Packer>(
          std::max({max_state_bytes + kPayloadSlackBytes, kMaxTicksBytes, kMaxIndexBytes}))) {
  keyframes_.reserve(kMaxKeyframes);
}

Writer::~Writer() {
  abandon();
}

std::error_code Writer::create(const std::filesystem::path& path, const Header& header,
                               const Keyframe& first) {
  KIRKWOOD_ASSERT(!is_open());
  const Bytes payload = encode_header(packer_->builder, header);
  packer_->make_room(payload.size());

  descriptor_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (!is_open()) return last_error();
  size_bytes_ = 0;
  keyframes_.clear();
  end_ = {.part = header.part(), .tick = first.tick, .hash = checksum(first.state)};

  std::error_code error = append(encode_preamble(kFormatVersion));
  if (!error) error = append(packer_->pack(ChunkKind::Header, first.tick, payload));
  if (!error) error = write(first);
  if (error) ::unlink(path.c_str());
  return error;
}

std::error_code Writer::write(const TickBatch& batch) {
  KIRKWOOD_ASSERT(!batch.empty() && batch.first_tick == end_.tick + 1);
  const Bytes payload = encode_ticks(packer_->builder, batch);
  const std::error_code error = append(packer_->pack(ChunkKind::Ticks, batch.first_tick, payload));
  if (!error && !batch.hashes.empty()) {
    end_.tick += batch.hashes.size();
    end_.hash = batch.hashes.back();
  }
  return error;
}

std::error_code Writer::write(const Keyframe& keyframe) {
  if (!keyframes_.empty() && keyframes_.back().tick == keyframe.tick) return {};
  KIRKWOOD_ASSERT(keyframe.tick == end_.tick && keyframes_.size() < kMaxKeyframes);
  keyframes_.push_back({keyframe.tick, size_bytes_});
  const Bytes payload = encode_keyframe(packer_->builder, keyframe.state);
  return append(packer_->pack(ChunkKind::Keyframe, keyframe.tick, payload));
}

std::error_code Writer::close(Ending ending) {
  KIRKWOOD_ASSERT(keyframes_.back().tick == end_.tick);
  const ChunkHeader tail{.kind = ChunkKind::Tail, .position = size_bytes_};
  const Bytes payload = encode_index(packer_->builder, keyframes_, ending);
  std::error_code error = append(packer_->pack(ChunkKind::Index, end_.tick, payload));
  if (!error) error = append(encode_chunk_header(tail));
  if (!error) error = sync();
  abandon();
  return error;
}

void Writer::abandon() {
  if (is_open()) ::close(std::exchange(descriptor_, -1));
}

std::error_code Writer::append(Bytes bytes) {
  KIRKWOOD_ASSERT(is_open());
  for (Bytes rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) {
      const std::error_code error =
          written < 0 ? last_error() : std::make_error_code(std::errc::io_error);
      // Should this fail too, readers stop at the last whole chunk anyway.
      [[maybe_unused]] const int result = ::ftruncate(descriptor_, static_cast<off_t>(size_bytes_));
      abandon();
      return error;
    }
    rest = rest.subspan(static_cast<std::size_t>(written));
  }
  size_bytes_ += bytes.size();
  return {};
}

std::error_code Writer::sync() {
  // Some file systems report a full disk only here, and some cannot sync at all.
  return ::fsync(descriptor_) == 0 || errno == EINVAL ? std::error_code() : last_error();
}

}  // namespace kirkwood::replays

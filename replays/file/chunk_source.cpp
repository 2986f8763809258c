#include "replays/file/chunk_source.hpp"

#include <zstd.h>

#include <algorithm>
#include <new>

#include "replays/file/lookalikes.hpp"
#include "replays/file/payloads.hpp"
#include "replays/version/version.hpp"

namespace kirkwood::replays {

void ChunkSource::FreeContext::operator()(ZSTD_DCtx* context) const {
  ZSTD_freeDCtx(context);
}

sim::Result<ChunkSource, Fault> ChunkSource::open(const std::filesystem::path& path) {
  sim::Result<std::unique_ptr<ByteSource>, Fault> file = file_source(path);
  if (!file) return file.error();
  return open(std::move(*file));
}

sim::Result<ChunkSource, Fault> ChunkSource::open(std::unique_ptr<ByteSource> bytes) {
  ChunkSource source;
  source.size_bytes_ = bytes->size_bytes();
  source.bytes_ = std::move(bytes);
  if (std::optional<Fault> fault = source.check_preamble()) return *fault;
  source.context_.reset(ZSTD_createDCtx());
  if (!source.context_) throw std::bad_alloc();
  return source;
}

std::optional<Fault> ChunkSource::check_preamble() {
  PreambleBytes bytes{};
  if (size_bytes_ < kPreambleBytes || read(0, bytes) || !has_magic(bytes)) {
    stored_.bytes.resize(std::min<std::uint64_t>(size_bytes_, kLookalikeBytes));
    if (std::optional<Fault> fault = read(0, stored_.bytes)) return fault;
    return Fault{
        .message = "not a Kirkwood replay: " +
                   describe_lookalike(std::string(stored_.bytes.begin(), stored_.bytes.end())),
        .offset = 0};
  }
  const std::optional<std::uint32_t> version = decode_preamble(bytes);
  if (!version || *version == 0) return damage_at(0, "the preamble is corrupt");
  if (*version <= kFormatVersion) return std::nullopt;
  return Fault{.status = VerifyStatus::Unsupported,
               .message = "a newer release wrote it in format version " + std::to_string(*version) +
                          "; this is release " + std::string(release_version()) +
                          ", which reads up to format version " + std::to_string(kFormatVersion)};
}

sim::Result<ChunkHeader, Fault> ChunkSource::header_at(std::uint64_t offset) {
  if (std::optional<Fault> fault = check_present(offset, kChunkHeaderBytes)) return *fault;
  ChunkHeaderBytes bytes{};
  if (std::optional<Fault> fault = read(offset, bytes)) return *fault;
  const std::optional<ChunkHeader> header = decode_chunk_header(bytes);
  if (!header) return damage_at(offset, "a chunk's header fails its checksum");
  return *header;
}

std::optional<Fault> ChunkSource::check_payload_at(std::uint64_t offset, const ChunkHeader& header,
                                                   std::size_t max_raw_bytes) {
  if (header.raw_bytes > max_raw_bytes || header.stored_bytes > ZSTD_compressBound(max_raw_bytes)) {
    return damage_at(
        offset, "a chunk is larger than its limit of " + std::to_string(max_raw_bytes) + " bytes");
  }
  if (auto fault = check_present(offset, kChunkHeaderBytes + header.stored_bytes)) return fault;
  stored_.header = header;
  stored_.bytes.resize(header.stored_bytes);
  if (std::optional<Fault> fault = read(offset + kChunkHeaderBytes, stored_.bytes)) return fault;
  if (checksum(stored_.bytes) != header.payload_checksum) {
    return damage_at(offset, "a chunk fails its checksum");
  }
  return std::nullopt;
}

sim::Result<std::span<const std::uint8_t>, Fault> ChunkSource::payload_at(
    std::uint64_t offset, const ChunkHeader& header, std::size_t max_raw_bytes) {
  if (std::optional<Fault> fault = check_payload_at(offset, header, max_raw_bytes)) return *fault;
  // No zstd frame can do better: a block of 4 bytes gives at most 128 KiB.
  if (header.raw_bytes / (ZSTD_BLOCKSIZE_MAX / 4) > header.stored_bytes) {
    return damage_at(offset, "a chunk does not decompress");
  }
  raw_.resize(header.raw_bytes);
  const std::size_t size = ZSTD_decompressDCtx(context_.get(), raw_.data(), raw_.size(),
                                               stored_.bytes.data(), stored_.bytes.size());
  if (size != raw_.size()) return damage_at(offset, "a chunk does not decompress");
  return std::span<const std::uint8_t>(raw_);
}

sim::Result<ChunkSource::Opening, Fault> ChunkSource::read_header() {
  // With no header, there is nothing that could verify as incomplete.
  const auto header_fault = [](const Fault& fault) {
    if (fault.status != VerifyStatus::Incomplete) return fault;
    return damage_at(kPreambleBytes, "the file ends within its header");
  };
  const auto chunk = header_at(kPreambleBytes);
  if (!chunk) return header_fault(chunk.error());
  if (chunk->kind != ChunkKind::Header) return damage_at(kPreambleBytes, "the header is missing");
  const auto payload = payload_at(kPreambleBytes, *chunk, kMaxHeaderBytes);
  if (!payload) return header_fault(payload.error());
  return Opening{*payload, {chunk->position, end_of_chunk(kPreambleBytes, *chunk)}};
}

std::optional<Index> ChunkSource::read_closing_index() {
  const auto tail = header_at(size_bytes_ - kChunkHeaderBytes);
  if (!tail || tail->kind != ChunkKind::Tail) return std::nullopt;
  const auto chunk = header_at(tail->position);
  if (!chunk || chunk->kind != ChunkKind::Index) return std::nullopt;
  const auto payload = payload_at(tail->position, *chunk, kMaxIndexBytes);
  return payload ? decode_index(*payload) : std::nullopt;
}

std::optional<Fault> ChunkSource::check_present(std::uint64_t offset, std::uint64_t bytes) const {
  if (offset <= size_bytes_ && bytes <= size_bytes_ - offset) return std::nullopt;
  return Fault{
      .status = VerifyStatus::Incomplete,
      .message = "the file is cut short; its whole chunks end at byte " + std::to_string(offset),
      .offset = offset};
}

std::optional<Fault> ChunkSource::read(std::uint64_t offset, std::span<std::uint8_t> out) {
  if (!bytes_->read(offset, out)) return damage_at(offset, "reading the file failed");
  return std::nullopt;
}

}  // namespace kirkwood::replays

#include "replays/file/chunk_source.hpp"

#include <zstd.h>

#include <cerrno>

#include "replays/file/contents.hpp"
#include "replays/setup/version.hpp"

namespace kirkwood::replays {

void ChunkSource::FreeContext::operator()(ZSTD_DCtx* context) const {
  ZSTD_freeDCtx(context);
}

sim::Result<ChunkSource, Fault> ChunkSource::open(const std::filesystem::path& path) {
  ChunkSource source;
  std::error_code error;
  // Asking for the size first also refuses a pipe, where opening could block.
  source.size_bytes_ = std::filesystem::file_size(path, error);
  if (!error) {
    source.file_.open(path, std::ios::binary);
    if (!source.file_) error = {errno, std::generic_category()};
  }
  if (error) return Fault{.message = "cannot read the file: " + error.message()};
  if (std::optional<Fault> fault = source.check_preamble()) return *fault;
  source.context_.reset(ZSTD_createDCtx());
  KIRKWOOD_ASSERT(source.context_);
  return source;
}

std::optional<Fault> ChunkSource::check_preamble() {
  if (size_bytes_ < kPreambleBytes) return damage_at(0, "not a Kirkwood replay: it is too short");
  PreambleBytes bytes{};
  if (std::optional<Fault> fault = read(0, bytes)) return fault;
  if (!has_magic(bytes)) return damage_at(0, "not a Kirkwood replay: the signature is missing");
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

sim::Result<std::span<const std::uint8_t>, Fault> ChunkSource::payload_at(
    std::uint64_t offset, const ChunkHeader& header, std::size_t max_raw_bytes) {
  if (header.raw_bytes > max_raw_bytes || header.stored_bytes > ZSTD_compressBound(max_raw_bytes)) {
    return damage_at(
        offset, "a chunk is larger than its limit of " + std::to_string(max_raw_bytes) + " bytes");
  }
  if (auto fault = check_present(offset, kChunkHeaderBytes + header.stored_bytes)) return *fault;
  stored_.resize(header.stored_bytes);
  if (std::optional<Fault> fault = read(offset + kChunkHeaderBytes, stored_)) return *fault;
  if (checksum(stored_) != header.payload_checksum) {
    return damage_at(offset, "a chunk fails its checksum");
  }
  raw_.resize(header.raw_bytes);
  const std::size_t size =
      ZSTD_decompressDCtx(context_.get(), raw_.data(), raw_.size(), stored_.data(), stored_.size());
  if (size != raw_.size()) return damage_at(offset, "a chunk does not decompress");
  return std::span<const std::uint8_t>(raw_);
}

std::optional<Fault> ChunkSource::check_present(std::uint64_t offset, std::uint64_t bytes) const {
  if (offset <= size_bytes_ && bytes <= size_bytes_ - offset) return std::nullopt;
  return Fault{
      .status = VerifyStatus::Incomplete,
      .message = "the file is cut short; its whole chunks end at byte " + std::to_string(offset),
      .offset = offset};
}

std::optional<Fault> ChunkSource::read(std::uint64_t offset, std::span<std::uint8_t> out) {
  file_.clear();
  file_.seekg(static_cast<std::streamoff>(offset));
  file_.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
  if (!file_) return damage_at(offset, "reading the file failed");
  return std::nullopt;
}

}  // namespace kirkwood::replays

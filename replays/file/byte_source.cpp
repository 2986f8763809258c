#include "replays/file/byte_source.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <tuple>

#include "replays/file/lookalikes.hpp"

namespace kirkwood::replays {
namespace {

class FileSource final : public ByteSource {
 public:
  FileSource(std::ifstream file, std::uint64_t size_bytes)
      : file_(std::move(file)), size_bytes_(size_bytes) {}

  std::uint64_t size_bytes() const override { return size_bytes_; }

  bool read(std::uint64_t offset, std::span<std::uint8_t> out) override {
    // A seek empties the stream's buffer, so a short way forward is read past instead.
    constexpr std::uint64_t kShortWayBytes = 8192;
    const std::uint64_t ahead = offset - position_;
    const bool is_near = file_ && offset >= position_ && ahead < kShortWayBytes;
    file_.clear();
    if (!is_near) {
      file_.seekg(static_cast<std::streamoff>(offset));
    } else if (ahead > 0) {
      file_.ignore(static_cast<std::streamsize>(ahead));
    }
    file_.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
    position_ = offset + out.size();
    return static_cast<bool>(file_);
  }

 private:
  std::ifstream file_;
  std::uint64_t position_ = 0;  ///< Of `file_`, unless its last read failed.
  std::uint64_t size_bytes_;
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::vector<std::uint8_t> bytes) : bytes_(std::move(bytes)) {}

  std::uint64_t size_bytes() const override { return bytes_.size(); }

  bool read(std::uint64_t offset, std::span<std::uint8_t> out) override {
    if (offset > bytes_.size() || out.size() > bytes_.size() - offset) return false;
    std::copy_n(bytes_.data() + offset, out.size(), out.begin());
    return true;
  }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace

sim::Result<std::unique_ptr<ByteSource>, Fault> file_source(const std::filesystem::path& path) {
  std::error_code error;
  // Asking for the size first refuses a pipe, where opening could block. But Windows answers from
  // the folder's list, which lags behind a file that is being written.
  std::ignore = std::filesystem::file_size(path, error);
  if (!error) {
    if (std::ifstream file(path, std::ios::binary | std::ios::ate); file) {
      const std::uint64_t size_bytes = file.tellg();
      file.seekg(0);
      return {std::make_unique<FileSource>(std::move(file), size_bytes)};
    }
    error = {errno, std::generic_category()};
  }
  return Fault{.message =
                   "cannot read the file: " + describe_irregular(path).value_or(error.message())};
}

std::unique_ptr<ByteSource> memory_source(std::vector<std::uint8_t> bytes) {
  return std::make_unique<MemorySource>(std::move(bytes));
}

}  // namespace kirkwood::replays

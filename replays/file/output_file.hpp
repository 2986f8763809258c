#pragma once

// A file that is only ever appended to, and that notices when it is taken away. It starts as a
// hidden draft and is renamed once it has a beginning, so nobody sees it empty or unlocked.

#include <span>
#include <string_view>
#include <system_error>

#include "replays/file/byte_sink.hpp"
#include "replays/file/file_lock.hpp"

namespace kirkwood::replays {

/// Whether a file has a draft's name. Only a program that is killed leaves one behind.
bool is_draft_name(std::string_view file_name);

/// Only `create` allocates. After any error, the file is no longer open.
class OutputFile final : public ByteSink {
 public:
  ~OutputFile() override { stop(); }

  /// Starts the draft of a file that must not exist yet.
  [[nodiscard]] std::error_code create(const std::filesystem::path& path);
  /// Gives the draft its name, and lets go of the file before it.
  [[nodiscard]] std::error_code publish() override;
  /// Writes all of the bytes or none. Fails if the file has been deleted, moved or replaced.
  [[nodiscard]] std::error_code append(std::span<const std::uint8_t> bytes) override;
  /// Waits for the disk, checks that the file is still in place, and stops.
  [[nodiscard]] std::error_code finish() override;
  /// Writes no more. A draft is deleted; a published file stays locked, to keep others off its
  /// match until the next file is published.
  void stop();
  /// Stops, and lets go of the lock.
  void release();

  bool is_open() const { return open_; }
  std::uint64_t size_bytes() const override { return size_bytes_; }

 private:
  /// What the volume says about the file at the path, compared with ours.
  struct Likeness {
    bool exists = true;
    bool same_inode = true;
    bool same_size = true;
  };

  const os::File& file() const { return (draft_ ? draft_ : published_).file(); }
  Likeness compare_with_path() const;
  std::error_code check_in_place();
  std::error_code stop_with(std::error_code error);

  FileLock draft_;
  FileLock published_;
  std::filesystem::path draft_path_;
  std::filesystem::path path_;
  Likeness at_first_;
  bool open_ = false;
  std::uint64_t size_bytes_ = 0;
};

}  // namespace kirkwood::replays

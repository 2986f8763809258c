#pragma once

// For files that two copies of a program may write at once. A writer fills a draft beside the file
// and renames it into place, so that a reader never sees half of one. A writer that first reads
// what it is going to replace holds a lock meanwhile.

#include <chrono>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace kirkwood::replays {

/// A random name beside `file`, for its next contents.
std::filesystem::path draft_name(const std::filesystem::path& file);

/// Makes `file`, which must not exist, for its owner alone if the volume has permissions, and
/// flushes `bytes` to the disk. A failure leaves no file.
std::error_code write_new_file(const std::filesystem::path& file, std::string_view bytes);

/// An advisory lock on a file or folder. It ends with this object, or with the process.
class ExclusiveLock {
 public:
  enum class State { Held, Busy, Unavailable };

  /// Waits up to `patience` for another holder. `Unavailable` if the path cannot be opened, or its
  /// volume has no locks.
  ExclusiveLock(const std::filesystem::path& path, std::chrono::milliseconds patience);
  ~ExclusiveLock();
  ExclusiveLock(const ExclusiveLock&) = delete;
  ExclusiveLock& operator=(const ExclusiveLock&) = delete;

  State state() const { return state_; }

 private:
  int descriptor_;
  State state_ = State::Unavailable;
};

}  // namespace kirkwood::replays

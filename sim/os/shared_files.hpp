#pragma once

// For files that two copies of a program may write at once. A writer fills a draft beside the file
// and renames it into place, so that a reader never sees half of one. A writer that first reads
// what it is going to replace holds a lock meanwhile.

#include <chrono>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "sim/os/file.hpp"

namespace kirkwood::os {

/// A random name beside `file`, for its next contents.
std::filesystem::path draft_name(const std::filesystem::path& file);

/// Removes every such draft of `file`. Nobody may be writing one.
void remove_drafts_of(const std::filesystem::path& file);

/// Makes `file`, which must not exist, for its owner alone if the volume has permissions, and
/// flushes `bytes` to the disk. A failure leaves no file.
std::error_code write_new_file(const std::filesystem::path& file, std::string_view bytes);

/// A lock on a whole file or folder. It ends with this object, or with the process.
class ExclusiveLock {
 public:
  /// Waits up to `patience` for another holder.
  ExclusiveLock(const std::filesystem::path& path, std::chrono::milliseconds patience);

  /// `Unavailable` also if the path cannot be opened.
  LockResult state() const { return state_; }

 private:
  File file_;
  LockResult state_ = LockResult::Unavailable;
};

}  // namespace kirkwood::os

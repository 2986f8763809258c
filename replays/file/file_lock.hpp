#pragma once

// How programs that share a folder keep off each other's replays. A recorder holds a writer's lock
// on its file, and whoever resumes or deletes a file holds a claim on it. The system drops both
// when their process dies, so no lock is ever stale.
//
// Each is a lock on one byte far past the file's end. Locks on SMB are mandatory, so one on the
// contents would keep readers out. A claim is a shared lock that was found to be the only one,
// since an exclusive lock needs a writable file, and folders may be read-only.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "sim/os/file.hpp"

namespace kirkwood::replays {

/// Who holds a file.
struct LockState {
  enum class Kind : std::uint8_t { None, Claim, Writer };
  Kind kind = Kind::None;
  bool ours = false;  ///< Whether the holder is this process.
  /// False on a volume without locks, where only this process's own are seen.
  bool reliable = true;

  bool held() const { return kind != Kind::None; }
};

/// Takes no lock, so it disturbs nobody.
LockState lock_state(const std::filesystem::path& path);

/// Keeps a file open and locked for as long as it lives. On any thread.
class FileLock {
 public:
  /// Holds nothing.
  FileLock();
  FileLock(FileLock&& other) noexcept;
  FileLock& operator=(FileLock&& other) noexcept;
  ~FileLock();

  /// Makes a file at `draft`, which must not exist, to be known as `path` once it is renamed.
  static FileLock create(const std::filesystem::path& draft, const std::filesystem::path& path,
                         std::error_code& error);
  /// Empty if another holds the file, or it cannot be opened. Of two that try at once, one wins.
  static std::optional<FileLock> claim(const std::filesystem::path& path);
  /// A claim that others may hold too.
  static std::optional<FileLock> share(const std::filesystem::path& path);

  explicit operator bool() const { return held_ != nullptr; }
  /// Only while it holds one.
  const os::File& file() const;
  /// False on a volume without locks.
  bool reliable() const;

 private:
  struct Held;
  std::unique_ptr<Held> held_;
};

}  // namespace kirkwood::replays

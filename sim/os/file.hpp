#pragma once

// What the standard library cannot do with files: create one only if it is new, flush it to the
// disk, lock it, and tell whether a path still leads to it. Everything in sim/os/ is declared once
// for all systems, and defined in a file that is named for the system.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <system_error>
#include <utility>

namespace kirkwood::os {

struct FileStatus {
  std::pair<std::uint64_t, std::uint64_t> identity;  ///< Its volume, and its number there.
  std::uint64_t size_bytes = 0;
  bool is_deleted = false;  ///< It has no name left, and lives only for as long as it is open.
};

enum class LockKind : std::uint8_t { None, Shared, Exclusive };
enum class LockResult : std::uint8_t {
  Held,
  Busy,         ///< Another holds it.
  Unavailable,  ///< The volume has no locks.
};

/// An open file, which is closed with this object. Child processes don't inherit it, and no method
/// allocates. Its locks end when it is closed, also if the process dies.
class File {
 public:
  enum class Readers : std::uint8_t { Owner, Anyone };
  /// What to do about a named pipe that nobody has opened for writing.
  enum class IdlePipe : std::uint8_t { ReadAsEmpty, Wait };

  File() = default;
  File(File&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~File();

  // Each gives a closed file if it fails.

  /// For writing. Fails if the name is taken.
  static File create(const std::filesystem::path& path, Readers readers, std::error_code& error);
  static File open(const std::filesystem::path& path, std::error_code& error,
                   IdlePipe idle_pipe = IdlePipe::ReadAsEmpty);
  /// A file or a folder, only for `lock_whole`.
  static File open_to_lock(const std::filesystem::path& path);

  explicit operator bool() const { return handle_ != kClosed; }

  /// Fills `bytes` unless the file ends first, and returns how many it read.
  std::size_t read(std::span<std::byte> bytes, std::error_code& error) const;
  /// After an error, some of the bytes may have been written.
  std::error_code write(std::span<const std::byte> bytes) const;
  std::error_code truncate(std::uint64_t size_bytes) const;
  /// Waits for the disk. On a volume that cannot be asked to, it does nothing.
  std::error_code flush() const;
  std::optional<FileStatus> status() const;

  // Locks never wait. They belong to this object, so two in one process exclude each other too.

  LockResult lock_whole() const;
  /// `offset` is beyond the file's end. An exclusive lock needs a file that was opened for writing.
  LockResult lock_byte(std::uint64_t offset, LockKind kind) const;
  /// The lock that another holds on that byte. Empty if the volume cannot tell.
  std::optional<LockKind> other_lock_on_byte(std::uint64_t offset) const;

 private:
  static constexpr int kClosed = -1;
  static File from(int handle, std::error_code& error);

  int handle_ = kClosed;
};

/// Of the file that `path` leads to. A path that leads to none gives `no_such_file_or_directory`.
std::optional<FileStatus> status_of(const std::filesystem::path& path, std::error_code& error);

/// Whether anything has that name, a broken link included.
inline bool name_is_taken(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(std::filesystem::symlink_status(path, unknown));
}

std::error_code rename_without_replacing(const std::filesystem::path& from,
                                         const std::filesystem::path& to);

/// Whether the disk or the user's quota is full.
bool is_out_of_space(std::error_code error);

}  // namespace kirkwood::os

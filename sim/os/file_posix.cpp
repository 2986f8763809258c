#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "sim/os/file.hpp"

namespace kirkwood::os {
namespace {

std::error_code last_error() {
  return {errno, std::generic_category()};
}

bool is_unsupported(int error) {
  return error == EINVAL || error == ENOSYS || error == ENOTSUP;
}

FileStatus status_from(const struct stat& status) {
  return {{status.st_dev, status.st_ino},
          static_cast<std::uint64_t>(status.st_size),
          status.st_nlink == 0};
}

LockResult lock_result(int returned) {
  if (returned == 0) return LockResult::Held;
  // SMB says EACCES for a lock that another holds.
  return errno == EWOULDBLOCK || errno == EACCES ? LockResult::Busy : LockResult::Unavailable;
}

struct flock byte_lock(std::uint64_t offset, LockKind kind) {
  const short type = kind == LockKind::Exclusive ? F_WRLCK : F_RDLCK;
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = static_cast<off_t>(offset), .l_len = 1};
}

}  // namespace

File::~File() {
  if (*this) ::close(handle_);
}

File File::from(int handle, std::error_code& error) {
  File file;
  file.handle_ = handle;
  error = file ? std::error_code() : last_error();
  return file;
}

File File::create(const std::filesystem::path& path, Readers readers, std::error_code& error) {
  const mode_t mode = readers == Readers::Owner ? 0600 : 0666;
  return from(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), error);
}

File File::open(const std::filesystem::path& path, std::error_code& error, IdlePipe idle_pipe) {
  const int no_wait = idle_pipe == IdlePipe::Wait ? 0 : O_NONBLOCK;
  File file = from(::open(path.c_str(), O_RDONLY | O_CLOEXEC | no_wait), error);
  if (file) ::fcntl(file.handle_, F_SETFL, 0);  // A pipe that has a writer is read to its end.
  return file;
}

File File::open_to_lock(const std::filesystem::path& path) {
  // NFS locks only a file that is open for writing, which a folder or a read-only file cannot be.
  std::error_code error;
  File file = from(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC), error);
  return file ? std::move(file) : open(path, error);
}

std::size_t File::read(std::span<std::byte> bytes, std::error_code& error) const {
  std::size_t size = 0;
  error.clear();
  while (!error && size < bytes.size()) {
    const ssize_t got = ::read(handle_, bytes.data() + size, bytes.size() - size);
    if (got == 0) break;
    if (got > 0) size += got;
    if (got < 0 && errno != EINTR) error = last_error();
  }
  return size;
}

std::error_code File::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(handle_, bytes.data(), bytes.size());
    if (written == 0) return std::make_error_code(std::errc::io_error);
    if (written < 0 && errno != EINTR) return last_error();
    if (written > 0) bytes = bytes.subspan(written);
  }
  return {};
}

std::error_code File::truncate(std::uint64_t size_bytes) const {
  return ::ftruncate(handle_, static_cast<off_t>(size_bytes)) == 0 ? std::error_code()
                                                                   : last_error();
}

std::error_code File::flush() const {
  return ::fsync(handle_) == 0 || is_unsupported(errno) ? std::error_code() : last_error();
}

std::optional<FileStatus> File::status() const {
  struct stat status {};
  if (::fstat(handle_, &status) != 0) return std::nullopt;
  return status_from(status);
}

LockResult File::lock_whole() const {
  return lock_result(::flock(handle_, LOCK_EX | LOCK_NB));
}

LockResult File::lock_byte(std::uint64_t offset, LockKind kind) const {
  struct flock lock = byte_lock(offset, kind);
  return lock_result(::fcntl(handle_, F_OFD_SETLK, &lock));
}

std::optional<LockKind> File::other_lock_on_byte(std::uint64_t offset) const {
  struct flock lock = byte_lock(offset, LockKind::Exclusive);
  if (::fcntl(handle_, F_OFD_GETLK, &lock) != 0) return std::nullopt;
  if (lock.l_type == F_UNLCK) return LockKind::None;
  return lock.l_type == F_WRLCK ? LockKind::Exclusive : LockKind::Shared;
}

std::optional<FileStatus> status_of(const std::filesystem::path& path, std::error_code& error) {
  struct stat status {};
  error.clear();
  if (::stat(path.c_str(), &status) == 0) return status_from(status);
  const bool gone = errno == ENOTDIR || errno == ESTALE;
  error = gone ? std::make_error_code(std::errc::no_such_file_or_directory) : last_error();
  return std::nullopt;
}

std::error_code rename_without_replacing(const std::filesystem::path& from,
                                         const std::filesystem::path& to) {
#ifdef __linux__
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
  if (!is_unsupported(errno)) return last_error();
#endif
  // NFS cannot check and rename in one step.
  if (name_is_taken(to)) return std::make_error_code(std::errc::file_exists);
  return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : last_error();
}

bool is_out_of_space(std::error_code error) {
  return error.value() == ENOSPC || error.value() == EDQUOT;
}

}  // namespace kirkwood::os

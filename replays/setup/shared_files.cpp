#include "replays/setup/shared_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <thread>

namespace kirkwood::replays {
namespace {

constexpr std::chrono::milliseconds kLockRetryTime{5};

std::error_code last_error() {
  return {errno, std::generic_category()};
}

std::error_code write_and_sync(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return last_error();
    if (written > 0) bytes.remove_prefix(written);
  }
  // Some volumes have no way to flush.
  if (::fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP) return {};
  return last_error();
}

/// NFS locks only a file that is open for writing, which a folder or a read-only file cannot be.
int open_to_lock(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  return descriptor >= 0 ? descriptor : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

std::filesystem::path draft_name(const std::filesystem::path& file) {
  return file.string() + ".new-" + std::to_string(std::random_device()());
}

std::error_code write_new_file(const std::filesystem::path& file, std::string_view bytes) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) return last_error();
  const std::error_code error = write_and_sync(descriptor, bytes);
  ::close(descriptor);
  if (error) ::unlink(file.c_str());
  return error;
}

ExclusiveLock::ExclusiveLock(const std::filesystem::path& path, std::chrono::milliseconds patience)
    : descriptor_(open_to_lock(path)) {
  if (descriptor_ < 0) return;
  // A blocking lock has no time limit, and its holder may be a stopped process.
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    // SMB says EACCES for a lock that another holds.
    state_ = errno == EWOULDBLOCK || errno == EACCES ? State::Busy : State::Unavailable;
    if (state_ == State::Unavailable || std::chrono::steady_clock::now() >= deadline) return;
    std::this_thread::sleep_for(kLockRetryTime);
  }
  state_ = State::Held;
}

ExclusiveLock::~ExclusiveLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace kirkwood::replays

#include "replays/file/file_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <mutex>
#include <random>
#include <string>
#include <thread>

namespace kirkwood::replays {
namespace {

using LockKind = LockState::Kind;

constexpr off_t kLockedByte = off_t{1} << 40;
constexpr int kClaimAttempts = 8;
constexpr unsigned kMaxClaimPauseMs = 20;

/// This process's locks, by file name. The system does not say whose a lock is.
struct OwnLocks {
  using Table = std::multimap<std::string, LockKind>;
  std::mutex mutex;
  Table table;
};

OwnLocks& own_locks() {
  static OwnLocks& locks = *new OwnLocks;  // Never destroyed, since threads may outlive `main`.
  return locks;
}

/// Sets a lock that belongs to the open file, and not to the process. Returns 0, or the error.
int set_lock(int descriptor, short type) {
  struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = kLockedByte, .l_len = 1};
  return ::fcntl(descriptor, F_OFD_SETLK, &lock) == 0 ? 0 : errno;
}

/// A lock that is held through another descriptor. Empty if the volume cannot tell.
std::optional<LockKind> other_lock(int descriptor) {
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = kLockedByte, .l_len = 1};
  if (::fcntl(descriptor, F_OFD_GETLK, &lock) != 0) return std::nullopt;
  if (lock.l_type == F_UNLCK) return LockKind::None;
  return lock.l_type == F_WRLCK ? LockKind::Writer : LockKind::Claim;
}

/// Does not wait for a writer if the path names a FIFO.
int open_to_read(const std::filesystem::path& path) {
  return ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

struct FileLock::Held {
  Held(const std::filesystem::path& path, LockKind kind) {
    const std::lock_guard guard(own_locks().mutex);
    entry = own_locks().table.emplace(path.filename().string(), kind);
  }

  ~Held() {
    if (descriptor >= 0) ::close(descriptor);
    const std::lock_guard guard(own_locks().mutex);
    own_locks().table.erase(entry);
  }

  OwnLocks::Table::iterator entry;
  int descriptor = -1;
  bool reliable = false;
};

LockState lock_state(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const int descriptor = open_to_read(path);
  if (descriptor < 0) return {};
  const std::optional<LockKind> kind = other_lock(descriptor);
  ::close(descriptor);
  if (kind == LockKind::None) return {};

  const std::lock_guard guard(own_locks().mutex);
  const auto own = own_locks().table.find(name);
  const bool ours = own != own_locks().table.end();
  return {.kind = kind.value_or(ours ? own->second : LockKind::None),
          .ours = ours,
          .reliable = kind.has_value()};
}

FileLock::FileLock() = default;
FileLock::FileLock(FileLock&& other) noexcept = default;
FileLock& FileLock::operator=(FileLock&& other) noexcept = default;
FileLock::~FileLock() = default;

FileLock FileLock::create(const std::filesystem::path& draft, const std::filesystem::path& path,
                          std::error_code& error) {
  FileLock lock;
  lock.held_ = std::make_unique<Held>(path, LockKind::Writer);
  lock.held_->descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (lock.descriptor() < 0) {
    error = {errno, std::generic_category()};
    return {};
  }
  lock.held_->reliable = set_lock(lock.descriptor(), F_WRLCK) == 0;
  return lock;
}

std::optional<FileLock> FileLock::share(const std::filesystem::path& path) {
  FileLock lock;
  lock.held_ = std::make_unique<Held>(path, LockKind::Claim);
  lock.held_->descriptor = open_to_read(path);
  if (lock.descriptor() < 0) return std::nullopt;
  const int error = set_lock(lock.descriptor(), F_RDLCK);
  if (error == EAGAIN || error == EACCES) return std::nullopt;
  lock.held_->reliable = error == 0;
  return lock;
}

std::optional<FileLock> FileLock::claim(const std::filesystem::path& path) {
  for (int attempt = 0; attempt < kClaimAttempts && !lock_state(path).held(); ++attempt) {
    std::optional<FileLock> lock = share(path);
    if (!lock || other_lock(lock->descriptor()).value_or(LockKind::None) == LockKind::None) {
      return lock;
    }
    // Another came at the same moment. Both let go, and whoever returns first wins.
    lock.reset();
    std::this_thread::sleep_for(
        std::chrono::milliseconds(1 + std::random_device()() % kMaxClaimPauseMs));
  }
  return std::nullopt;
}

int FileLock::descriptor() const {
  return held_ ? held_->descriptor : -1;
}

bool FileLock::reliable() const {
  return held_ && held_->reliable;
}

}  // namespace kirkwood::replays

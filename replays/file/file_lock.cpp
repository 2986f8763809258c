#include "replays/file/file_lock.hpp"

#include <map>
#include <mutex>
#include <random>
#include <string>
#include <thread>

namespace kirkwood::replays {
namespace {

using LockKind = LockState::Kind;

constexpr std::uint64_t kLockedByte = std::uint64_t{1} << 40;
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

/// A lock that is held through another open file. Empty if the volume cannot tell.
std::optional<LockKind> other_lock(const os::File& file) {
  const std::optional<os::LockKind> kind = file.other_lock_on_byte(kLockedByte);
  if (!kind) return std::nullopt;
  if (kind == os::LockKind::None) return LockKind::None;
  return kind == os::LockKind::Exclusive ? LockKind::Writer : LockKind::Claim;
}

os::File open_to_read(const std::filesystem::path& path) {
  std::error_code ignored;
  return os::File::open(path, ignored);
}

}  // namespace

struct FileLock::Held {
  Held(const std::filesystem::path& path, LockKind kind) {
    const std::lock_guard guard(own_locks().mutex);
    entry = own_locks().table.emplace(path.filename().string(), kind);
  }

  ~Held() {
    file = {};  // First, so that nobody finds it locked and not in the table.
    const std::lock_guard guard(own_locks().mutex);
    own_locks().table.erase(entry);
  }

  OwnLocks::Table::iterator entry;
  os::File file;
  bool reliable = false;
};

LockState lock_state(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const os::File file = open_to_read(path);
  if (!file) return {};
  const std::optional<LockKind> kind = other_lock(file);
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
  lock.held_->file = os::File::create(draft, os::File::Readers::Anyone, error);
  if (error) return {};
  lock.held_->reliable =
      lock.file().lock_byte(kLockedByte, os::LockKind::Exclusive) == os::LockResult::Held;
  return lock;
}

std::optional<FileLock> FileLock::share(const std::filesystem::path& path) {
  FileLock lock;
  lock.held_ = std::make_unique<Held>(path, LockKind::Claim);
  lock.held_->file = open_to_read(path);
  if (!lock.file()) return std::nullopt;
  const os::LockResult result = lock.file().lock_byte(kLockedByte, os::LockKind::Shared);
  if (result == os::LockResult::Busy) return std::nullopt;
  lock.held_->reliable = result == os::LockResult::Held;
  return lock;
}

std::optional<FileLock> FileLock::claim(const std::filesystem::path& path) {
  for (int attempt = 0; attempt < kClaimAttempts && !lock_state(path).held(); ++attempt) {
    std::optional<FileLock> lock = share(path);
    if (!lock || other_lock(lock->file()).value_or(LockKind::None) == LockKind::None) {
      return lock;
    }
    // Another came at the same moment. Both let go, and whoever returns first wins.
    lock.reset();
    std::this_thread::sleep_for(
        std::chrono::milliseconds(1 + std::random_device()() % kMaxClaimPauseMs));
  }
  return std::nullopt;
}

const os::File& FileLock::file() const {
  return held_->file;
}

bool FileLock::reliable() const {
  return held_ && held_->reliable;
}

}  // namespace kirkwood::replays

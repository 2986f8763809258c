#include "client/export/draft_folder.hpp"

#include <array>
#include <random>

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDraftFolderPrefix = ".kirkwood-export-";
/// It is empty until it has been locked, so a folder that is just being made is left alone.
constexpr const char* kDraftLock = "lock";

bool is_abandoned(const fs::directory_entry& entry) {
  std::error_code error;
  if (!entry.path().filename().string().starts_with(kDraftFolderPrefix) || entry.is_symlink(error))
    return false;
  const os::File lock = os::File::open_to_lock(entry.path() / kDraftLock);
  return lock && lock.status().value_or(os::FileStatus{}).size_bytes > 0 &&
         lock.lock_whole() == os::LockResult::Held;
}

void remove_abandoned_drafts(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator each(parent, error), end; !error && each != end;
       each.increment(error)) {
    if (std::error_code ignored; is_abandoned(*each)) fs::remove_all(each->path(), ignored);
  }
}

}  // namespace

DraftFolder::~DraftFolder() {
  lock_ = {};  // Windows and NFS cannot remove the folder of an open file.
  if (std::error_code ignored; !path_.empty()) fs::remove_all(path_, ignored);
}

std::error_code DraftFolder::make_beside(const fs::path& output) {
  const fs::path parent = output.has_parent_path() ? output.parent_path() : ".";
  remove_abandoned_drafts(parent);
  const fs::path path = parent / (kDraftFolderPrefix + std::to_string(std::random_device()()));
  std::error_code error;
  if (!fs::create_directory(path, error))
    return error ? error : std::make_error_code(std::errc::file_exists);
  path_ = path;
  lock_ = os::File::create(path / kDraftLock, os::File::Readers::Owner, error);
  if (error || lock_.lock_whole() != os::LockResult::Held) return error;
  return lock_.write(std::array{std::byte{'\n'}});
}

}  // namespace kirkwood::client

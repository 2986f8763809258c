#include "replays/file/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>

namespace kirkwood::replays {
namespace {

constexpr std::string_view kDraftPrefix = ".kirkwood-";
constexpr std::string_view kDraftSuffix = ".draft";

class FileTakenAway final : public std::error_category {
 public:
  const char* name() const noexcept override { return "replay file"; }
  std::string message(int /*code*/) const override {
    return "it or its folder was deleted, moved or replaced";
  }
};

const FileTakenAway file_taken_away;

std::error_code error_from_errno() {
  return {errno, std::generic_category()};
}

bool name_is_taken(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(std::filesystem::symlink_status(path, unknown));
}

bool means_unsupported(int error) {
  return error == EINVAL || error == ENOSYS || error == ENOTSUP;
}

std::error_code rename_without_replacing(const std::filesystem::path& from,
                                         const std::filesystem::path& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
  if (!means_unsupported(errno)) return error_from_errno();
  // NFS cannot check and rename in one step.
  if (name_is_taken(to)) return std::make_error_code(std::errc::file_exists);
  return std::rename(from.c_str(), to.c_str()) == 0 ? std::error_code() : error_from_errno();
}

}  // namespace

bool is_draft_name(std::string_view file_name) {
  return file_name.starts_with(kDraftPrefix) && file_name.ends_with(kDraftSuffix);
}

std::error_code OutputFile::create(const std::filesystem::path& path) {
  stop();
  // While a deleted file is open, it keeps the space that the new one may need.
  struct stat earlier {};
  if (::fstat(published_.descriptor(), &earlier) == 0 && earlier.st_nlink == 0) published_ = {};

  if (name_is_taken(path)) return std::make_error_code(std::errc::file_exists);
  path_ = path;
  draft_path_ = path.parent_path() / kDraftPrefix;
  draft_path_ += std::to_string(std::random_device()());
  draft_path_ += kDraftSuffix;
  std::error_code error;
  draft_ = FileLock::create(draft_path_, path_, error);
  open_ = !error;
  size_bytes_ = 0;
  return error;
}

std::error_code OutputFile::publish() {
  if (const auto error = rename_without_replacing(draft_path_, path_)) return stop_with(error);
  published_ = std::move(draft_);
  at_first_ = compare_with_path();
  return {};
}

std::error_code OutputFile::append(std::span<const std::uint8_t> bytes) {
  if (const std::error_code error = check_in_place()) return error;
  for (auto rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor(), rest.data(), rest.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) {
      const std::error_code error =
          written < 0 ? error_from_errno() : std::make_error_code(std::errc::io_error);
      // Should this fail too, readers stop at the last whole chunk anyway.
      [[maybe_unused]] const int cut = ::ftruncate(descriptor(), static_cast<off_t>(size_bytes_));
      return stop_with(error);
    }
    rest = rest.subspan(static_cast<std::size_t>(written));
  }
  size_bytes_ += bytes.size();
  return {};
}

std::error_code OutputFile::finish() {
  // Some file systems report a full disk only here, and some cannot sync at all.
  if (::fsync(descriptor()) != 0 && !means_unsupported(errno)) return stop_with(error_from_errno());
  return stop_with(check_in_place());
}

void OutputFile::stop() {
  open_ = false;
  if (!draft_) return;
  draft_ = {};
  ::unlink(draft_path_.c_str());
}

void OutputFile::release() {
  stop();
  published_ = {};
}

OutputFile::Likeness OutputFile::compare_with_path() const {
  struct stat named {};
  if (::stat(path_.c_str(), &named) != 0) {
    return {.exists = errno != ENOENT && errno != ENOTDIR && errno != ESTALE};
  }
  struct stat ours {};
  if (::fstat(descriptor(), &ours) != 0) return {};
  return {.same_inode = named.st_dev == ours.st_dev && named.st_ino == ours.st_ino,
          .same_size = static_cast<std::uint64_t>(named.st_size) == size_bytes_};
}

std::error_code OutputFile::check_in_place() {
  if (draft_) return {};
  // Some volumes make up inode numbers or report sizes late, so only what agreed at first counts.
  const Likeness now = compare_with_path();
  const bool changed = (at_first_.exists && !now.exists) ||
                       (at_first_.same_inode && !now.same_inode) ||
                       (at_first_.same_size && !now.same_size);
  return changed ? stop_with({1, file_taken_away}) : std::error_code();
}

std::error_code OutputFile::stop_with(std::error_code error) {
  stop();
  return error;
}

}  // namespace kirkwood::replays

#include "replays/file/output_file.hpp"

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

}  // namespace

bool is_draft_name(std::string_view file_name) {
  return file_name.starts_with(kDraftPrefix) && file_name.ends_with(kDraftSuffix);
}

std::error_code OutputFile::create(const std::filesystem::path& path) {
  stop();
  // While a deleted file is open, it keeps the space that the new one may need.
  if (published_ && published_.file().status().value_or(os::FileStatus{}).is_deleted)
    published_ = {};
  if (os::name_is_taken(path)) return std::make_error_code(std::errc::file_exists);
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
  if (const auto error = os::rename_without_replacing(draft_path_, path_)) return stop_with(error);
  published_ = std::move(draft_);
  at_first_ = compare_with_path();
  return {};
}

std::error_code OutputFile::append(std::span<const std::uint8_t> bytes) {
  if (const std::error_code error = check_in_place()) return error;
  if (const std::error_code error = file().write(std::as_bytes(bytes))) {
    file().truncate(size_bytes_);  // Should this fail too, readers stop at the last whole chunk.
    return stop_with(error);
  }
  size_bytes_ += bytes.size();
  return {};
}

std::error_code OutputFile::finish() {
  // Some file systems report a full disk only here.
  if (const std::error_code error = file().flush()) return stop_with(error);
  return stop_with(check_in_place());
}

void OutputFile::stop() {
  open_ = false;
  if (!draft_) return;
  draft_ = {};
  std::error_code ignored;
  std::filesystem::remove(draft_path_, ignored);
}

void OutputFile::release() {
  stop();
  published_ = {};
}

OutputFile::Likeness OutputFile::compare_with_path() const {
  std::error_code error;
  const std::optional<os::FileStatus> named = os::status_of(path_, error);
  if (!named) return {.exists = error != std::errc::no_such_file_or_directory};
  const std::optional<os::FileStatus> ours = file().status();
  if (!ours) return {};
  return {.same_inode = named->identity == ours->identity,
          .same_size = named->size_bytes == size_bytes_};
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

#include "client/settings/storage.hpp"

#include "sim/base/text.hpp"
#include "sim/os/folders.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/os/small_file.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kLockPatience{2};

std::error_code move_aside(const fs::path& file) {
  for (int number = 1;; ++number) {
    const std::string backup = file.string() + ".broken-" + std::to_string(number);
    if (os::name_is_taken(backup)) continue;
    std::error_code error;
    fs::rename(file, backup, error);
    return error;
  }
}

/// Where `file` really is, behind any links. Makes its folder.
fs::path prepare_target(const fs::path& file, std::error_code& error) {
  // MinGW would move a path on a network share, such as \\server\users, to the current drive.
  const bool shared = file.has_root_directory() && !file.is_absolute();
  fs::path target = shared ? file : fs::weakly_canonical(fs::absolute(file, error), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  return target;
}

sim::Error save_failure(const fs::path& file, const std::string& cause) {
  return {sim::to_plain_text("cannot save " + file.string() + ": " + cause)};
}

std::error_code replace(const fs::path& file, std::string_view bytes, OldFile old) {
  std::error_code error;
  const fs::path target = prepare_target(file, error);
  if (error) return error;
  // Settings linked to /dev/null, say: renaming would replace the device itself.
  if (std::error_code ignored; fs::is_other(fs::status(target, ignored))) {
    return std::make_error_code(std::errc::not_supported);
  }

  const fs::path draft = os::draft_name(target);
  error = os::write_new_file(draft, bytes);
  if (!error && old == OldFile::KeepBeside) error = move_aside(target);
  if (!error) fs::rename(draft, target, error);
  if (std::error_code ignored; error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

fs::path UserFiles::progress_on(sim::Difficulty difficulty) const {
  if (difficulty == sim::Difficulty::Normal) return progress;
  return progress.parent_path() / ("progress-" + std::string(word_for(difficulty)) + ".toml");
}

UserFiles user_files() {
  const fs::path data = os::data_folder();
  return {os::config_folder() / "settings.toml", data / "progress.toml", data / "token",
          data / "replays", data / "identities"};
}

sim::Result<std::optional<std::string>> read_user_file(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return std::optional<std::string>();
  if (error) return sim::Error{"cannot be read: " + error.message()};
  if (!fs::is_regular_file(status)) return sim::Error{"is not an ordinary file"};

  auto bytes = os::read_small_file(file, kMaxUserFileBytes);
  if (!bytes) return sim::Error{"cannot be read: " + bytes.error().message()};
  if (bytes->size() > kMaxUserFileBytes) return sim::Error{"is larger than 64 KiB"};
  return std::optional(std::move(*bytes));
}

SaveError update_user_file(const fs::path& file, sim::FunctionRef<SaveError()> update) {
  std::error_code ignored;  // Writing reports it.
  // The file itself is replaced by each save, so the lock is on its folder.
  const os::ExclusiveLock lock(prepare_target(file, ignored).parent_path(), kLockPatience);
  if (lock.state() != os::LockResult::Busy) return update();
  return save_failure(file, "another game is saving to its folder");
}

SaveError write_user_file(const fs::path& file, std::string_view bytes, OldFile old) {
  const std::error_code error = replace(file, bytes, old);
  if (!error) return std::nullopt;
  return save_failure(file, error.message());
}

}  // namespace kirkwood::client

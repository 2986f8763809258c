#include "sim/os/shared_files.hpp"

#include <random>
#include <thread>

namespace kirkwood::os {

std::filesystem::path draft_name(const std::filesystem::path& file) {
  return file.string() + ".new-" + std::to_string(std::random_device()());
}

void remove_drafts_of(const std::filesystem::path& file) {
  const std::string start = file.filename().string() + ".new-";
  std::error_code error;
  for (std::filesystem::directory_iterator each(file.parent_path() / ".", error), end; each != end;
       each.increment(error)) {
    const std::string name = each->path().filename().string();
    if (name.starts_with(start) &&
        name.find_first_not_of("0123456789", start.size()) == std::string::npos)
      std::filesystem::remove(each->path(), error);
  }
}

std::error_code write_new_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code error;
  if (const File made = File::create(file, File::Readers::Owner, error)) {
    error = made.write(std::as_bytes(std::span(bytes.data(), bytes.size())));
    if (!error) error = made.flush();
    if (std::error_code ignored; error) std::filesystem::remove(file, ignored);
  }
  return error;
}

ExclusiveLock::ExclusiveLock(const std::filesystem::path& path, std::chrono::milliseconds patience)
    : file_(File::open_to_lock(path)) {
  constexpr std::chrono::milliseconds kRetryTime{5};
  if (!file_) return;
  // A blocking lock has no time limit, and its holder may be a stopped process.
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while ((state_ = file_.lock_whole()) == LockResult::Busy &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kRetryTime);
  }
}

}  // namespace kirkwood::os

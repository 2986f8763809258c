#include "server/storage/replay_files.hpp"

#include <algorithm>
#include <ctime>
#include <tuple>

#include "replays/reader.hpp"
#include "server/log.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

bool is_finished(const ReplayFile& file) {
  auto reader = replays::Reader::open(file.path);
  if (!reader && reader.error().status != replays::VerifyStatus::Unsupported) return false;
  if (fs::file_time_type::clock::now() - file.written > std::chrono::hours(1)) return true;
  if (!reader) return false;
  const std::optional<replays::Ending> ending = reader->index().ending;
  return ending && ending != replays::Ending::Interrupted;
}

bool has_successor(const ReplayFile& file, std::span<const ReplayFile> later) {
  const auto reader = replays::Reader::open(file.path);
  return reader && std::ranges::any_of(later, [&](const ReplayFile& each) {
           auto next = replays::Reader::open(each.path);
           return next && next->header().room == reader->header().room &&
                  next->header().rules.seed == reader->header().rules.seed &&
                  next->header().part() == reader->header().part() + 1 &&
                  !next->index().keyframes.empty();
         });
}

std::time_t started(const ReplayFile& file) {
  std::tm utc{};
  if (strptime(file.path.filename().c_str(), "%Y%m%dT%H%M%SZ-", &utc) != nullptr)
    return timegm(&utc);
  return std::chrono::duration_cast<std::chrono::seconds>(
             std::chrono::file_clock::to_sys(file.written).time_since_epoch())
      .count();
}

}  // namespace

std::vector<ReplayFile> replay_files_in(const fs::path& folder) {
  std::vector<ReplayFile> files;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
       each.increment(error)) {
    std::error_code gone;  // Another server may delete it meanwhile.
    if (each->path().extension() != ".kwr" || !fs::is_regular_file(each->symlink_status(gone))) {
      continue;
    }
    const ReplayFile file{each->last_write_time(gone), each->path(), each->file_size(gone)};
    if (!gone) files.push_back(file);
  }
  std::sort(files.begin(), files.end(), [](const ReplayFile& a, const ReplayFile& b) {
    return std::tuple(started(a), a.written, a.path) < std::tuple(started(b), b.written, b.path);
  });
  return files;
}

void prune_replays(const fs::path& folder, std::uint64_t most_bytes,
                   std::span<const fs::path> spared) {
  const std::vector<ReplayFile> files = replay_files_in(folder);
  std::uint64_t total = 0;
  for (const ReplayFile& file : files) total += file.bytes;
  for (const ReplayFile& file : files) {
    if (total <= most_bytes) return;
    std::error_code error;
    const auto is_this = [&](const fs::path& path) {
      return fs::equivalent(path, file.path, error);
    };
    const bool needed = std::ranges::any_of(spared, is_this) || !is_finished(file);
    if (needed && !has_successor(file, {&file + 1, files.data() + files.size()})) continue;
    fs::remove(file.path, error);
    if (error) {
      log(LogLevel::Warn, "cannot delete " + file.path.string() + ": " + error.message());
    } else {
      log(LogLevel::Info, "deleted " + file.path.string() + " to stay within the size cap");
      total -= file.bytes;
    }
  }
}

}  // namespace kirkwood::server

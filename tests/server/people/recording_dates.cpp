#include "tests/server/people/recording_dates.hpp"

#include <vector>

#include "server/wall_clock.hpp"

namespace kirkwood::tests::people {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::sys_days kClockStart = std::chrono::year(2020) / 1 / 1;

std::string without_date(const fs::path& file) {
  const std::string name = file.filename().string();
  return name.substr(name.find('-'));
}

}  // namespace

void RecordingDates::look(protocol::Time now) {
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    Dates& dates = files_.try_emplace(without_date(file), now, now).first->second;
    const std::uintmax_t bytes = file.file_size();
    if (std::exchange(dates.bytes, bytes) != bytes) dates.written = now;
  }
}

void RecordingDates::apply(protocol::Time now) {
  look(now);
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder_), {})) {
    const std::string rest = without_date(file);
    const Dates& dates = files_.at(rest);
    const auto started = std::chrono::floor<std::chrono::seconds>(kClockStart + dates.started);
    fs::last_write_time(file, std::chrono::file_clock::from_sys(kClockStart + dates.written));
    fs::rename(file, folder_ / (server::time_text(started, "%Y%m%dT%H%M%SZ") + rest));
  }
}

}  // namespace kirkwood::tests::people

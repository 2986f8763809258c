#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "client/app/menu/items.hpp"
#include "client/app/pages/pages.hpp"
#include "replays/reader.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 200;

using DatedFile = std::pair<std::time_t, fs::path>;

std::vector<DatedFile> newest_replays(const fs::path& folder) {
  std::vector<DatedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    struct stat status {};
    if (entry->path().extension() == ".kwr" && ::stat(entry->path().c_str(), &status) == 0 &&
        S_ISREG(status.st_mode)) {
      files.emplace_back(status.st_mtime, entry->path());
    }
  }
  std::ranges::sort(files, std::greater());
  files.resize(std::min(files.size(), kMostListed));
  return files;
}

std::string date_text(std::time_t time) {
  std::tm local{};
  std::array<char, 32> text{};
  ::localtime_r(&time, &local);
  std::strftime(text.data(), text.size(), "%d %b %H:%M", &local);
  return text.data();
}

std::string contents_text(const fs::path& path) {
  sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(path);
  if (!reader) return std::string(replays::status_name(reader.error().status));
  const replays::Index index = reader->index();
  const sim::Tick first = index.keyframes.empty() ? index.last_tick : index.keyframes[0].tick;
  const unsigned long long seconds = (index.last_tick - first) / sim::kTicksPerSecond;
  std::array<char, 32> length{};
  std::snprintf(length.data(), length.size(), "%llu:%02llu", seconds / 60, seconds % 60);
  const sim::Rules& rules = reader->header().rules;
  return rules.levels[0].name + ", " + std::string(sim::mode_name(rules.mode)) + ", " +
         length.data();
}

}  // namespace

PageSource replays_page(App& app) {
  const fs::path& folder = app.profile().files.replays;
  Page page{.title = "Replays"};
  for (const DatedFile& file : newest_replays(folder)) {
    const fs::path& path = file.second;
    Item item = button(
        date_text(file.first), [&app, path] { app.watch_replay(path); },
        sim::to_plain_text(path.filename().string()));
    item.value = contents_text(path);
    page.items.push_back(std::move(item));
  }
  page.note = (page.items.empty() ? "None yet. Each game that you play here is saved in " : "In ") +
              sim::to_plain_text(folder.string());
  return [page] { return page; };
}

}  // namespace kirkwood::client

#include <cstdio>
#include <ctime>

#include "client/app/menu/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/replay_list.hpp"
#include "replays/reader.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 200;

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

/// A browser keeps a replay only as long as its tab, so it offers to save each one.
PageSource browser_replay_page(App& app, const fs::path& path) {
  return [&app, path] {
    return Page{.title = "Replay",
                .note = contents_text(path),
                .items = {button("Watch", [&app, path] { app.watch_replay(path); }),
                          button(
                              "Save as a file", [&app, path] { app.browser()->save_file(path); },
                              "It plays here, on the desktop and in kirkwood-replay.")}};
  };
}

}  // namespace

PageSource replays_page(App& app) {
  const fs::path& folder = app.profile().files.replays;
  Page page{.title = "Replays"};
  for (const ListedReplay& file : newest_replays(folder, kMostListed)) {
    const fs::path& path = file.path;
    Item item = button(
        os::date_text(file.changed, os::TimeZone::Local, "%d %b %H:%M"),
        [&app, path] {
          if (app.browser() == nullptr) return app.watch_replay(path);
          app.menu().push(browser_replay_page(app, path));
        },
        sim::to_plain_text(path.lexically_relative(folder).string()));
    item.value = file.is_broken_link ? "broken link" : contents_text(path);
    page.items.push_back(std::move(item));
  }
  page.note = (page.items.empty() ? "None yet. Each game that you play here is saved in " : "In ") +
              sim::to_plain_text(folder.string());
  if (app.browser() != nullptr) {
    page.note = "Games played in this tab. They go when it is closed, unless you save them.";
    page.items.push_back(button(
        "Open a file", [&app] { app.browser()->choose_replay(); }, "Or drop one on this page."));
  }
  return [page] { return page; };
}

}  // namespace kirkwood::client

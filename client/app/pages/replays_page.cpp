
#include "client/app/menu/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/replay_list.hpp"
#include "client/hud/wording.hpp"
#include "client/viewer/replay_scanner.hpp"
#include "replays/file/file_lock.hpp"
#include "replays/reader.hpp"
#include "sim/os/clock.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostListed = 200;
/// Beyond the selection, so that their players are known by the time that they scroll into view.
constexpr std::size_t kRowsScannedAhead = 12;

struct Row {
  fs::path path;
  std::string date;
  std::string match;   ///< Its level and mode, or what is wrong with the file.
  std::string length;  ///< Empty if it cannot be read.
};
using Rows = std::shared_ptr<std::vector<Row>>;

Row row_for(const ListedReplay& file) {
  Row row{file.path,
          os::date_text(std::chrono::system_clock::to_time_t(file.changed), os::TimeZone::Local,
                        "%d %b %H:%M"),
          "broken link"};
  if (file.is_broken_link) return row;
  sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(file.path);
  if (!reader) {
    row.match = replays::status_name(reader.error().status);
    return row;
  }
  const replays::Index index = reader->index();
  const sim::Tick first = index.keyframes.empty() ? index.last_tick : index.keyframes[0].tick;
  const sim::Rules& rules = reader->header().rules;
  row.match = rules.levels[0].name + ", " + std::string(sim::mode_name(rules.mode));
  row.length = clock_text((index.last_tick - first) / sim::kTicksPerSecond);
  return row;
}

/// The outcome comes first, since a long list of players is cut short.
std::string summary_text(const ReplaySummary* summary) {
  if (summary == nullptr) return "…";
  std::string text = summary->outcome;
  for (const std::string& player : summary->players)
    text += (&player != summary->players.data() ? ", " : text.empty() ? "" : " · ") + player;
  return text;
}

void erase(App& app, const Rows& rows, const fs::path& path) {
  app.menu().pop();
  std::error_code error;
  if (fs::exists(path, error) && !replays::FileLock::claim(path))
    return app.report("Cannot delete the replay", "a game is still recording it");
  if (fs::remove(path, error); error)
    return app.report("Cannot delete the replay", error.message());
  std::erase_if(*rows, [&](const Row& row) { return row.path == path; });
  app.menu().pop();
}

PageSource replay_page(App& app, const Rows& rows, const Row& row) {
  return [&app, rows, row] {
    constexpr std::size_t kMostSummaryBytes = 160;
    const fs::path& path = row.path;
    const std::string name = sim::to_plain_text(path.filename().string());
    const std::shared_ptr<ReplayScanner> scanner = app.replay_scanner();
    const std::string summary = summary_text(scanner->summary_of(path));
    Page page{.title = row.date,
              .note = row.match + (row.length.empty() ? "" : ", " + row.length) + "\n" +
                      std::string(sim::cut_to_fit(summary, kMostSummaryBytes)),
              .items = {button(
                  "Watch", [&app, path] { app.watch_replay(path); }, name)},
              .keep_alive = scanner};
    if (app.browser() != nullptr) {
      page.items.push_back(button(
          "Save as a file", [&app, path] { app.browser()->save_file(path); },
          "It plays here, on the desktop and in kirkwood-replay."));
    }
    const Item action = button("Delete", [&app, rows, path] { erase(app, rows, path); });
    page.items.push_back(button("Delete", [&app, name, action] {
      app.menu().push(
          confirm_page(app, "Delete the replay?", name + " cannot be brought back.", action));
    }));
    return page;
  };
}

}  // namespace

PageSource replays_page(App& app) {
  const fs::path& folder = app.profile().files.replays;
  const auto rows = std::make_shared<std::vector<Row>>();
  for (const ListedReplay& file : newest_replays(folder, kMostListed))
    rows->push_back(row_for(file));
  return [&app, &folder, rows] {
    const std::shared_ptr<ReplayScanner> scanner = app.replay_scanner();
    Page page{.title = "Replays", .keep_alive = scanner};
    const std::size_t selected = app.menu().open() ? app.menu().selected() : 0;
    for (const Row& row : *rows) {
      const std::size_t index = page.items.size();
      const bool is_near =
          index <= selected + kRowsScannedAhead && selected <= index + kRowsScannedAhead;
      Item item = button_with(
          row.date + "  " + row.match, row.length,
          [&app, rows, row] { app.menu().push(replay_page(app, rows, row)); },
          sim::to_plain_text(row.path.lexically_relative(folder).string()));
      item.detail = summary_text(is_near ? scanner->summary_of(row.path) : nullptr);
      page.items.push_back(std::move(item));
    }
    page.note = (rows->empty() ? "None yet. Each game that you play here is saved in " : "In ") +
                sim::to_plain_text(folder.string());
    if (!app.replay_url().empty()) {
      page.items.push_back(button_with(
          "Your last match on a server", "Copy the link",
          [&app] { app.copy_to_clipboard(app.replay_url()); }, app.replay_url()));
    }
    if (app.browser() != nullptr) {
      page.note =
          "This browser keeps the newest 32 MB of the games played in it. Save one as a file to "
          "keep it for good.";
      page.items.push_back(button(
          "Open a file", [&app] { app.browser()->choose_replay(); }, "Or drop one on this page."));
    }
    return page;
  };
}

}  // namespace kirkwood::client

#include "server/web/results_pages.hpp"

#include "replays/daily.hpp"
#include "server/web/results_rows.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using replays::RoundResult;

constexpr auto kResultsPages =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"rounds", "Rounds"},
                                                                  {"standings", "Standings"},
                                                                  {"records", "Records"},
                                                                  {"daily", "Daily challenge"}});

using QueryFields = std::initializer_list<std::pair<std::string_view, std::string>>;

std::string query_text(QueryFields fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    if (!value.empty()) text += std::string(name) + '=' + sim::percent_encoded(value) + '&';
  }
  return '?' + text;
}

Html button_link(const std::string& url, std::string_view label, bool is_current = false) {
  return Html::fill(R"(<a class="button" href="{{url}}" {{current}}>{{label}}</a>)",
                    {{"url", url},
                     {"label", label},
                     {"current", is_current ? Html::fill(R"(aria-current="page")") : Html()}});
}

Html page_links(std::size_t page, bool has_next, QueryFields fields) {
  const std::string start = query_text(fields) + "page=";
  Html links;
  if (page > 1) links += button_link(start + std::to_string(page - 1), "Previous");
  if (has_next) links += button_link(start + std::to_string(page + 1), "Next");
  return Html::fill(R"(<nav class="actions">{{links}}</nav>)", {{"links", links}});
}

Html section(const Html& title, std::initializer_list<Html> parts) {
  Html content;
  for (const Html& part : parts) content += part;
  return Html::fill("<section><h2>{{title}}</h2>\n{{content}}</section>\n",
                    {{"title", title}, {"content", content}});
}

ResultsPage problem_page(int status, std::string_view cause) {
  return {status, Html::fill(R"(<p class="problem">{{cause}}</p>)", {{"cause", cause}})};
}

std::string day_text(WallTime day) {
  return time_text(day, "%Y-%m-%d");
}

Html rounds_page(const ResultsDesk& desk, const ResultsQuery& query) {
  const PageOf<RoundResult> listed = desk.rounds(query.rounds(), query.page);
  const Html search = Html::fill(R"(<form class="card fields search">
  <label>Player <input name="player" value="{{player}}" placeholder="Name or id"></label>
  <label>Room <input name="room" value="{{room}}" placeholder="Any"></label>
  <button class="button main">Search</button></form>)",
                                 {{"player", query.player}, {"room", query.room}});
  return section(
      "Recent rounds",
      {search, ResultsRows(desk, "").round_cards(listed.rows, PlayerId::parse(query.player)),
       page_links(query.page, listed.has_next, {{"player", query.player}, {"room", query.room}})});
}

Html standings_page(const ResultsDesk& desk, const ResultsQuery& query) {
  const PageOf<replays::Standing> listed = desk.standings(query);
  Html periods;
  for (const auto& [label, days] :
       {std::pair("Today", 1), {"7 days", 7}, {"30 days", 30}, {"All time", 0}}) {
    const std::string since = days > 0 ? day_text(wall_now() - std::chrono::days(days - 1)) : "";
    periods += button_link("standings" + query_text({{"room", query.room}, {"since", since}}),
                           label, query.since == since && query.until.empty());
  }
  const Html search = Html::fill(
      R"(<form class="card fields search">
  <label>Room <input name="room" value="{{room}}" placeholder="All"></label>
  <label>From <input name="since" type="date" value="{{since}}"></label>
  <label>To <input name="until" type="date" value="{{until}}"></label>
  <button class="button main">Show</button></form><nav class="actions tabs">{{periods}}</nav>)",
      {{"room", query.room}, {"since", query.since}, {"until", query.until}, {"periods", periods}});
  return section(
      "Standings",
      {search, ResultsRows(desk, "").standings_table(listed.rows),
       page_links(query.page, listed.has_next,
                  {{"room", query.room}, {"since", query.since}, {"until", query.until}}),
       Html::fill("<p>Versus rounds only, by UTC days. A rating starts at 1000 in each table, and "
                  "moves only in rounds against other people. A name leads to its rounds.</p>")});
}

ResultsPage player_page(const ResultsDesk& desk, std::string_view id, const ResultsQuery& query) {
  const std::optional<PlayerId> player = PlayerId::parse(id);
  const replays::RoundFilter filter{.player = player ? player->text() : ""};
  const PageOf<RoundResult> listed =
      player ? desk.rounds(filter, query.page) : PageOf<RoundResult>();
  if (!player || listed.rows.empty()) return problem_page(404, "There are no such rounds here.");
  const std::optional<replays::Standing> standing = desk.standing_of(*player);
  std::string name;
  for (const replays::RoundPlayer& each : listed.rows[0].round.players) {
    if (each.id == player && (name.empty() || !each.is_guest)) name = each.name;
  }
  const ResultsRows rows(desk, "../");
  Html content = Html::fill(
      R"(<section><h3 class="title"><bdi>{{name}}</bdi></h3><p>Player {{id}}</p>{{table}}</section>)",
      {{"name", name},
       {"id", filter.player},
       {"table", standing ? rows.standings_table({&*standing, 1}) : Html()}});
  return {200, content += section("Rounds", {rows.round_cards(listed.rows, player),
                                             page_links(query.page, listed.has_next, {})})};
}

std::span<const RoundResult> runs_in(const std::vector<RecordTable>& tables, sim::Count level,
                                     bool together) {
  for (const RecordTable& table : tables) {
    if (table.kind.level == level && table.kind.together == together) return table.runs;
  }
  return {};
}

std::string title_of(const sim::Level& level) {
  return "Level " + std::to_string(level.number) + " · " + level.name;
}

Html records_page(const ResultsDesk& desk, ResultsQuery query) {
  const sim::Difficulty difficulty = query.difficulty.value_or(sim::Difficulty::Normal);
  query.difficulty = difficulty;
  const auto url = [](std::optional<sim::Count> level, sim::Difficulty wanted) {
    return "records" + query_text({{"level", level ? std::to_string(*level) : ""}}) +
           "difficulty=" + std::string(word_for(wanted));
  };
  Html tabs;
  for (const auto& [each, label] : {std::pair(sim::Difficulty::Easy, "Easy"),
                                    {sim::Difficulty::Normal, "Normal"},
                                    {sim::Difficulty::Hard, "Hard"}})
    tabs += button_link(url(query.level, each), label, each == difficulty);
  tabs = Html::fill(R"(<nav class="actions tabs">{{tabs}}</nav>)", {{"tabs", tabs}});

  const ResultsRows rows(desk, "");
  const std::vector<RecordTable> tables =
      desk.records(query, query.level ? replays::kRecordsPerTable : 1);
  if (query.level) {
    return section(
        title_of(sim::builtin_levels()[*query.level - 1]),
        {tabs, Html::fill("<h3>Alone</h3>"),
         rows.runs_table(runs_in(tables, *query.level, false), 0), Html::fill("<h3>Together</h3>"),
         rows.runs_table(runs_in(tables, *query.level, true), 0)});
  }
  Html cards;
  for (const sim::Level& level : sim::builtin_levels()) {
    const auto best = [&](bool together) {
      const std::span<const RoundResult> runs = runs_in(tables, level.number, together);
      return runs.empty() ? Html("nobody yet") : rows.run_line(runs[0]);
    };
    cards += Html::fill(
        R"(<li class="card"><div><h3>{{title}}</h3><p>Alone: {{alone}}</p><p>Together: {{together}}</p></div>
  <div class="actions">{{more}}</div></li>
)",
        {{"title", title_of(level)},
         {"alone", best(false)},
         {"together", best(true)},
         {"more", button_link(url(level.number, difficulty), "Top ten")}});
  }
  return section("Records",
                 {tabs, Html::fill(R"(<ul class="cards">{{cards}}</ul>)", {{"cards", cards}}),
                  Html::fill("<p>The fastest clears on this server, under stock rules "
                             "and without bots. Each time opens its replay.</p>")});
}

ResultsPage daily_page(const ResultsDesk& desk, const ResultsQuery& query, bool offers_daily) {
  const std::optional<DailyTable> table = desk.daily(query);
  if (!table) return problem_page(404, "That day has not begun.");
  Html actions;
  if (table->is_today && offers_daily) {
    actions = Html::fill(R"(<a class="button main" href="play?room={{room}}">Play</a>)",
                         {{"room", replays::kDailyRoom}});
  }
  Html days =
      button_link("daily?day=" + day_text(table->day - std::chrono::days(1)), "The day before");
  if (!table->is_today) days += button_link("daily", "Today");
  const Html challenge = Html::fill(
      R"(<div id="challenge" class="card"><div><h3>{{title}}</h3><p>{{briefing}}</p><p>{{terms}}</p></div>
<div class="actions">{{actions}}</div></div>)",
      {{"title", title_of(table->level)},
       {"briefing", table->level.briefing},
       {"terms", offers_daily ? "Everyone flies the same field, alone, until midnight UTC. Try as "
                                "often as you like: your best counts."
                              : "It cannot be played here, because players cannot make rooms."},
       {"actions", actions}});
  return {
      200,
      section("Daily challenge · " + day_text(table->day),
              {challenge, ResultsRows(desk, "").runs_table(table->runs.rows, table->runs.skipped),
               page_links(query.page, table->runs.has_next, {{"day", day_text(table->day)}}),
               Html::fill(R"(<nav class="actions">{{days}}</nav>)", {{"days", days}})})};
}

}  // namespace

bool is_results_path(std::string_view path) {
  if (path.starts_with(kPlayerPagePrefix))
    return path.find('/', kPlayerPagePrefix.size()) == std::string_view::npos;
  if (path.starts_with("/api/")) path.remove_prefix(4);
  return std::ranges::any_of(kResultsPages, [&](const auto& page) {
    return path.starts_with('/') && path.substr(1) == page.first;
  });
}

Html results_links(std::string_view root, std::string_view current_path) {
  Html links = button_link(root.empty() ? "./" : std::string(root), "Rooms", current_path == "/");
  for (const auto& [name, label] : kResultsPages)
    links +=
        button_link(std::string(root) + std::string(name), label, current_path.substr(1) == name);
  return Html::fill(R"(<nav class="actions tabs">{{links}}</nav>)", {{"links", links}});
}

ResultsPage results_page(const ResultsDesk& desk, std::string_view path,
                         const sim::Result<ResultsQuery>& query, bool offers_daily) {
  if (!query) return problem_page(400, "In this page's address, " + query.error().message + '.');
  if (path == "/rounds") return {200, rounds_page(desk, *query)};
  if (path == "/standings") return {200, standings_page(desk, *query)};
  if (path == "/records") return {200, records_page(desk, *query)};
  if (path == "/daily") return daily_page(desk, *query, offers_daily);
  return player_page(desk, path.substr(kPlayerPagePrefix.size()), *query);
}

}  // namespace kirkwood::server

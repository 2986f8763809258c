#include "server/web/results_query.hpp"

#include "sim/levels/builtin.hpp"
#include "sim/rules/keys.hpp"
#include "sim/toml/times.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

template <class Row, class Pointer>
PageOf<Row> copy_of(const PageOf<Pointer>& page) {
  PageOf<Row> copy{.skipped = page.skipped, .has_next = page.has_next};
  copy.rows.reserve(page.rows.size());
  for (const Row* row : page.rows) copy.rows.push_back(*row);
  return copy;
}

}  // namespace

sim::Result<ResultsQuery> ResultsQuery::parse(const std::string& query) {
  const auto field = [&](std::string_view name) {
    return std::string(sim::trimmed(sim::to_plain_text(sim::form_value(query, name).value_or(""))));
  };
  ResultsQuery asked{.room = sim::typed_name(field("room"), sim::Name::kMaxBytes),
                     .player = sim::typed_name(field("player"), sim::Name::kMaxBytes),
                     .since = field("since"),
                     .until = field("until")};
  asked.standings = {asked.room, sim::typed_time(asked.since),
                     sim::typed_end_of_period(asked.until)};
  asked.day = sim::typed_time(field("day"));
  for (const auto& [name, is_read] : {std::pair("since", asked.standings.since.has_value()),
                                      {"until", asked.standings.before.has_value()},
                                      {"day", asked.day.has_value()}}) {
    if (!is_read && !field(name).empty())
      return sim::Error{std::string(name) + " must be like 2031-05-17 or 2031-05-17T20:00, in UTC"};
  }
  if (const std::string text = field("page"); !text.empty()) {
    const std::optional<std::uint64_t> page = sim::typed_whole(text, 1, UINT32_MAX);
    if (!page) return sim::Error{"page must be a whole number from 1"};
    asked.page = *page;
  }
  if (const std::string text = field("level"); !text.empty()) {
    const std::size_t levels = sim::builtin_levels().size();
    asked.level = sim::typed_whole(text, 1, levels);
    if (!asked.level) return sim::Error{"level must be from 1 to " + std::to_string(levels)};
  }
  if (const std::string text = field("difficulty"); !text.empty()) {
    asked.difficulty = sim::named_by<sim::Difficulty>(sim::typed_word(text));
    if (!asked.difficulty) return sim::Error{"difficulty must be easy, normal or hard"};
  }
  return asked;
}

bool ResultsQuery::wants(const replays::RecordKind& kind) const {
  return kind.rules_version == sim::kRulesVersion && level.value_or(kind.level) == kind.level &&
         difficulty.value_or(kind.difficulty) == kind.difficulty;
}

PageOf<replays::RoundResult> page_of_rounds(const replays::Ledger& ledger,
                                            const replays::RoundFilter& filter, std::size_t page) {
  constexpr std::size_t kCount = ResultsQuery::kRoundsPerPage;
  PageOf<const replays::RoundResult*> found{.skipped = (page - 1) * kCount};
  found.rows = ledger.rounds(filter, found.skipped, kCount + 1);
  found.has_next = found.rows.size() > kCount;
  if (found.has_next) found.rows.pop_back();
  return copy_of<replays::RoundResult>(found);
}

PageOf<replays::RoundResult> page_of_runs(const replays::BestRuns& table, std::size_t page) {
  return copy_of<replays::RoundResult>(page_of(table.runs(), page));
}

PageOf<replays::Standing> page_of_standings(replays::Ledger& ledger, const ResultsQuery& query) {
  return copy_of<replays::Standing>(
      page_of(ledger.standings(query.standings).ranked(), query.page));
}

}  // namespace kirkwood::server

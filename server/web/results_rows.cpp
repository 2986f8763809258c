#include "server/web/results_rows.hpp"

#include "replays/provenance/provenance.hpp"
#include "replays/results/wording.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using replays::Round;
using replays::RoundPlayer;
using replays::RoundResult;

/// A card names this many, the best first.
constexpr std::size_t kMostOnACard = 16;

Html tag(std::string_view text) {
  return Html::fill(R"( <span class="tag">{{text}}</span>)", {{"text", text}});
}

std::string outcome_text(const RoundResult& result) {
  const Round& round = result.round;
  if (result.is_cleared()) {
    return "Cleared in " + replays::clock_text(round.play_ticks) +
           (round.medal != sim::Medal::None ? ", " + std::string(word_for(round.medal)) : "");
  }
  if (round.outcome == sim::Phase::GameOver) return "Game over";
  if (const auto& scores = round.team_scores; scores && round.winning_team != sim::Team::None) {
    const auto [low, high] = std::ranges::minmax(*scores);
    return (round.winning_team == sim::Team::Blue ? "Blue won, " : "Orange won, ") +
           std::to_string(high) + " to " + std::to_string(low);
  }
  return round.winner_seat && !round.team_scores ? round.winner + " won" : "A draw";
}

Html date_of(const RoundResult& result) {
  const replays::Moment ended = result.ended.value_or(replays::Moment());
  return Html::fill(R"(<time datetime="{{iso}}">{{date}}</time>)",
                    {{"iso", replays::moment_text(ended)},
                     {"date", replays::moment_text(ended, "%d %b %Y, %H:%M UTC")}});
}

Html table_of(std::string_view head, const Html& rows) {
  return Html::fill(
      R"(<div class="card sheet"><table><thead><tr>{{head}}</tr></thead><tbody>{{rows}}</tbody></table></div>)",
      {{"head", Html::fill(head)}, {"rows", rows}});
}

}  // namespace

Html ResultsRows::player_link(const replays::PlayerSummary& player) const {
  const bool has_page = player.id && !player.is_guest;
  Html link = Html::fill(
      has_page ? R"(<a href="{{root}}players/{{id}}"><bdi>{{name}}</bdi></a>)"
               : "<bdi>{{name}}</bdi>",
      {{"root", root_}, {"id", has_page ? player.id->text() : ""}, {"name", player.name}});
  if (player.pilot != sim::Pilot::Person) link += tag(word_for(player.pilot));
  if (player.is_guest) link += tag("guest");
  return link;
}

Html ResultsRows::crew(const RoundResult& run) const {
  Html names;
  for (const RoundPlayer& player :
       std::span(run.round.players).first(std::min(run.round.players.size(), kMostOnACard))) {
    if (!names.markup().empty()) names += ", ";
    names += player_link(player);
  }
  return names;
}

std::optional<std::string> ResultsRows::watch_url(const RoundResult& result,
                                                  const std::optional<PlayerId>& player) const {
  const std::optional<std::string> name = desk_.replay_name(result);
  if (!name) return std::nullopt;
  std::optional<sim::SeatId> seat = result.round.winner_seat;
  for (const RoundPlayer& each : result.round.players) {
    if (player && each.id == player && !each.is_guest) seat = each.seat;
  }
  return root_ + "watch?replay=" + *name + (seat ? "&seat=" + std::to_string(*seat) : "");
}

Html ResultsRows::round_card(const RoundResult& result,
                             const std::optional<PlayerId>& player) const {
  std::vector<const RoundPlayer*> best;
  best.reserve(result.round.players.size());
  for (const RoundPlayer& each : result.round.players) best.push_back(&each);
  std::ranges::stable_sort(best, std::greater(), &RoundPlayer::score);
  Html names;
  for (const RoundPlayer* each : std::span(best).first(std::min(best.size(), kMostOnACard))) {
    names += Html::fill(R"(<li>{{player}} <span class="score">{{score}}</span></li>)",
                        {{"player", player_link(*each)}, {"score", std::to_string(each->score)}});
  }
  Html tags;
  if (!result.has_stock_rules) tags += tag("modified rules");
  if (!result.signed_by) tags += tag("unsigned");
  if (result.is_struck) tags += tag("struck out");
  const std::optional<std::string> watch = watch_url(result, player);
  const Html actions =
      watch
          ? Html::fill(R"(<a class="button" href="{{watch}}">Watch</a>
  <a class="button" href="{{watch}}&amp;highlight=1">Best moment</a>
  <a class="button" href="{{root}}replays/{{name}}" download>Save</a>)",
                       {{"watch", *watch}, {"root", root_}, {"name", round_replay_name(result.id)}})
          : Html::fill("<p>Its replay has been deleted.</p>");
  return Html::fill(R"(<li class="card round">
  <div><h3>{{outcome}}{{tags}}</h3>
  <p><a href="{{root}}rounds?room={{room_url}}"><bdi>{{room}}</bdi></a> · {{mode}} · <bdi>{{level}}</bdi> · {{date}}</p>
  <ul class="names">{{names}}</ul></div>
  <div class="actions">{{actions}}</div>
</li>
)",
                    {{"outcome", outcome_text(result)},
                     {"tags", tags},
                     {"root", root_},
                     {"room_url", sim::percent_encoded(result.room)},
                     {"room", result.room},
                     {"mode", sim::rules_of(result.mode).title},
                     {"level", result.round.level_name},
                     {"date", date_of(result)},
                     {"names", names},
                     {"actions", actions}});
}

Html ResultsRows::round_cards(std::span<const RoundResult> rounds,
                              const std::optional<PlayerId>& player) const {
  Html cards;
  for (const RoundResult& result : rounds) cards += round_card(result, player);
  if (rounds.empty()) cards = Html::fill("<li><p>No finished round is here yet.</p></li>");
  return Html::fill(R"(<ul class="cards">{{cards}}</ul>)", {{"cards", cards}});
}

Html ResultsRows::standings_table(std::span<const replays::Standing> standings) const {
  if (standings.empty()) return Html::fill("<p>No versus round has been finished here yet.</p>");
  Html rows;
  for (const replays::Standing& each : standings) {
    rows += Html::fill(
        R"(<tr><td>{{place}}</td><th scope="row">{{player}}</th><td><b>{{rating}}</b></td><td>{{rounds}}</td>)"
        R"(<td>{{wins}}</td><td class="minor">{{kills}}</td><td class="minor">{{deaths}}</td></tr>)"
        "\n",
        {{"place", std::to_string(each.place)},
         {"player", player_link({.name = each.name, .id = each.id, .pilot = each.pilot})},
         {"rating", each.rating ? std::to_string(*each.rating) : "–"},
         {"rounds", std::to_string(each.rounds)},
         {"wins", std::to_string(each.wins)},
         {"kills", std::to_string(each.kills)},
         {"deaths", std::to_string(each.deaths)}});
  }
  return table_of(R"(<td>#</td><th>Player</th><td>Rating</td><td>Rounds</td><td>Wins</td>)"
                  R"(<td class="minor">Kills</td><td class="minor">Deaths</td>)",
                  rows);
}

Html ResultsRows::time_link(const RoundResult& run) const {
  const std::optional<std::string> watch = watch_url(run, std::nullopt);
  return Html::fill(
      watch ? R"(<a class="watch" href="{{watch}}" title="Watch it">▶&nbsp;{{time}}</a>)"
            : "{{time}}",
      {{"watch", watch.value_or("")}, {"time", replays::run_text(run)}});
}

Html ResultsRows::run_line(const RoundResult& run) const {
  return Html::fill("{{time}} {{crew}}", {{"time", time_link(run)}, {"crew", crew(run)}});
}

Html ResultsRows::runs_table(std::span<const RoundResult> runs, std::size_t skipped) const {
  if (runs.empty()) return Html::fill("<p>Nobody is here yet.</p>");
  Html rows;
  for (const RoundResult& run : runs) {
    rows += Html::fill(
        R"(<tr><td>{{place}}</td><th scope="row">{{crew}}</th><td>{{time}}</td><td>{{medal}}</td>)"
        R"(<td class="minor">{{date}}</td></tr>)"
        "\n",
        {{"place", std::to_string(++skipped)},
         {"crew", crew(run)},
         {"time", time_link(run)},
         {"medal", run.is_cleared() ? word_for(run.round.medal) : "–"},
         {"date", date_of(run)}});
  }
  return table_of(
      R"(<td>#</td><th>Flown by</th><td>Result</td><td>Medal</td><td class="minor">When</td>)",
      rows);
}

}  // namespace kirkwood::server

#include <algorithm>
#include <array>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr float kCardWidth = 560;
constexpr float kRowHeight = 18;
constexpr float kMedalLine = 26;
constexpr std::size_t kMostRows = 6;

struct Outcome {
  Words title;
  Colour colour;
  Words detail;
  std::string_view next;
};

Outcome outcome_of(const Painter& painter) {
  const Frame& frame = painter.frame;
  const protocol::MatchStatus& match = frame.view.match;
  if (match.phase == sim::Phase::LevelCleared)
    return {Words() << "Level cleared", good(), level_title(frame), "Next level in "};
  if (match.phase == sim::Phase::Victory)
    return {Words() << "Victory", kAmber, level_title(frame), "New campaign in "};
  if (match.phase == sim::Phase::GameOver)
    return {Words() << "Game over", danger(), cause_of_defeat(frame), "New campaign in "};

  Outcome round{winner_text(frame), kInk, level_title(frame), "Next round in "};
  if (player_in(frame.roster, match.winner) != nullptr)
    round.colour = painter.colour_of_seat(match.winner);
  if (frame.view.setup.teams) {
    round.colour = colour_of(team_colour(match.winning_team));
    round.detail << " · Blue " << match.blue_score << ", Orange " << match.orange_score;
  }
  return round;
}

/// It leaves out how a score adds up, and has the medal on a line of its own.
bool is_narrow(const Painter& painter) {
  return painter.card_width(kCardWidth) < kCardWidth;
}

void draw_heading(const Painter& painter, Point top, const Outcome& outcome) {
  const float unit = painter.unit;
  const float width = painter.card_width(414) - 2 * kMargin;
  TextStyle title = painter.style(kTitle, outcome.colour, Align::Centre);
  if (painter.canvas.measure(outcome.title, title) > width * unit) title.size = kLarge * unit;
  title.max_width = width * unit;
  painter.canvas.text(top + Point(0, 28 * unit), outcome.title, title);
  painter.canvas.text(top + Point(0, 57 * unit), outcome.detail,
                      painter.style(kBody, kDim, Align::Centre, width));
}

Colour colour_of_medal(sim::Medal medal) {
  if (medal == sim::Medal::Gold) return {1, 0.84F, 0.25F};
  return medal == sim::Medal::Silver ? Colour{0.8F, 0.85F, 0.92F} : Colour{0.85F, 0.52F, 0.28F};
}

/// The time, and in a level that was cleared the medal and what it takes.
void draw_time_and_medal(const Painter& painter, Point middle) {
  const protocol::Results& results = painter.frame.view.match.results;
  Canvas& canvas = painter.canvas;
  const float unit = painter.unit;
  Words time = Words() << "Time " << duration_text(results.play_ticks);
  if (results.medal == sim::Medal::None) {
    canvas.text(middle, time, painter.style(kBody, kInk, Align::Centre));
    return;
  }
  const auto condition = [&](float x, std::string_view text, bool met) {
    canvas.text(middle + Point(x * unit, 0), Words() << (met ? "✓ " : "✗ ") << text,
                painter.style(kBody, met ? good() : kDim, Align::Centre));
  };
  condition(is_narrow(painter) ? -65 : -170,
            time << " (par " << duration_text(results.par_ticks) << ")",
            results.play_ticks <= results.par_ticks);
  condition(is_narrow(painter) ? 105 : 170, "No ship lost", results.ships_lost == 0);
  if (is_narrow(painter)) middle.y -= kMedalLine * unit;
  const Colour colour = colour_of_medal(results.medal);
  canvas.disc(middle - Point(34 * unit, 0), 10 * unit, colour);
  canvas.ring(middle - Point(34 * unit, 0), 6.5F * unit, 1.2F * unit, kPanel.faded(0.5F));
  canvas.text(middle - Point(18 * unit, 0), name_of(results.medal), painter.style(kLarge, colour));
}

/// A row for each player, which adds up from left to right.
void draw_tallies(const Painter& painter, Point corner, const Standings& shown) {
  const float width = painter.card_width(kCardWidth) - 28;
  // Of the columns, with 0 for one that is left out.
  const auto right_edges = is_narrow(painter)
                               ? std::array<float, 6>{width - 130, 0, 0, 0, width - 62, width - 6}
                               : std::array<float, 6>{200, 268, 334, 400, 464, 526};
  Canvas& canvas = painter.canvas;
  const float unit = painter.unit;
  const bool rivals = rules_of(painter.frame.view.mode).rivals;
  const auto at = [&](std::size_t row, float x) {
    return corner + Point(x, (static_cast<float>(row) + 0.5F) * kRowHeight) * unit;
  };
  const std::array<std::string_view, 6> headings{
      "Accuracy",
      "Asteroids",
      "+ Enemies",
      rivals ? "+ Kills" : "+ Time left",
      std::string_view(rivals ? "= Score" : "= Level").substr(is_narrow(painter) ? 2 : 0),
      rivals ? "Kills" : "Total"};
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (right_edges[i] > 0)
      canvas.text(at(0, right_edges[i]), headings[i], painter.style(kSmall, kDim, Align::Right));
  }

  std::size_t row = 0;
  for (const auto [seat, place] : shown.rows()) {
    const protocol::Player& player = painter.frame.roster[seat];
    const protocol::Tally& tally = player.tally;
    const bool ours = std::count(painter.watched.begin(), painter.watched.end(), seat) > 0;
    const Point start = at(++row, 0);
    canvas.rect(
        {start.x, start.y - (kRowHeight - 1) * unit / 2, width * unit, (kRowHeight - 1) * unit},
        ours ? painter.colour_of_seat(seat).faded(0.2F) : kInk.faded(0.045F));
    canvas.text(at(row, 22), Words() << place, painter.style(kBody, kDim, Align::Right));
    canvas.text(at(row, 30), Words() << sign_of(player.team) << player.name.view(),
                painter.style(kBody, painter.colour_of_seat(seat), Align::Left, 130));
    const std::array<Words, 6> cells{
        accuracy_text(tally),
        Words() << tally.asteroid_points,
        Words() << tally.enemy_points,
        Words() << (rivals ? tally.rival_points : tally.time_points),
        Words() << tally.points(),
        Words() << (rivals ? player.score.kills : player.score.points)};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (right_edges[i] > 0)
        canvas.text(at(row, right_edges[i]), cells[i],
                    painter.style(kBody, i < 4 ? kDim : kInk, Align::Right));
    }
  }
}

/// Returns the middles of the card's top, and of where its foot begins.
std::pair<Point, Point> tally_card(Painter painter, const Outcome& outcome) {
  painter.over_scene = false;
  const float unit = painter.unit;
  const bool cleared = painter.frame.view.match.results.medal != sim::Medal::None;
  const std::string_view story = cleared ? std::string_view(painter.frame.level.debriefing) : "";
  const float width = painter.card_width(kCardWidth);
  const TextStyle prose = painter.style(kBody, kInk, Align::Centre, width - 50);
  const float above =
      104 + (cleared && is_narrow(painter) ? kMedalLine : 0) +
      (story.empty() ? 0 : painter.canvas.paragraph_height(story, prose) / unit + 6);
  const Standings shown = painter.standings.shortened(kMostRows, painter.watched);
  const float table = kRowHeight * static_cast<float>(shown.rows().size() + 1);
  const Point top = card(painter, width, above + table + 34, outcome.colour, 0.95F);
  painter.canvas.paragraph(top + Point(0, 80 * unit), story, prose);
  draw_time_and_medal(painter, top + Point(0, above - 19) * unit);
  draw_tallies(painter, top + Point(14 - width / 2, above) * unit, shown);
  return {top, top + Point(0, above + table) * unit};
}

}  // namespace

void draw_results(const Painter& painter, std::string_view news) {
  const Outcome outcome = outcome_of(painter);
  // A match under rules 1 keeps no tally.
  const bool tallied = painter.frame.view.match.results.play_ticks > 0;
  const auto [top, foot] =
      tallied ? tally_card(painter, outcome) : table_card(painter, 76, 34, outcome.colour);
  draw_heading(painter, top, outcome);
  Words footer;
  footer << news;
  if (painter.frame.wait_reason.empty()) footer << outcome.next << painter.seconds_left();
  painter.canvas.text(foot + Point(0, 17 * painter.unit), footer,
                      painter.style(kSmall, news.empty() ? kDim : kAmber, Align::Centre));
}

}  // namespace kirkwood::client::hud

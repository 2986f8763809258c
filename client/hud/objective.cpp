#include <algorithm>
#include <optional>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr std::uint64_t kHurrySeconds = 20;
constexpr float kHalfWidth = 95;

/// A caption over a bar, at the top of the pane.
struct Meter {
  Words caption;
  float level = 0;
  Colour colour = good();
};

float share(std::uint32_t done, std::uint32_t goal) {
  return static_cast<float>(done) / static_cast<float>(std::max(goal, 1U));
}

Meter counted(std::string_view label, std::uint32_t done, std::uint32_t goal, Colour colour) {
  return {Words() << label << " " << done << " / " << goal, share(done, goal), colour};
}

Meter objective_meter(const protocol::View& view) {
  const std::uint32_t done = view.match.done;
  const std::uint32_t goal = view.match.goal;
  const std::uint32_t current = std::min(done + 1, goal);
  switch (view.tuning.campaign_objective) {
    case sim::Objective::Burst:
      break;
    case sim::Objective::Hunt:
      return counted("Targets", done, goal, kAmber);
    case sim::Objective::Defend:
      return {Words() << "Defend: wave " << current << " / " << goal, share(done, goal), kAccent};
    case sim::Objective::Survive:
      return {Words() << "Survive: wave " << current << " / " << goal, share(done, goal), kAccent};
    case sim::Objective::Boss:
      return {Words() << name_of(view.tuning.boss_model) << ": phase " << current << " / " << goal,
              share(done, goal), danger()};
  }
  return counted("Burst", done, goal, good());
}

/// What else the objective turns on, if anything.
std::optional<Meter> second_meter(const Painter& painter) {
  const protocol::View& view = painter.frame.view;
  if (const protocol::ActorView* station = view.actor(sim::ActorKind::Station)) {
    return Meter{Words() << "Station " << std::lround(std::ceil(100 * station->health)) << "%",
                 station->health,
                 station->health < 0.3F ? danger().faded(painter.pulse()) : good()};
  }
  std::uint32_t weak_points = 0;
  float health = 0;
  for (const protocol::ActorView& actor : view.actors) {
    if (actor.kind != sim::ActorKind::WeakPoint) continue;
    ++weak_points;
    health += actor.health;
  }
  if (weak_points == 0) return std::nullopt;
  return Meter{
      Words() << weak_points << (weak_points == 1 ? " weak point" : " weak points") << " left",
      health / static_cast<float>(painter.recent.most_weak_points()), kAmber};
}

void draw_meter(const Painter& painter, int row, const Meter& meter) {
  const float y = 22 + 22.0F * static_cast<float>(row) + painter.drop();
  painter.canvas.text(painter.at(kTop, -kHalfWidth, y), meter.caption,
                      painter.style(kSmall, kInk, Align::Left, 140));
  painter.bar(painter.at(kTop, -kHalfWidth, y + 8), 2 * kHalfWidth, 4, meter.level, meter.colour);
}

void draw_scores(const Painter& painter) {
  const protocol::MatchStatus& match = painter.frame.view.match;
  if (painter.frame.view.setup.teams) {
    draw_meter(
        painter, 0,
        counted("▲ Blue", match.blue_score, match.goal, colour_of(team_colour(sim::Team::Blue))));
    draw_meter(painter, 1,
               counted("■ Orange", match.orange_score, match.goal,
                       colour_of(team_colour(sim::Team::Orange))));
  } else if (!painter.standings.rows().empty()) {
    const sim::SeatId leader = painter.standings.rows().front().seat;
    draw_meter(painter, 0,
               counted("Lead", painter.frame.roster[leader].score.points, match.goal,
                       painter.colour_of_seat(leader)));
  }
}

void draw_warm_up(const Painter& painter) {
  std::uint32_t people = 0;
  std::uint32_t ready = 0;
  for (const protocol::Player& player : painter.frame.roster) {
    if (!player.present || player.bot || player.away) continue;
    ++people;
    ready += player.ready ? 1 : 0;
  }
  painter.canvas.text(painter.at(kTop, 0, 19 + painter.drop()), "Warm-up",
                      painter.style(kLarge, kAccent, Align::Centre));
  painter.canvas.text(painter.at(kTop, 0, 38 + painter.drop()),
                      Words() << "Nothing counts. " << ready << " of " << people << " ready",
                      painter.style(kSmall, kInk, Align::Centre));
}

}  // namespace

void draw_objective(const Painter& painter) {
  const protocol::View& view = painter.frame.view;
  const sim::Goal goal = rules_of(view.mode).goal;
  if (view.match.phase == sim::Phase::WarmUp) return draw_warm_up(painter);
  if (goal == sim::Goal::None || view.match.phase != sim::Phase::Playing) return;

  // Waves cannot be lost on time, so they have no clock.
  const std::uint64_t seconds = painter.seconds_left();
  const bool timed =
      goal != sim::Goal::Objective || !comes_in_waves(view.tuning.campaign_objective);
  if (timed) {
    painter.canvas.text(
        painter.at(kTop, kHalfWidth, 17 + painter.drop()), clock_text(seconds),
        painter.style(kLarge, seconds <= kHurrySeconds ? danger().faded(painter.pulse()) : kInk,
                      Align::Right));
  }
  if (goal != sim::Goal::Objective) return draw_scores(painter);
  draw_meter(painter, 0, objective_meter(view));
  if (const std::optional<Meter> meter = second_meter(painter)) draw_meter(painter, 1, *meter);
}

}  // namespace kirkwood::client::hud

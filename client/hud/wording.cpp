#include "client/hud/wording.hpp"

#include <algorithm>

#include "client/hud/standings.hpp"

namespace kirkwood::client {
namespace {

template <class Enum, std::size_t kCount>
std::string_view pick(Enum value, const char* const (&names)[kCount]) {
  return names[std::min(static_cast<std::size_t>(value), kCount - 1)];
}

Words rivals_task(const protocol::View& view) {
  const std::uint32_t goal = view.match.goal;
  const float share = view.tuning.versus_asteroid_share;
  Words task = Words() << (share < 1 ? "Shoot rivals." : "Shoot rivals and asteroids.")
                       << " The first " << (view.setup.teams ? "team " : "") << "to " << goal
                       << " points wins.";
  if (share < 1)
    task << " Asteroids give at most "
         << static_cast<std::uint64_t>(share * static_cast<float>(goal)) << ".";
  return task;
}

}  // namespace

Words clock_text(std::uint64_t seconds) {
  return Words() << seconds / 60 << ":" << seconds / 10 % 6 << seconds % 10;
}

Words duration_text(sim::Tick ticks) {
  return clock_text((ticks + sim::kTicksPerSecond - 1) / sim::kTicksPerSecond);
}

std::string_view name_of(sim::Team team) {
  return pick(team, {"Any", "Blue", "Orange"});
}

std::string_view name_of(sim::Medal medal) {
  return pick(medal, {"", "Bronze", "Silver", "Gold"});
}

std::string_view name_of(sim::Difficulty difficulty) {
  return pick(difficulty, {"Easy", "Normal", "Hard"});
}

std::string_view name_of(sim::BossModel model) {
  return pick(model, {"Foreman", "Shepherd"});
}

Words task_of(const protocol::View& view) {
  const std::uint32_t goal = view.match.goal;
  switch (rules_of(view.mode).goal) {
    case sim::Goal::None:
      return {};
    case sim::Goal::TopScore:
      return rivals_task(view);
    case sim::Goal::Objective:
      break;
  }
  switch (view.tuning.campaign_objective) {
    case sim::Objective::Burst:
      break;
    case sim::Objective::Hunt:
      return Words() << "Destroy " << goal << (goal == 1 ? " marked target" : " marked targets");
    case sim::Objective::Defend:
      return Words() << "Defend the station through " << goal << (goal == 1 ? " wave" : " waves");
    case sim::Objective::Survive:
      return Words() << "Survive " << goal << (goal == 1 ? " wave" : " waves");
    case sim::Objective::Boss:
      return Words() << "Destroy the " << name_of(view.tuning.boss_model) << " by its weak points";
  }
  return Words() << "Burst " << goal << (goal == 1 ? " asteroid" : " asteroids");
}

Words cause_of_defeat(const Frame& frame) {
  const protocol::View& view = frame.view;
  const bool survivor =
      std::any_of(frame.roster.begin(), frame.roster.end(), [](const protocol::Player& player) {
        return player.present && player.score.status != sim::ShipStatus::Out;
      });
  const sim::Objective objective = view.tuning.campaign_objective;
  Words words;
  words << (!survivor                             ? "The last ship was lost"
            : objective == sim::Objective::Defend ? "The station was destroyed"
                                                  : "Time ran out");
  if (objective == sim::Objective::Burst || objective == sim::Objective::Hunt) {
    return words << " at " << view.match.done << " of " << view.match.goal;
  }
  return words << (objective == sim::Objective::Boss ? " in phase " : " in wave ")
               << std::min(view.match.done + 1, view.match.goal) << " of " << view.match.goal;
}

Words winner_text(const Frame& frame) {
  const protocol::MatchStatus& match = frame.view.match;
  if (match.winning_team != sim::Team::None)
    return Words() << name_of(match.winning_team) << " wins";
  if (const auto* winner = player_in(frame.roster, match.winner))
    return Words() << winner->name.view() << " wins";
  return Words() << (match.winner == sim::kNoSeat ? "A draw" : "The winner has left");
}

Words accuracy_text(const protocol::Tally& tally) {
  if (tally.shots_fired == 0) return Words() << "–";
  return Words() << std::min<std::uint64_t>(
                        100, std::uint64_t{100} * tally.shots_hit / tally.shots_fired)
                 << "%";
}

std::string_view sign_of(sim::Team team) {
  return team == sim::Team::None ? "" : team == sim::Team::Blue ? "▲ " : "■ ";
}

}  // namespace kirkwood::client

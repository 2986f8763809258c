#include "replays/scenario/possible_events.hpp"

#include <algorithm>

#include "replays/scenario/placed_bodies.hpp"

namespace kirkwood::replays {

std::optional<std::string> why_never(sim::EventKind kind, const Scenario& scenario) {
  using sim::Level;
  const sim::Goal goal = sim::rules_of(scenario.rules.mode).goal;
  const bool is_campaign = goal == sim::Goal::Objective;
  std::vector<Level> levels = scenario.rules.levels;
  levels[0] = level_as_placed(scenario);
  for (Level& level : levels) {
    if (is_campaign) continue;
    level.waves.clear();
    level.phases.clear();
    level.tuning.campaign_objective = sim::Objective::Burst;
  }
  const auto unless = [](bool can_happen, const std::string& cause) {
    return can_happen ? std::nullopt : std::optional(cause);
  };
  const auto needs = [&](const std::string& what, bool (*has)(const Level&)) {
    return unless(std::ranges::any_of(levels, has), "there is no " + what);
  };
  const std::string by_mode = "the mode is " + std::string(sim::mode_name(scenario.rules.mode));

  using enum sim::EventKind;
  switch (kind) {
    case AsteroidHit:
    case AsteroidBurst:
      return needs("asteroid", [](const Level& level) {
        return level.asteroid_count() > 0 ||
               std::ranges::any_of(level.waves, &sim::Wave::asteroids);
      });
    case DroneShot:
    case DroneExploded:
      return needs("drone", [](const Level& level) { return level.has_drones(); });
    case PickupTaken:
      return needs("pickup", [](const Level& level) { return level.tuning.pickup_chance > 0; });
    case ActorHit:
    case ActorDestroyed:
    case AttackWarned:
    case AttackFired:
      return needs("raider, target, station or boss",
                   [](const Level& level) { return level.actor_slots() > 0; });
    case MissileLaunched:
    case MissileExploded:
    case MissileShot:
      return needs("missile", [](const Level& level) { return level.tuning.missile_rounds > 0; });
    case WaveStarted:
      return needs("wave", [](const Level& level) { return !level.waves.empty(); });
    case BossPhaseStarted:
      return needs("boss", [](const Level& level) { return !level.phases.empty(); });
    case LevelCleared:
      return unless(is_campaign && levels.size() > 1,
                    is_campaign ? "clearing the last level is a victory" : by_mode);
    case GameOver:
    case Victory:
      return unless(is_campaign, by_mode);
    case RoundOver:
      return unless(goal == sim::Goal::TopScore, by_mode);
    case PlayStarted:
      return unless(goal != sim::Goal::None, by_mode);
    case PlayerLeft:
      return "nobody leaves a scenario";
    case ShipHit:
    case ShipBumped:
    case ShipSpawned:
    case ShipKilled:
    case PlayerJoined:
      break;
  }
  return unless(!scenario.seats.empty(), "there is no seat");
}

}  // namespace kirkwood::replays

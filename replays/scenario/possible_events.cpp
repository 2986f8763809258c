#include "replays/scenario/possible_events.hpp"

#include <algorithm>

#include "replays/scenario/placed_bodies.hpp"

namespace kirkwood::replays {

namespace {

using sim::Level;
using Cause = std::optional<std::string>;

/// With what is placed in them, and without what their mode ignores.
std::vector<Level> levels_as_played(const Scenario& scenario) {
  std::vector<Level> levels = scenario.rules.levels;
  levels[0] = level_as_placed(scenario);
  if (sim::rules_of(scenario.rules.mode).goal == sim::Goal::Objective) return levels;
  for (Level& level : levels) {
    level.waves.clear();
    level.phases.clear();
    level.tuning.campaign_objective = sim::Objective::Burst;
  }
  return levels;
}

Cause unless(bool can_happen, const std::string& cause) {
  return can_happen ? std::nullopt : Cause(cause);
}

bool has_actor(const Level& level, std::string_view kind) {
  if (kind == "raider") return level.has_raiders();
  return level.tuning.campaign_objective == (kind == "target"    ? sim::Objective::Hunt
                                             : kind == "station" ? sim::Objective::Defend
                                                                 : sim::Objective::Boss);
}

Cause against_filters(const ExpectedEvents& events, const Scenario& scenario,
                      const std::vector<Level>& levels) {
  const bool has_rivals = sim::rules_of(scenario.rules.mode).rivals && scenario.seats.size() > 1;
  if (events.seat && !has_rivals &&
      (events.victim || events.kind == sim::EventKind::ShipHit ||
       events.kind == sim::EventKind::ShipKilled))
    return "that seat has no rival";
  if (!events.detail) return std::nullopt;
  const std::string& detail = *events.detail;
  const sim::Detail meaning = type_of(events.kind).detail;
  if (meaning == sim::Detail::Team)
    return unless(detail == "none" || scenario.rules.has_teams(), "there are no teams");
  if (meaning == sim::Detail::Actor || meaning == sim::Detail::Attacker) {
    return unless(
        std::ranges::any_of(levels, [&](const Level& each) { return has_actor(each, detail); }),
        "there is no " + detail);
  }
  // The phase that a level starts at is not announced, unlike the wave.
  const sim::Count first =
      scenario.skipped_stages + (events.kind == sim::EventKind::WaveStarted ? 1 : 2);
  return unless(meaning != sim::Detail::Number || std::stoul(detail) >= first,
                "the level starts after that");
}

Cause against_kind(sim::EventKind kind, const Scenario& scenario,
                   const std::vector<Level>& levels) {
  const sim::Goal goal = sim::rules_of(scenario.rules.mode).goal;
  const bool is_campaign = goal == sim::Goal::Objective;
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

}  // namespace

Cause why_never(const ExpectedEvents& events, const Scenario& scenario) {
  const std::vector<Level> levels = levels_as_played(scenario);
  const Cause cause = against_kind(events.kind, scenario, levels);
  return cause ? cause : against_filters(events, scenario, levels);
}

}  // namespace kirkwood::replays

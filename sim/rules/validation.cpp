#include "sim/rules/validation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/base/text.hpp"
#include "sim/math/float_mode.hpp"
#include "sim/rules/keys.hpp"

namespace kirkwood::sim {
namespace {

using Problem = std::optional<LevelProblem>;

/// Random placement jams at about 38%, and a ship needs gaps to appear in.
constexpr double kMaxFill = 0.2;
// The grid's cells suit the mean density, so a big crowd in a small region would cost n².
constexpr Count kLargeGroup = 500;
constexpr double kLargeGroupShare = 0.05;

template <class Owner>
Problem check_ranges(Owner owner, std::optional<std::size_t> group) {
  for (const LevelKey<Owner>& key : keys_of<Owner>()) {
    if (!key.set(owner, key.get(owner))) {
      return LevelProblem{std::string(key.path), group, "must be " + key.allowed()};
    }
  }
  return std::nullopt;
}

Problem check_text(const char* key, const std::string& text, std::size_t least, std::size_t most) {
  if (text.size() >= least && text.size() <= most && is_plain_text(text)) return std::nullopt;
  return LevelProblem{key, std::nullopt,
                      "must be one line of text, " + std::to_string(least) + " to " +
                          std::to_string(most) + " bytes long"};
}

float largest_actor_m(const Level& level) {
  const Tuning& t = level.tuning;
  if (level.actor_slots() == 0) return 0;
  const auto radius_in = [&](Objective objective, float radius_m) {
    return t.campaign_objective == objective ? radius_m : 0;
  };
  return std::max({t.raider_radius_m, radius_in(Objective::Hunt, t.target_radius_m),
                   radius_in(Objective::Defend, t.station_radius_m),
                   radius_in(Objective::Boss, t.boss_radius_m + t.boss_weak_point_radius_m)});
}

/// Nothing may reach two images of one body, so that the nearest image is the only one.
Problem check_sides(const Level& level) {
  const Tuning& t = level.tuning;
  const float radius_m = std::max({level.largest_radius_m(), t.ship_radius_m, t.drone_radius_m,
                                   t.gun_radius_m, largest_actor_m(level)});
  const float fastest_target_mps =
      std::max({t.world_speed_cap_mps, t.ship_boost_speed_mps, t.drone_speed_mps});
  const float closing_mps = t.gun_speed_mps + t.ship_boost_speed_mps + fastest_target_mps;
  const float least_m = std::ceil(2 * (4 * radius_m + 2 * closing_mps * kTickSeconds));
  if (std::min({t.world_size_m.x, t.world_size_m.y, t.world_size_m.z}) >= least_m) {
    return std::nullopt;
  }
  return LevelProblem{"world.size_m", std::nullopt,
                      "must be from " + number_text(least_m) +
                          " to 20000 on every side, to hold the largest body and the fastest shot"};
}

double share_of_world(const AsteroidGroup& group) {
  return double{group.extent.x} * group.extent.y * group.extent.z;
}

/// The fraction of its region that one asteroid of the group fills.
double fill_per_asteroid(const Tuning& tuning, const AsteroidGroup& group) {
  const double radius = tuning.radius_of_rank_m(static_cast<int>(group.rank));
  const Vec3 size = tuning.world_size_m;
  return 4 * std::numbers::pi / 3 * radius * radius * radius /
         (double{size.x} * size.y * size.z * share_of_world(group));
}

bool regions_overlap(const AsteroidGroup& a, const AsteroidGroup& b) {
  for (int axis = 0; axis < 3; ++axis) {
    const float apart = std::abs(a.center[axis] - b.center[axis]);
    if (2 * std::min(apart, 1 - apart) >= a.extent[axis] + b.extent[axis]) return false;
  }
  return true;
}

Problem check_group_fits(const Level& level, std::size_t index) {
  const AsteroidGroup& group = level.groups[index];
  double free_fill = kMaxFill;
  Count placed = 0;
  for (std::size_t i = 0; i < index; ++i) {
    const AsteroidGroup& other = level.groups[i];
    placed += other.count;
    if (regions_overlap(group, other)) {
      free_fill -= other.count * fill_per_asteroid(level.tuning, other);
    }
  }
  double most = std::max(0.0, std::floor(free_fill / fill_per_asteroid(level.tuning, group)));
  std::string reason = "more would fill over 20% of their region";
  const auto limit_to = [&](double limit, const char* why) {
    if (limit >= most) return;
    most = limit;
    reason = why;
  };
  limit_to(kMaxAsteroids - placed, "a level holds at most 1000000 asteroids");
  if (level.tuning.pool_asteroids > 0) {
    limit_to(level.tuning.pool_asteroids - placed, "pool.asteroids has no room for more");
  }
  if (share_of_world(group) < kLargeGroupShare) {
    limit_to(kLargeGroup, "a larger group must spread over at least 5% of the world");
  }
  if (group.count <= most) return std::nullopt;
  return LevelProblem{"asteroids.count", index,
                      "must be from 0 to " + number_text(most) + " here: " + reason};
}

Problem check_order(const std::string& key, double value, const char* limit_key, double limit) {
  if (value <= limit) return std::nullopt;
  return LevelProblem{
      key, std::nullopt,
      std::string("must be at most ") + limit_key + ", which is " + number_text(limit)};
}

template <class Entry>
Problem check_list(const std::vector<Entry>& list) {
  if (list.size() > kMaxGroups) {
    return LevelProblem{std::string(section_of<Entry>()), kMaxGroups,
                        "may be given at most 32 times"};
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (Problem p = check_ranges(list[i], i)) return p;
  }
  return std::nullopt;
}

/// Scaling can still ask for more than a pool holds, and then gets what is free.
template <class Entry>
Problem check_enemies(const std::vector<Entry>& list, const Tuning& t) {
  const std::string section(section_of<Entry>());
  for (std::size_t i = 0; i < list.size(); ++i) {
    Problem p = check_order(section + ".raiders", list[i].raiders, "pool.raiders", t.pool_raiders);
    if (!p) p = check_order(section + ".drones", list[i].drones, "pool.drones", t.pool_drones);
    if (p) return LevelProblem{p->key, i, p->message};
  }
  return std::nullopt;
}

/// Waves and phases go with the objectives that play them, and with no other.
Problem check_objective(const Level& level) {
  const Objective objective = level.tuning.campaign_objective;
  const auto lacks = [&](const std::string& what) {
    return LevelProblem{"campaign.objective", std::nullopt,
                        "is " + in_quotes(word_for(objective)) + ", which needs " + what};
  };
  if (comes_in_waves(objective) && level.waves.empty()) return lacks("at least one [[waves]]");
  if (objective == Objective::Boss && level.phases.size() < 2)
    return lacks("at least two [[phases]]");
  if (!comes_in_waves(objective) && !level.waves.empty()) {
    return LevelProblem{"waves", 0, R"(come only if campaign.objective is "defend" or "survive")"};
  }
  if (objective != Objective::Boss && !level.phases.empty()) {
    return LevelProblem{"phases", 0, R"(come only if campaign.objective is "boss")"};
  }
  return std::nullopt;
}

/// Whether every key that `version` lacks has its default, as it would after a replay is read.
template <class Owner>
bool fits_version(const Owner& owner, RulesVersion version) {
  static const Owner initial;
  const auto keys = keys_of<Owner>();
  return std::all_of(keys.begin(), keys.end(), [&](const LevelKey<Owner>& key) {
    return key.since <= version || key.get(owner) == key.get(initial);
  });
}

}  // namespace

Problem find_problem(const Level& level) {
  const StandardFloatMode float_mode;
  const Tuning& t = level.tuning;
  if (Problem p = check_text("name", level.name, 1, kMaxLevelNameBytes)) return p;
  if (Problem p = check_text("briefing", level.briefing, 0, kMaxBriefingBytes)) return p;
  if (Problem p = check_text("debriefing", level.debriefing, 0, kMaxBriefingBytes)) return p;
  if (Problem p = check_ranges(t, std::nullopt)) return p;
  Problem in_lists;
  for_each_list([&](const auto& list) { in_lists = in_lists ? in_lists : check_list(list); },
                level);
  if (in_lists) return in_lists;
  for (std::size_t i = 0; i < level.groups.size(); ++i) {
    if (Problem p = check_group_fits(level, i)) return p;
  }
  if (Problem p = check_order("ship.speed_mps", t.ship_speed_mps, "ship.boost_speed_mps",
                              t.ship_boost_speed_mps)) {
    return p;
  }
  if (Problem p = check_order("drone.count", t.drone_count, "pool.drones", t.pool_drones)) return p;
  if (Problem p = check_order("raider.count", t.raider_count, "pool.raiders", t.pool_raiders))
    return p;
  if (Problem p = check_objective(level)) return p;
  if (Problem p = check_enemies(level.waves, t)) return p;
  if (Problem p = check_enemies(level.phases, t)) return p;
  return check_sides(level);
}

std::optional<Error> validate(const Rules& rules) {
  if (rules.version < kFirstRulesVersion || rules.version > kRulesVersion) {
    return Error{"rules version " + std::to_string(rules.version) + " is unknown"};
  }
  if (!is_known(rules.mode) || !rules.has(rules_of(rules.mode).feature)) {
    return Error{"the mode is unknown"};
  }
  if (rules.seats < 1 || rules.seats > kMaxSeats) return Error{"a match has 1 to 128 seats"};
  if (rules.levels.empty() || rules.levels.size() > kMaxLevels) {
    return Error{"a match has 1 to 64 levels"};
  }
  if (const Problem problem = check_ranges(rules.options, std::nullopt)) {
    return Error{problem->key + " " + problem->message};
  }
  Error too_new{"rules version " + std::to_string(rules.version) + " lacks a key that is set"};
  if (!fits_version(rules.options, rules.version)) return too_new;
  for (const Level& level : rules.levels) {
    if (!fits_version(level.tuning, rules.version)) return too_new;
    if (const Problem problem = find_problem(level)) {
      return Error{"level \"" + to_plain_text(level.name.substr(0, kMaxLevelNameBytes)) +
                   "\": " + problem->key + " " + problem->message};
    }
  }
  return std::nullopt;
}

}  // namespace kirkwood::sim

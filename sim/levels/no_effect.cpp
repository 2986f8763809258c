#include "sim/levels/no_effect.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "sim/base/text.hpp"

namespace kirkwood::sim {
namespace {

using Entry = std::optional<std::size_t>;

std::string in_other_mode(Mode mode) {
  return "has no effect in the mode " + std::string(mode_name(mode));
}

/// Collects the findings about one level.
class LevelReview {
 public:
  explicit LevelReview(const Level& level) : level_(level), tuning_(level.tuning) {
    review_objective();
    review_what_is_absent();
    for (std::size_t i = 0; i < level.groups.size(); ++i) review(level.groups[i], i);
    for (std::size_t i = 0; i < level.waves.size(); ++i) review(level.waves[i], i);
    for (std::size_t i = 0; i < level.phases.size(); ++i) review(level.phases[i], i);
    check_speed("asteroid.kick_mps", tuning_.asteroid_kick_mps);
    if (level.has_drones()) check_distance("drone.distance_m", tuning_.drone_distance_m);
    if (level.has_raiders()) check_distance("raider.distance_m", tuning_.raider_distance_m);
  }

  std::vector<IdleKey> found;

 private:
  void ignored_unless(bool is_used, std::initializer_list<const char*> keys,
                      const std::string& because, Entry entry = {}) {
    if (is_used) return;
    for (const char* key : keys) found.push_back({{key, entry, "has no effect, since " + because}});
  }

  void check_speed(const char* key, float speed_mps, Entry entry = {}) {
    if (speed_mps <= tuning_.world_speed_cap_mps) return;
    found.push_back({{key, entry,
                      "asks for up to " + number_text(std::ceil(speed_mps)) +
                          " m/s, but asteroids are held to world.speed_cap_mps, which is " +
                          number_text(tuning_.world_speed_cap_mps)},
                     "world.speed_cap_mps"});
  }

  void check_distance(const char* key, float distance_m, Entry entry = {}) {
    const Vec3 size_m = tuning_.world_size_m;
    const float most_m = std::max({size_m.x, size_m.y, size_m.z}) / 2;
    if (distance_m <= most_m) return;
    found.push_back({{key, entry,
                      "is over half of the world's longest side, " + number_text(most_m) +
                          " m, so things can start nearer than that"},
                     "world.size_m"});
  }

  bool plays(Objective objective) const { return tuning_.campaign_objective == objective; }

  bool has(AsteroidKind kind) const {
    return std::ranges::count(level_.groups, kind, &AsteroidGroup::kind) > 0 ||
           std::ranges::any_of(level_.waves, [&](const Wave& wave) {
             return wave.asteroids > 0 && wave.kind == kind;
           });
  }

  double bursts_at_start() const {
    double bursts = 0;
    for (const AsteroidGroup& group : level_.groups) {
      double pieces = group.kind == AsteroidKind::Iron ? 0 : group.count;
      for (Count rank = 0; rank <= group.rank; ++rank) {
        bursts += pieces;
        pieces *= tuning_.asteroid_fragments;
      }
    }
    return bursts;
  }

  void review_objective() {
    const std::string objective =
        "campaign.objective is " + in_quotes(word_for(tuning_.campaign_objective));
    ignored_unless(plays(Objective::Burst) || plays(Objective::Hunt), {"campaign.quota"},
                   objective);
    ignored_unless(plays(Objective::Hunt), {"target"}, objective);
    ignored_unless(plays(Objective::Defend), {"station"}, objective);
    ignored_unless(plays(Objective::Boss), {"boss", "score.boss"}, objective);
    ignored_unless(plays(Objective::Hunt) || plays(Objective::Boss), {"score.target"}, objective);
    ignored_unless(level_.waves.empty(), {"campaign.time_limit_s"}, "waves set their own time");
    if (level_.waves.empty() && tuning_.campaign_par_s > tuning_.campaign_time_limit_s)
      found.push_back({{"campaign.par_s", {}, "is over the time limit, so it is always beaten"}});
    if (plays(Objective::Burst) && tuning_.world_refill_s == 0 &&
        tuning_.campaign_quota > bursts_at_start()) {
      found.push_back({{"campaign.quota",
                        {},
                        "can never be met: nothing refills, and the asteroids give " +
                            number_text(bursts_at_start()) + " bursts"}});
    }
  }

  void review_what_is_absent() {
    const bool has_raiders = level_.has_raiders();
    const bool has_armed_targets = plays(Objective::Hunt) && tuning_.target_bolts > 0;
    ignored_unless(has_raiders, {"raider", "score.raider"}, "no raider comes");
    ignored_unless(level_.has_drones(), {"drone", "score.drone"}, "no drone comes");
    ignored_unless(has_raiders || has_armed_targets || plays(Objective::Boss), {"bolt"},
                   "nothing fires bolts");
    ignored_unless(has_armed_targets || !plays(Objective::Hunt),
                   {"target.range_m", "target.interval_s"}, "target.bolts is 0");
    ignored_unless(tuning_.missile_rounds > 0, {"missile", "pickup.missiles"},
                   "missile.rounds is 0");
    ignored_unless(tuning_.pickup_chance > 0, {"pickup"}, "pickup.chance is 0");
    ignored_unless(tuning_.planet_size > 0, {"planet"}, "planet.size is 0");
    ignored_unless(has(AsteroidKind::Ice), {"ice"}, "there is no ice");
    ignored_unless(has(AsteroidKind::Rock), {"rock"}, "there is no rock");
    ignored_unless(has(AsteroidKind::Iron), {"iron"}, "there is no iron");
  }

  void review(const AsteroidGroup& group, Entry entry) {
    const float fastest_mps = length(glm::abs(group.drift_mps) + group.speed_mps);
    const bool drifts_most = length(group.drift_mps) > group.speed_mps;
    check_speed(drifts_most ? "asteroids.drift_mps" : "asteroids.speed_mps", fastest_mps, entry);
  }

  void review(const Wave& wave, Entry entry) {
    if (wave.raiders + wave.drones + wave.asteroids == 0)
      return found.push_back({{"waves", entry, "brings no raiders, drones or asteroids"}});
    ignored_unless(wave.asteroids > 0,
                   {"waves.rank", "waves.kind", "waves.speed_mps", "waves.distance_m"},
                   "the wave brings no asteroids", entry);
    if (wave.asteroids == 0) return;
    check_speed("waves.speed_mps", wave.speed_mps, entry);
    check_distance("waves.distance_m", wave.distance_m, entry);
  }

  void review(const BossPhase& phase, Entry entry) {
    ignored_unless(phase.bolts > 1, {"phases.spread"}, "an attack's first bolt flies true", entry);
    ignored_unless(phase.asteroids > 0, {"phases.hurl_mps"}, "the phase hurls nothing", entry);
    if (phase.asteroids > 0) check_speed("phases.hurl_mps", phase.hurl_mps, entry);
  }

  const Level& level_;
  const Tuning& tuning_;
};

bool has_difficulties(const Level& level) {
  const Tuning& t = level.tuning;
  return t.easy_amount != 1 || t.easy_damage != 1 || t.hard_amount != 1 || t.hard_damage != 1;
}

}  // namespace

std::vector<IdleKey> keys_without_effect(const Level& level) {
  return LevelReview(level).found;
}

std::vector<IdleKey> sections_of_other_modes(Mode mode) {
  std::vector<IdleKey> found;
  if (rules_of(mode).goal != Goal::TopScore) found.push_back({{"versus", {}, in_other_mode(mode)}});
  if (rules_of(mode).goal == Goal::Objective) return found;
  for (const char* section :
       {"campaign", "scaling", "easy", "hard", "target", "station", "boss", "waves", "phases"})
    found.push_back({{section, {}, in_other_mode(mode)}});
  return found;
}

std::vector<IgnoredOption> ignored_options(const Rules& rules) {
  const MatchOptions& options = rules.options;
  const ModeRules& mode = rules_of(rules.mode);
  std::vector<IgnoredOption> found;
  const auto check = [&](std::string_view key, bool is_set, bool is_read) {
    if (is_set && !is_read) found.push_back({key, in_other_mode(rules.mode)});
  };
  const bool has_difficulty = options.difficulty != MatchOptions().difficulty;
  check("difficulty", has_difficulty, mode.goal == Goal::Objective);
  if (has_difficulty && found.empty() && std::ranges::none_of(rules.levels, has_difficulties))
    found.push_back({"difficulty", "has no effect on a level of format 1"});
  check("teams", options.teams, mode.rivals);
  check("score_limit", options.score_limit > 0, mode.goal == Goal::TopScore);
  check("time_limit", options.time_limit_s > 0, mode.goal == Goal::TopScore);
  check("warm_up", options.warm_up, mode.goal != Goal::None);
  return found;
}

}  // namespace kirkwood::sim

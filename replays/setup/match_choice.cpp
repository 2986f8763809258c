#include "replays/setup/match_choice.hpp"

#include "sim/rules/validation.hpp"

namespace kirkwood::replays {

sim::Result<sim::Rules> rules_for(const MatchChoice& choice, sim::Count seats) {
  const sim::Count asteroids = choice.asteroids.value_or(1000);
  if (asteroids > sim::kMaxAsteroids) return sim::Error{"asteroids must be from 0 to 1000000"};
  if (!choice.level.empty()) return sim::Error{"there is no level " + choice.level};
  sim::Rules rules{.mode = choice.mode, .seed = choice.seed, .seats = seats};
  rules.levels.push_back(sim::field_level(asteroids));
  if (std::optional<sim::Error> error = sim::validate(rules)) return *error;
  return rules;
}

}  // namespace kirkwood::replays

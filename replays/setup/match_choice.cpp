#include "replays/setup/match_choice.hpp"

#include <charconv>

#include "replays/setup/small_file.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::replays {
namespace {

using Levels = std::vector<sim::Level>;

constexpr sim::Count kDefaultFieldAsteroids = 1000;

sim::Result<Levels> levels_from_file(const std::string& path, sim::Mode mode) {
  const sim::Result<std::string> text = read_small_file(path, "level", sim::kMaxLevelFileBytes);
  if (!text) return text.error();
  sim::Result<sim::Level> level = sim::parse_level(*text, path, mode);
  if (!level) return level.error();
  return Levels{std::move(*level)};
}

sim::Result<Levels> levels_from_number(const std::string& digits, sim::Mode mode) {
  const std::span<const sim::Level> all = sim::builtin_levels();
  std::size_t number = 0;  // stays 0 if the digits overflow
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number < 1 || number > all.size()) {
    return sim::Error{"there is no level " + digits + "; the built-in levels are 1 to " +
                      std::to_string(all.size())};
  }
  const auto chosen =
      all.subspan(number - 1, mode == sim::Mode::Campaign ? std::dynamic_extent : 1);
  return Levels(chosen.begin(), chosen.end());
}

sim::Result<Levels> levels_for(const MatchChoice& choice) {
  if (choice.mode == sim::Mode::Field && choice.level.empty()) {
    const sim::Count asteroids = choice.asteroids.value_or(kDefaultFieldAsteroids);
    if (asteroids > sim::kMaxAsteroids) return sim::Error{"asteroids must be from 0 to 1000000"};
    return Levels{sim::field_level(asteroids)};
  }
  if (choice.asteroids) {
    return sim::Error{"--asteroids is only for --mode field without --level; a level sets its own"};
  }
  if (choice.level.empty()) {
    const sim::Count number = choice.mode == sim::Mode::Campaign ? 1 : sim::kDefaultArena;
    return levels_from_number(std::to_string(number), choice.mode);
  }
  if (choice.level.find_first_not_of("0123456789") == std::string::npos) {
    return levels_from_number(choice.level, choice.mode);
  }
  return levels_from_file(choice.level, choice.mode);
}

}  // namespace

sim::Result<sim::Rules> rules_for(const MatchChoice& choice, sim::Count seats) {
  sim::Result<Levels> levels = levels_for(choice);
  if (!levels) return levels.error();
  sim::Rules rules{
      .mode = choice.mode, .seed = choice.seed, .seats = seats, .levels = std::move(*levels)};
  if (std::optional<sim::Error> error = sim::validate(rules)) return *error;
  return rules;
}

}  // namespace kirkwood::replays

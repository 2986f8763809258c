#include "sim/levels/match_choice.hpp"

#include <charconv>

#include "sim/levels/builtin.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/os/small_file.hpp"
#include "sim/rules/validation.hpp"
#include "sim/toml/source_text.hpp"

namespace kirkwood::sim {
namespace {

using Levels = std::vector<Level>;

constexpr Count kDefaultFieldAsteroids = 1000;

Result<Levels> levels_from_file(const std::string& path, Mode mode) {
  const auto text = os::read_small_file(path, kMaxTomlFileBytes);
  if (!text) return os::cannot_read("level", path, text.error());
  Result<Level> level = parse_level(*text, path, mode);
  if (!level) return level.error();
  return Levels{std::move(*level)};
}

Result<Levels> levels_from_number(const std::string& digits, Mode mode) {
  const std::span<const Level> all = builtin_levels();
  std::size_t number = 0;  // stays 0 if the digits overflow
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number < 1 || number > all.size()) {
    return Error{"there is no level " + digits + "; the built-in levels are 1 to " +
                 std::to_string(all.size())};
  }
  const auto chosen =
      all.subspan(number - 1, rules_of(mode).levels_in_order ? std::dynamic_extent : 1);
  return Levels(chosen.begin(), chosen.end());
}

Result<Levels> levels_for(const MatchChoice& choice) {
  const Count default_level = rules_of(choice.mode).default_level;
  if (default_level == 0 && choice.level.empty()) {
    const Count asteroids = choice.asteroids.value_or(kDefaultFieldAsteroids);
    if (asteroids > kMaxAsteroids) return Error{"asteroids must be from 0 to 1000000"};
    return Levels{field_level(asteroids)};
  }
  if (choice.asteroids) {
    return Error{"--asteroids is only for --mode field without --level; a level sets its own"};
  }
  if (choice.level.empty()) return levels_from_number(std::to_string(default_level), choice.mode);
  if (choice.level.find_first_not_of("0123456789") == std::string::npos) {
    return levels_from_number(choice.level, choice.mode);
  }
  return levels_from_file(choice.level, choice.mode);
}

}  // namespace

Result<Rules> rules_for(const MatchChoice& choice, Count seats) {
  Result<Levels> levels = levels_for(choice);
  if (!levels) return levels.error();
  Rules rules{
      .mode = choice.mode, .seed = choice.seed, .seats = seats, .levels = std::move(*levels)};
  if (std::optional<Error> error = validate(rules)) return *error;
  return rules;
}

}  // namespace kirkwood::sim

#include "sim/levels/match_choice.hpp"

#include <charconv>

#include "sim/base/text.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/os/small_file.hpp"
#include "sim/rules/validation.hpp"
#include "sim/toml/source_text.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::sim {
namespace {

using Levels = std::vector<Level>;

constexpr Count kDefaultFieldAsteroids = 1000;

bool is_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789,") == std::string_view::npos;
}

/// That built-in level, and all after it.
Result<Levels> levels_from(std::string_view digits) {
  const std::span<const Level> all = builtin_levels();
  std::size_t number = 0;  // stays 0 if the digits overflow
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (number < 1 || number > all.size()) {
    return Error{"there is no level " + std::string(digits) + "; the built-in levels are 1 to " +
                 std::to_string(all.size())};
  }
  return Levels(all.begin() + static_cast<std::ptrdiff_t>(number - 1), all.end());
}

Result<Levels> levels_from_numbers(std::string_view numbers, Mode mode) {
  if (rules_of(mode).levels_in_order && numbers.find(',') == std::string_view::npos)
    return levels_from(numbers);
  Levels levels;
  while (!numbers.empty() && levels.size() <= kMaxLevels) {
    const std::string_view digits = numbers.substr(0, numbers.find(','));
    numbers.remove_prefix(std::min(digits.size() + 1, numbers.size()));
    if (digits.empty()) continue;
    const Result<Levels> rest = levels_from(digits);
    if (!rest) return rest.error();
    levels.push_back(rest->front());
  }
  return levels;
}

/// The one level in the file, or those that it lists. `lister` is the list that named it, if any.
Result<Levels> levels_from_file(const std::string& path, Mode mode,
                                const std::string& lister = "") {
  const auto text = os::read_small_file(path, kMaxTomlFileBytes);
  if (!text) return os::cannot_read("level", path, text.error());
  const Result<std::vector<std::string>> entries = parse_level_list(*text, path);
  if (!entries) return entries.error();
  if (entries->empty()) {
    Result<Level> level = parse_level(*text, path, mode);
    if (!level) return level.error();
    return Levels{std::move(*level)};
  }
  if (!lister.empty())
    return Error{to_plain_text(path + " is a list too, and lists cannot hold lists")};

  Levels levels;
  for (const std::string& entry : *entries) {
    const Result<std::string> meant = typed_level(entry, std::filesystem::path(path).parent_path());
    const Result<Levels> found = !meant               ? meant.error()
                                 : is_numbers(*meant) ? levels_from_numbers(*meant + ',', mode)
                                                      : levels_from_file(*meant, mode, path);
    if (!found) return Error{to_plain_text(path) + ": " + found.error().message};
    levels.insert(levels.end(), found->begin(), found->end());
  }
  return levels;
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
  if (choice.level.empty()) return levels_from_numbers(std::to_string(default_level), choice.mode);
  if (is_numbers(choice.level)) return levels_from_numbers(choice.level, choice.mode);
  return levels_from_file(choice.level, choice.mode);
}

}  // namespace

Result<Rules> rules_for(const MatchChoice& choice, Count seats) {
  Result<Levels> levels = levels_for(choice);
  if (!levels) return levels.error();
  Rules rules{.mode = choice.mode,
              .seed = choice.seed,
              .seats = seats,
              .levels = std::move(*levels),
              .options = choice.options};
  if (rules.levels.size() > 1 && rules_of(rules.mode).goal == Goal::None) {
    return Error{"the mode " + std::string(mode_name(rules.mode)) +
                 " never ends, so it takes one level"};
  }
  if (std::optional<Error> error = validate(rules)) return *error;
  return rules;
}

}  // namespace kirkwood::sim

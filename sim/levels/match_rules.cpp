#include "sim/levels/match_rules.hpp"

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

Error no_such_level(std::string_view number) {
  return Error{"there is no level " + std::string(number) + "; the built-in levels are 1 to " +
               std::to_string(builtin_levels().size())};
}

Result<Levels> levels_numbered(std::span<const std::uint8_t> numbers, bool goes_on) {
  const std::span<const Level> all = builtin_levels();
  Levels levels;
  for (const std::uint8_t number : numbers) {
    if (number < 1 || number > all.size()) return no_such_level(std::to_string(number));
    levels.insert(levels.end(), all.begin() + number - 1,
                  goes_on ? all.end() : all.begin() + number);
  }
  return levels;
}

/// The one level in the file, or those that it lists. `lister` is the list that named it, if any.
Result<Levels> levels_from_file(const std::string& path, Mode mode, Warnings* warnings,
                                const std::string& lister = "") {
  const auto text = os::read_small_file(path, kMaxTomlFileBytes);
  if (!text) return os::cannot_read("level", path, text.error());
  const Result<std::vector<std::string>> entries = parse_level_list(*text, path);
  if (!entries) return entries.error();
  if (entries->empty()) {
    Result<Level> level = parse_level(*text, path, mode, warnings);
    if (!level) return level.error();
    return Levels{std::move(*level)};
  }
  if (!lister.empty())
    return Error{to_plain_text(path + " is a list too, and lists cannot hold lists")};

  Levels levels;
  for (const std::string& entry : *entries) {
    const Result<std::string> meant = typed_level(entry, std::filesystem::path(path).parent_path());
    const Result<LevelChoice> choice = meant ? parse_levels(*meant) : meant.error();
    const Result<Levels> found = !choice ? choice.error()
                                 : choice->file().empty()
                                     ? levels_numbered(choice->numbers(), false)
                                     : levels_from_file(*meant, mode, warnings, path);
    if (!found) return Error{to_plain_text(path) + ": " + found.error().message};
    levels.insert(levels.end(), found->begin(), found->end());
  }
  return levels;
}

Result<Levels> levels_for(const MatchSpec& spec, Mode mode, Warnings* warnings) {
  const auto default_level = static_cast<std::uint8_t>(rules_of(mode).default_level);
  if (default_level == 0 && !spec.levels) {
    const Count asteroids = spec.asteroids.value_or(kDefaultFieldAsteroids);
    if (asteroids > kMaxAsteroids) return Error{"asteroids must be from 0 to 1000000"};
    return Levels{field_level(asteroids)};
  }
  if (spec.asteroids) {
    return Error{"--asteroids is only for --mode field without --level; a level sets its own"};
  }
  const LevelChoice choice = spec.levels.value_or(LevelChoice::from(default_level));
  if (!choice.file().empty()) return levels_from_file(std::string(choice.file()), mode, warnings);
  return levels_numbered(choice.numbers(), choice.goes_on() && rules_of(mode).levels_in_order);
}

}  // namespace

Result<LevelChoice> parse_levels(std::string_view text) {
  if (!is_numbers(text)) return LevelChoice::in_file(std::string(text));
  std::vector<std::uint8_t> numbers;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view digits = take_until(rest, ',');
    if (digits.empty()) continue;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), numbers.emplace_back()).ec !=
        std::errc())
      return no_such_level(digits);
  }
  if (numbers.size() > kMaxLevels) return Error{"a match has 1 to 64 levels"};
  const bool is_one = numbers.size() == 1 && text.find(',') == std::string_view::npos;
  return is_one ? LevelChoice::from(numbers[0]) : LevelChoice::just(numbers);
}

Result<Rules> rules_for(const MatchSpec& spec, Count seats, Warnings* warnings) {
  const Mode mode = spec.mode.value_or(kUsualMode);
  Result<Levels> levels = levels_for(spec, mode, warnings);
  if (!levels) return levels.error();
  Rules rules{.mode = mode,
              .seed = spec.seed.value_or(1),
              .seats = seats,
              .levels = std::move(*levels),
              .options = spec.options.value_or(MatchOptions{})};
  if (rules.levels.size() > 1 && rules_of(rules.mode).goal == Goal::None) {
    return Error{"the mode " + std::string(mode_name(rules.mode)) +
                 " never ends, so it takes one level"};
  }
  if (std::optional<Error> error = validate(rules)) return *error;
  return rules;
}

}  // namespace kirkwood::sim

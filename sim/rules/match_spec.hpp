#pragma once

// What is to be played, as a flag, a menu, a link, a config file or a client asks for it.
// sim/levels/match_rules.hpp turns it into `Rules`.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/base/assert.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::sim {

/// Built-in levels by their numbers, or a file. Only `rules_for` checks that they exist.
class LevelChoice {
 public:
  /// That level. A campaign goes on from it to the last.
  static LevelChoice from(std::uint8_t number) {
    LevelChoice choice = just(std::array{number});
    choice.goes_on_ = true;
    return choice;
  }
  /// A campaign of only these, or the arenas to go round. At most `kMaxLevels`.
  static LevelChoice just(std::span<const std::uint8_t> numbers) {
    KIRKWOOD_ASSERT(numbers.size() <= kMaxLevels);
    LevelChoice choice;
    std::ranges::copy(numbers, choice.numbers_.begin());
    choice.count_ = static_cast<std::uint8_t>(numbers.size());
    return choice;
  }
  /// A file that holds one level, or lists several.
  static LevelChoice in_file(std::string path) {
    LevelChoice choice;
    choice.file_ = std::make_shared<const std::string>(std::move(path));
    return choice;
  }

  /// None for a file.
  std::span<const std::uint8_t> numbers() const { return {numbers_.data(), count_}; }
  /// Whether it was made by `from`.
  bool goes_on() const { return goes_on_; }
  /// Empty for numbers.
  std::string_view file() const { return file_ ? std::string_view(*file_) : std::string_view(); }

  bool operator==(const LevelChoice& other) const {
    return std::ranges::equal(numbers(), other.numbers()) && goes_on_ == other.goes_on_ &&
           file() == other.file();
  }

 private:
  LevelChoice() = default;

  std::shared_ptr<const std::string> file_;  ///< Shared, so that a copy allocates nothing.
  std::array<std::uint8_t, kMaxLevels> numbers_{};
  std::uint8_t count_ = 0;
  bool goes_on_ = false;
};

/// A field that is left out means whatever is usual where the match is played, so `MatchSpec{}`
/// asks for nothing. Copying one never allocates.
struct MatchSpec {
  std::optional<Mode> mode;
  std::optional<LevelChoice> levels;
  std::optional<Count> asteroids;  ///< For `field` without levels.
  std::optional<Count> bots;
  std::optional<std::uint64_t> seed;
  std::optional<MatchOptions> options;

  /// This, with what it leaves out taken from `usual`.
  MatchSpec or_else(const MatchSpec& usual) const {
    return {.mode = mode ? mode : usual.mode,
            .levels = levels ? levels : usual.levels,
            .asteroids = asteroids ? asteroids : usual.asteroids,
            .bots = bots ? bots : usual.bots,
            .seed = seed ? seed : usual.seed,
            .options = options ? options : usual.options};
  }

  bool operator==(const MatchSpec&) const = default;
};

}  // namespace kirkwood::sim

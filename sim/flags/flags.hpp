#pragma once

// Declares the flags of the game, the bots and the replay tool to CLI11, so that each reads its
// value through sim/typed/ and all three treat a repeated flag alike.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sim/levels/no_effect.hpp"
#include "sim/rules/match_spec.hpp"
#include "sim/rules/tuning.hpp"
#include "sim/typed/values.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace kirkwood::sim {

/// Declares flags that read their own text. CLI11 alone would wrap a negative number, clamp a huge
/// one, read 010 as octal and accept "nan". Targets must outlive the parsing.
class Flags {
 public:
  /// Takes the parser's final callback, to warn of a switch that is given twice. A flag with a
  /// value is refused the second time.
  explicit Flags(CLI::App& parser);

  /// `take` returns what is wrong with the text, or nothing.
  CLI::Option* text(const std::string& name, const char* type, const char* meaning,
                    const std::function<std::string(const std::string&)>& take) const;

  template <class T>
  CLI::Option* whole(const char* name, T& target, std::uint64_t least, std::uint64_t most,
                     const char* meaning) const {
    return text(name, "N", meaning, [&target, least, most](const std::string& given) {
      const std::optional<std::uint64_t> value = typed_whole(given, least, most);
      if (value) target = *value;
      return value ? std::string()
                   : "must be a whole number from " + std::to_string(least) + " to " +
                         std::to_string(most) + ", not " + shown(given);
    });
  }

  void number(const char* name, const char* unit, double most, const char* meaning,
              const std::function<void(double)>& take) const;

  template <class T>
  void mode(T& target, const std::string& meaning) const {
    text("--mode", "MODE", meaning.c_str(), [&target](const std::string& name) {
      const std::optional<Mode> named = mode_named(typed_word(name));
      if (named) target = *named;
      return named ? "" : "must be " + list_of_modes() + ", not " + shown(name);
    });
  }

  /// `--difficulty`, `--teams`, `--score-limit`, `--time-limit` and `--skill`.
  void match_options(MatchOptions& options) const;

  /// A file or folder, which need not exist. An empty one is refused.
  CLI::Option* path(const std::string& name, const char* type, const char* meaning,
                    const std::function<void(const std::string&)>& take) const;
  CLI::Option* path(const std::string& name, const char* type, const char* meaning,
                    std::string& target) const;

  /// `--level`: built-in levels' numbers or a file. Blank text names none.
  CLI::Option* level(std::optional<LevelChoice>& target, const char* meaning) const;

  /// Prints a line on stderr, after the program's name.
  void warn(const std::string& message) const;

  CLI::App& app;
};

/// Adds a warning for each flag of `match_options` that a match with that many autopilots ignores.
void note_ignored_flags(const Rules& rules, Count bots, Warnings& warnings);

}  // namespace kirkwood::sim

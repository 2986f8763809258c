#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sim/rules/rules.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace kirkwood::replays {

/// None unless `text` is all decimal digits, and within the range.
std::optional<std::uint64_t> whole_within(std::string_view text, std::uint64_t least,
                                          std::uint64_t most);

/// Declares flags that read their own text. CLI11 alone would wrap a negative number, clamp a huge
/// one, read 010 as octal and accept "nan". Targets must outlive the parsing.
class Flags {
 public:
  explicit Flags(CLI::App& parser) : app(parser) {}

  /// `take` returns what is wrong with the text, or nothing.
  CLI::Option* text(const std::string& name, const char* type, const char* meaning,
                    const std::function<std::string(const std::string&)>& take) const;

  template <class T>
  CLI::Option* whole(const char* name, T& target, std::uint64_t least, std::uint64_t most,
                     const char* meaning) const {
    return text(name, "N", meaning, [&target, least, most](const std::string& given) {
      const std::optional<std::uint64_t> value = whole_within(given, least, most);
      if (value) target = *value;
      return value ? std::string()
                   : "must be a whole number from " + std::to_string(least) + " to " +
                         std::to_string(most);
    });
  }

  void number(const char* name, const char* unit, double most, const char* meaning,
              const std::function<void(double)>& take) const;

  template <class T>
  void mode(T& target, const char* meaning) const {
    text("--mode", "MODE", meaning, [&target](const std::string& name) {
      const std::optional<sim::Mode> named = sim::mode_named(name);
      if (named) target = *named;
      return named ? "" : "must be campaign, versus or field";
    });
  }

  CLI::App& app;
};

}  // namespace kirkwood::replays

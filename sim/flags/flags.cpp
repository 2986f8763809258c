#include "sim/flags/flags.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "sim/base/text.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/rules/keys.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::sim {
namespace {

void print_warning(const CLI::App& command, const std::string& message) {
  const CLI::App& program = command.get_parent() != nullptr ? *command.get_parent() : command;
  std::cerr << program.get_name() + ": warning: " + to_plain_text(message) + '\n';
}

void warn_of_repeated_switches(const CLI::App& command) {
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_items_expected_max() == 0 && option->count() > 1) {
      print_warning(command, option->get_name() + " is given more than once; the last one counts");
    }
  }
}

}  // namespace

Flags::Flags(CLI::App& parser) : app(parser) {
  app.final_callback([&parser] { warn_of_repeated_switches(parser); });
}

CLI::Option* Flags::text(const std::string& name, const char* type, const char* meaning,
                         const std::function<std::string(const std::string&)>& take) const {
  const CLI::callback_t read = [name, take, &parser = app](const CLI::results_t& given) {
    // After `--flag=`, as an unset shell variable leaves it, the parser takes the next word.
    const std::string word = given[0].substr(0, given[0].find('='));
    if (word.starts_with("--") && parser.get_option_no_throw(word) != nullptr) {
      throw CLI::ValidationError(name, "has no value before " + word);
    }
    const std::string fault = given.size() == 1 ? take(given[0]) : "is given more than once";
    if (!fault.empty()) throw CLI::ValidationError(name, fault);
    return true;
  };
  return app.add_option(name, read, meaning)->take_all()->type_name(type);
}

void Flags::number(const char* name, const char* unit, double most, const char* meaning,
                   const std::function<void(double)>& take) const {
  text(name, unit, meaning, [most, take](const std::string& given) {
    const std::optional<std::uint64_t> whole = typed_whole(given, 0, UINT64_MAX);
    const double value = whole ? static_cast<double>(*whole) : typed_number(given).value_or(-1);
    if (value < 0 || value > most) {
      return "must be a number from 0 to " + number_text(most) + ", such as 2.5, not " +
             shown(given);
    }
    take(value);
    return std::string();
  });
}

CLI::Option* Flags::path(const std::string& name, const char* type, const char* meaning,
                         const std::function<void(const std::string&)>& take) const {
  return text(name, type, meaning, [take](const std::string& given) -> std::string {
    const Result<std::string> meant = typed_path(given);
    if (!meant) return meant.error().message;
    if (meant->empty()) return "needs a file name";
    take(*meant);
    return {};
  });
}

CLI::Option* Flags::path(const std::string& name, const char* type, const char* meaning,
                         std::string& target) const {
  return path(name, type, meaning, [&target](const std::string& meant) { target = meant; });
}

CLI::Option* Flags::level(std::optional<LevelChoice>& target, const char* meaning) const {
  return text("--level", "N|FILE", meaning, [&target](const std::string& given) {
    const Result<std::string> meant = typed_level(given);
    if (!meant || meant->empty()) return meant.error().message;
    const Result<LevelChoice> levels = parse_levels(*meant);
    if (!levels) throw CLI::ValidationError(levels.error().message);
    target = *levels;
    return std::string();
  });
}

void Flags::match_options(MatchOptions& options) const {
  const auto word = [&]<class Enum>(const char* name, Enum& target, const char* meaning) {
    text(name, "WORD", meaning, [&target](const std::string& given) {
      const std::optional<Enum> named = named_by<Enum>(typed_word(given));
      if (named) target = *named;
      return named ? "" : "must be " + list_of_words(kWords<Enum>) + ", not " + shown(given);
    });
  };
  word("--difficulty", options.difficulty, "Of a campaign: easy, normal (the default) or hard");
  app.add_flag("--teams", options.teams, "Versus between two teams");
  whole("--score-limit", options.score_limit, 0, 100'000'000,
        "Ends a versus round; the arena's by default");
  whole("--time-limit", options.time_limit_s, 0, 36'000,
        "Seconds in a versus round; the arena's by default");
  word("--skill", options.bot_skill,
       "The bots': ace, human, easy, or usual (the default): aces, but human in versus");
}

void Flags::warn(const std::string& message) const {
  print_warning(app, message);
}

void note_ignored_flags(const Rules& rules, Count bots, Warnings& warnings) {
  for (const IgnoredOption& option : ignored_options(rules)) {
    std::string flag = "--" + std::string(option.key);
    std::ranges::replace(flag, '_', '-');
    warnings.push_back(flag + ' ' + option.message);
  }
  if (bots == 0 && rules.options.bot_skill != BotSkill::Usual)
    warnings.emplace_back("--skill has no effect without bots");
}

}  // namespace kirkwood::sim

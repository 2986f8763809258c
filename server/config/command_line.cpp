#include "server/config/command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "replays/version/version.hpp"
#include "server/config/other_names.hpp"
#include "server/config/sources.hpp"
#include "sim/base/text.hpp"
#include "sim/os/process.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::server {
namespace {

constexpr int kUsageExit = 2;
constexpr const char* kFooter =
    R"(Each flag is also a variable and a key of the config file, in that order of precedence:
--max-players, KIRKWOOD_MAX_PLAYERS, max_players.

Examples:
  kirkwood-server                                 versus, on UDP port 7777
  kirkwood-server --mode campaign --bots 1        the campaign, with a wingman
  kirkwood-server --mode field --asteroids 10000  the sandbox
  kirkwood-server --password-file password.txt --key-file server.key
  kirkwood-server --resume recordings --record-max-size 2G)";

void declare(CLI::App& app, const Setting& setting) {
  const std::string meaning(setting.meaning);
  if (setting.type == SettingType::Switch) {
    app.add_flag(setting.flag(), meaning)->take_last();
    return;
  }
  const std::array<std::string_view, 10> kinds = {
      "N", "SIZE", "", setting.choices, "ADDR", "PATH", "N|FILE", "TEXT", "TEXT", "CIDR"};
  app.add_option(setting.flag(), meaning)
      ->take_last()
      ->type_name(std::string(kinds[static_cast<std::size_t>(setting.type)]))
      ->default_str(std::string(setting.initial));
}

int refuse(const std::string& message) {
  std::cerr << "kirkwood-server: " << sim::to_plain_text(message) << "\n";
  return kUsageExit;
}

/// Shows no word that may be a password: an unknown flag's value, or what follows a password's
/// space.
std::string unexpected(const std::vector<std::string>& words, bool has_password) {
  if (has_password || words.empty()) {
    return "a word is not a flag or its value; put a password with spaces in quotes";
  }
  const auto flag = std::ranges::find_if(words, [](auto& word) { return word.starts_with("--"); });
  if (flag == words.end()) return words[0] + " is not a flag or a command; --help lists them";
  const std::string name = flag->substr(0, flag->find('='));
  std::string key = name.substr(2);
  std::ranges::replace(key, '-', '_');
  const Setting* meant = nearest_setting(key);
  if (meant == nullptr) meant = find_setting(key_meant_by(key));
  return name + " is not a flag" +
         (meant != nullptr ? "; did you mean " + meant->flag() + "?" : "; --help lists them");
}

std::optional<sim::Error> read_flags(const CLI::App& app, Settings& settings,
                                     std::vector<std::string>& warnings) {
  for (const Setting& setting : all_settings()) {
    const CLI::results_t& given = app.get_option(setting.flag())->results();
    if (given.empty()) continue;
    // After `--flag=`, as an unset shell variable leaves it, the parser takes the next word.
    const std::string word = given.back().substr(0, given.back().find('='));
    if (word.starts_with("--") && app.get_option_no_throw(word) != nullptr) {
      return sim::Error{setting.flag() + " has no value before " + word};
    }
    const bool adds_up = setting.type == SettingType::Networks;
    const std::string text = adds_up ? CLI::detail::join(given) : given.back();
    if (auto error = settings.set(setting, text, setting.flag())) return error;
    if (given.size() == 1 || adds_up) continue;
    const bool has_value =
        setting.type != SettingType::Password && setting.type != SettingType::Switch;
    warnings.push_back(setting.flag() + " is given more than once; only the last counts" +
                       (has_value ? ": " + sim::to_plain_text(given.back()) : ""));
  }
  return std::nullopt;
}

sim::Result<Configuration> gather(const CLI::App& app, const std::string& typed_config_file) {
  Settings settings;
  std::vector<std::string> warnings;
  const sim::Result<std::string> config_file = sim::typed_path(typed_config_file);
  if (!config_file)
    return sim::Error{"cannot read the config file: " + config_file.error().message};
  if (!config_file->empty()) {
    if (const auto error = read_config_file(*config_file, settings)) return *error;
    const auto is_given = [&](const Setting& setting) { return settings.given(setting.key); };
    if (std::ranges::none_of(all_settings(), is_given)) {
      warnings.push_back("the config file " + sim::to_plain_text(*config_file) + " sets nothing");
    }
  }
  if (const auto error = read_variables(os::environment(), settings, warnings)) return *error;
  if (const auto error = read_flags(app, settings, warnings)) return *error;
  if (const auto error = refuse_misnamed_password(os::environment(), settings)) return *error;
  sim::Result<Configuration> configuration = configure(settings, app.got_subcommand("healthcheck"));
  if (configuration) std::ranges::copy(warnings, std::back_inserter(configuration->warnings));
  return configuration;
}

}  // namespace

std::variant<Configuration, int> read_command_line(int argc, const char* const* argv) {
  CLI::App app("Runs Kirkwood matches for players on the network, and records them.",
               "kirkwood-server");
  app.set_version_flag("--version", replays::version_line("kirkwood-server"));
  app.footer(kFooter);
  std::string config_file = config_file_variable(os::environment());
  app.add_option("--config", config_file, "A TOML file of settings; KIRKWOOD_CONFIG by default")
      ->type_name("FILE");
  for (const Setting& setting : all_settings()) declare(app, setting);
  app.add_subcommand("healthcheck", "Exit 0 if the local server is healthy")->fallthrough();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ExtrasError&) {
    return refuse(unexpected(app.remaining(true), app.count("--password") > 0));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageExit;
  }
  sim::Result<Configuration> configuration = gather(app, config_file);
  if (configuration) return std::move(*configuration);
  return refuse(configuration.error().message);
}

}  // namespace kirkwood::server

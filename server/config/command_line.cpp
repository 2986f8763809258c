#include "server/config/command_line.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "replays/setup/version.hpp"
#include "server/config/sources.hpp"
#include "sim/base/text.hpp"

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
  const std::array<std::string_view, 7> kinds = {"N",    "SIZE", "",      setting.choices,
                                                 "ADDR", "PATH", "N|FILE"};
  app.add_option(setting.flag(), meaning)
      ->take_last()
      ->type_name(std::string(kinds[static_cast<std::size_t>(setting.type)]))
      ->default_str(std::string(setting.initial));
}

sim::Result<Configuration> gather(const CLI::App& app, const std::string& config_file) {
  Settings settings;
  std::vector<std::string> warnings;
  if (!config_file.empty()) {
    if (const auto error = read_config_file(config_file, settings)) return *error;
  }
  if (const auto error = read_variables(environ, settings, warnings)) return *error;
  for (const Setting& setting : all_settings()) {
    const CLI::results_t& given = app.get_option(setting.flag())->results();
    if (given.empty()) continue;
    if (const auto error = settings.set(setting, given.back(), setting.flag())) return *error;
  }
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
  std::string config_file;
  app.add_option("--config", config_file, "A TOML file of settings")
      ->type_name("FILE")
      ->envname("KIRKWOOD_CONFIG");
  for (const Setting& setting : all_settings()) declare(app, setting);
  app.add_subcommand("healthcheck", "Exit 0 if the local server is healthy")->fallthrough();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kUsageExit;
  }
  sim::Result<Configuration> configuration = gather(app, config_file);
  if (configuration) return std::move(*configuration);
  std::cerr << "kirkwood-server: " << sim::to_plain_text(configuration.error().message) << "\n";
  return kUsageExit;
}

}  // namespace kirkwood::server

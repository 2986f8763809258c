#include "server/ops/command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "replays/version/version.hpp"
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
  kirkwood-server --data-dir data --record-max-size 2G
  kirkwood-server --data-dir data admin players)";

void declare(CLI::App& app, const Setting& setting) {
  const std::string meaning(setting.meaning);
  if (setting.type == SettingType::Switch) {
    app.add_flag(setting.flag(), meaning)->take_last();
    return;
  }
  const std::array<std::string_view, 13> kinds = {"N",    "SIZE", "",       setting.choices, "ADDR",
                                                  "N",    "PATH", "N|FILE", "TEXT",          "TEXT",
                                                  "CIDR", "NAME", "URL"};
  app.add_option(setting.flag(), meaning)
      ->take_last()
      ->type_name(std::string(kinds[static_cast<std::size_t>(setting.type)]))
      ->default_str(std::string(setting.initial));
}

int refuse(const std::string& message) {
  std::cerr << "kirkwood-server: " << sim::to_plain_text(message) << "\n";
  return kUsageExit;
}

/// With `admin --json`, stdout is one object whatever goes wrong. The words are searched, since a
/// parse that fails sets no flag.
void print_any_json_error(const CLI::App& app, std::span<const char* const> words,
                          const std::string& message) {
  if (!app.got_subcommand("admin") || std::ranges::count(words, std::string_view("--json")) == 0)
    return;
  std::cout << R"({"error":)" << sim::in_quotes(sim::to_plain_text(message)) << "}\n";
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
    const bool adds_up = setting.is_list();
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

/// Whatever the config file and the variables say.
bool has_wrong_flag(const CLI::App& app) {
  Settings settings;
  std::vector<std::string> ignored;
  return read_flags(app, settings, ignored) || !configure(settings, Purpose::Ask);
}

/// Where settings come from. It is kept for reloads.
struct Sources {
  CLI::App app{"Runs Kirkwood matches for players on the network, and records them.",
               "kirkwood-server"};
  std::string config_file = config_file_variable(os::environment());
};

std::optional<sim::Error> read_file(const std::string& typed_path, Purpose purpose,
                                    Settings& settings, std::vector<std::string>& warnings) {
  const sim::Result<std::string> path = sim::typed_path(typed_path);
  if (!path) return sim::Error{"cannot read the config file: " + path.error().message};
  if (path->empty()) return std::nullopt;
  if (std::error_code unknown;
      purpose == Purpose::Reload && std::filesystem::is_fifo(*path, unknown)) {
    return sim::Error{"the config file " + *path + " is a pipe, which cannot be read again"};
  }
  if (auto error = read_config_file(*path, settings)) return error;
  if (!settings.file_sets_something) {
    warnings.push_back("the config file " + sim::to_plain_text(*path) + " sets nothing");
  }
  return std::nullopt;
}

bool names_token(const Settings& settings) {
  return settings.given("admin_token_file") || settings.given("data_dir");
}

sim::Result<Configuration> gather(const Sources& sources, Purpose purpose,
                                  const PipedPasswords& piped = {}) {
  Settings settings;
  std::vector<std::string> warnings;
  const std::optional<sim::Error> file_error =
      read_file(sources.config_file, purpose, settings, warnings);
  // A slip in the file must keep neither the operator nor a health check from a server that runs.
  const bool administers = purpose == Purpose::Ask && sources.app.got_subcommand("admin");
  if (file_error && purpose != Purpose::Ask) return *file_error;
  if (const auto error = read_variables(os::environment(), settings, warnings)) return *error;
  if (const auto error = read_flags(sources.app, settings, warnings)) return *error;
  if (const auto error = read_default_data_dir(os::environment(), settings)) return *error;
  if (file_error && administers && !names_token(settings)) return *file_error;
  if (const auto error = refuse_misnamed_password(os::environment(), settings)) return *error;
  sim::Result<Configuration> configuration = configure(settings, purpose, piped);
  if (!configuration) return configuration;
  if (administers) {  // The rest is in the server's own log.
    configuration->warnings.clear();
    warnings.assign(file_error ? 1 : 0, file_error ? file_error->message : "");
  }
  std::ranges::copy(warnings, std::back_inserter(configuration->warnings));
  return configuration;
}

void declare_fields(CLI::App& app, const AdminCommand& command, AdminFields& given) {
  const auto add = [&](const std::string& prefix, const AdminCommand::Field& field) {
    const std::string name(field.name);
    const std::string meaning(field.meaning);
    if (field.is_switch)
      return app.add_flag_callback(
          prefix + name, [&given, name] { given[name] = ""; }, meaning);
    const auto keep = [&given, name](const std::string& text) { given[name] = text; };
    return app.add_option_function<std::string>(prefix + name, keep, meaning);
  };
  for (const AdminCommand::Field& field : command.arguments) {
    if (!field.name.empty()) add("", field)->required();
  }
  std::vector<CLI::Option*> earlier;
  for (const AdminCommand::Field& field : command.options) {
    if (field.name.empty()) continue;
    CLI::Option* option = add("--", field);
    if (field.is_switch) {
      for (CLI::Option* other : earlier) option->excludes(other);
    }
    earlier.push_back(option);
  }
}

void declare_admin(CLI::App& app, Invocation& invocation) {
  CLI::App& admin =
      *app.add_subcommand("admin", "See and act on the local server's players and rooms");
  admin.fallthrough()->require_subcommand(1);
  admin.add_flag("--json", invocation.json, "Print one JSON object");
  admin.footer(
      "Give it the server's --data-dir or --config, so that it finds the HTTP port and the token.");
  for (const AdminCommand& command : kAdminCommands) {
    CLI::App& each = *admin.add_subcommand(std::string(command.name), std::string(command.meaning));
    each.fallthrough()->footer("")->callback(
        [&invocation, &command] { invocation.command = &command; });
    declare_fields(each, command, invocation.fields);
  }
  admin.add_subcommand("token", "Print the token, for the page at /admin/")->fallthrough();
}

/// So that `admin` needs no flag on a server that the package's service runs.
void default_to_installed_config(Sources& sources) {
  constexpr const char* kInstalled = "/etc/kirkwood/server.toml";
  Settings settings;
  std::vector<std::string> ignored;
  const bool is_readable = !read_variables(os::environment(), settings, ignored) &&
                           !read_flags(sources.app, settings, ignored) &&
                           !read_default_data_dir(os::environment(), settings);
  if (std::error_code unknown; sources.config_file.empty() && is_readable &&
                               !names_token(settings) &&
                               std::filesystem::exists(kInstalled, unknown)) {
    sources.config_file = kInstalled;
  }
}

}  // namespace

std::variant<Invocation, int> read_command_line(int argc, const char* const* argv) {
  using Task = Invocation::Task;
  const auto sources = std::make_shared<Sources>();
  CLI::App& app = sources->app;
  app.set_version_flag("--version", replays::version_line("kirkwood-server"));
  app.footer(kFooter);
  app.add_option("--config", sources->config_file,
                 "A TOML file of settings; KIRKWOOD_CONFIG by default")
      ->type_name("FILE");
  for (const Setting& setting : all_settings()) declare(app, setting);
  app.add_subcommand("healthcheck", "Exit 0 if the local server is healthy")->fallthrough();
  Invocation invocation;
  declare_admin(app, invocation);
  const std::span<const char* const> words(argv, argc);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ExtrasError&) {
    const std::string message =
        unexpected(app.remaining(true), app.count("--password") > 0) +
        (app.got_subcommand("admin") ? ". Put text with spaces in quotes" : "");
    print_any_json_error(app, words, message);
    return refuse(message);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
    print_any_json_error(app, words, error.what());
    return kUsageExit;
  }
  if (app.got_subcommand("healthcheck")) invocation.task = Task::CheckHealth;
  if (app.got_subcommand("admin")) {
    invocation.task = invocation.command != nullptr ? Task::Administer : Task::ShowToken;
    default_to_installed_config(*sources);
  }
  sim::Result<Configuration> configuration =
      gather(*sources, invocation.task == Task::Serve ? Purpose::Serve : Purpose::Ask);
  if (!configuration) {
    print_any_json_error(app, words, configuration.error().message);
    const int exit_code = refuse(configuration.error().message);
    return app.got_subcommand("admin") && !has_wrong_flag(app) ? 1 : exit_code;
  }
  invocation.configuration = std::move(*configuration);
  invocation.read_again = [sources](const PipedPasswords& piped) {
    return gather(*sources, Purpose::Reload, piped);
  };
  return invocation;
}

}  // namespace kirkwood::server

// Settings from the environment, and what to make of KIRKWOOD_* variables that are none.

#include <algorithm>
#include <array>

#include "server/config/other_names.hpp"
#include "server/config/sources.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

constexpr std::string_view kPrefix = "KIRKWOOD_";
constexpr std::string_view kConfigVariable = "KIRKWOOD_CONFIG";

/// A slip for one of these stopped release 1.0. The list never grows: a name that is near a later
/// setting's, such as KIRKWOOD_WEB_HOST, may be in use beside a server that only warned of it.
constexpr auto kStrictKeys = std::to_array<std::string_view>({"bind",
                                                              "port",
                                                              "http_bind",
                                                              "http_port",
                                                              "mode",
                                                              "level",
                                                              "seed",
                                                              "asteroids",
                                                              "bots",
                                                              "max_bots",
                                                              "max_players",
                                                              "max_rooms",
                                                              "threads",
                                                              "max_clients_per_address",
                                                              "snapshot_rate",
                                                              "record_dir",
                                                              "no_record",
                                                              "record_max_size",
                                                              "resume",
                                                              "password_file",
                                                              "key_file",
                                                              "agones",
                                                              "agones_wait_seconds",
                                                              "log_level",
                                                              "log_format"});

struct Variable {
  std::string name;
  std::string value;

  std::string_view key() const { return std::string_view(name).substr(kPrefix.size()); }
};

bool has_service_address(const Variable& variable) {
  const std::string& value = variable.value;
  return value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
}

/// A Service named kirkwood gives KIRKWOOD_PORT=udp://10.0.0.1:7777, KIRKWOOD_PORT_7777_UDP_PORT,
/// KIRKWOOD_SERVICE_HOST and the like. Only the first kind can be mistaken for a setting.
bool is_from_kubernetes(const Variable& variable) {
  return variable.name.ends_with("_PORT") && has_service_address(variable);
}

/// Null if there is none of exactly that name.
const Setting* setting_named_by(const Variable& variable) {
  const Setting* setting = find_setting(sim::lowered(variable.key()));
  return setting != nullptr && setting->variable() == variable.name ? setting : nullptr;
}

/// The setting whose misspelling stops the server, if the variable is one.
const Setting* strict_setting_near(const Variable& variable) {
  if (!variable.name.starts_with(kPrefix) || has_service_address(variable)) return nullptr;
  const auto edits = [&](std::string_view key) { return sim::edits_between(variable.key(), key); };
  const std::string_view nearest = *std::ranges::min_element(kStrictKeys, {}, edits);
  return is_slip_for(variable.key(), nearest) ? find_setting(nearest) : nullptr;
}

/// Those that start with the prefix in any letter case. An env file can leave a byte order mark or
/// a space on a name.
std::vector<Variable> our_variables(const char* const* environment) {
  std::vector<Variable> variables;
  for (; *environment != nullptr; ++environment) {
    const std::string_view entry = *environment;
    const std::size_t equals = std::min(entry.find('='), entry.size());
    const std::string name(sim::trimmed(entry.substr(0, equals)));
    if (!sim::lowered(name).starts_with(sim::lowered(kPrefix))) continue;
    variables.push_back({name, std::string(entry.substr(std::min(entry.size(), equals + 1)))});
  }
  return variables;
}

Problem read_variable(const Setting& setting, const Variable& variable, Settings& settings,
                      std::vector<std::string>& warnings) {
  const bool is_password = setting.type == SettingType::Password;
  const std::string text = is_password ? sim::password_in_variable(variable.value) : variable.value;
  if (is_password ? text.empty() : sim::unwrapped(text).empty()) {
    if (is_password || setting.key == "password_file") {
      warnings.push_back(variable.name + " is empty, so it sets no password");
    }
    return std::nullopt;
  }
  if (is_password && text != sim::without_line_ending(variable.value)) {
    warnings.push_back("the quotes around " + variable.name + " are not part of the password");
  }
  return settings.set(setting, text, variable.name);
}

/// The key that a variable which is no setting stands for, by a slip or by another name; or empty.
std::string_view key_behind(const Variable& variable) {
  if (is_from_kubernetes(variable)) return {};
  const std::string_view key = key_meant_by(variable.key());
  const Setting* nearest = nearest_setting(variable.key());
  return key.empty() && nearest != nullptr ? nearest->key : key;
}

/// Such as "; did you mean KIRKWOOD_RECORD_DIR?", if the variable seems to stand for a setting.
std::string suggestion_for(const Variable& variable) {
  const std::string_view key = key_behind(variable);
  if (key.empty()) return "";
  const Setting* setting = find_setting(key);
  return "; did you mean " +
         (setting != nullptr ? setting->variable() : std::string(kConfigVariable)) + "?";
}

}  // namespace

std::string config_file_variable(const char* const* environment) {
  const std::vector<Variable> variables = our_variables(environment);
  const auto found = std::ranges::find(variables, kConfigVariable, &Variable::name);
  return found == variables.end() ? "" : found->value;
}

Problem read_variables(const char* const* environment, Settings& settings,
                       std::vector<std::string>& warnings) {
  for (const Variable& variable : our_variables(environment)) {
    if (variable.name == kConfigVariable) continue;
    const Setting* setting = is_from_kubernetes(variable) ? nullptr : setting_named_by(variable);
    if (setting != nullptr) {
      Problem problem = read_variable(*setting, variable, settings, warnings);
      if (!problem) continue;
      // Release 1.0 ignored every variable with such a value.
      if (!has_service_address(variable) || setting->key.starts_with("password")) return problem;
      warnings.push_back(problem->message + "; ignoring it");
    } else if (const Setting* meant = strict_setting_near(variable)) {
      return sim::Error{variable.name + " is not a setting; did you mean " + meant->variable() +
                        "?"};
    } else {
      warnings.push_back("ignoring the variable " + sim::to_plain_text(variable.name) +
                         ", which is not a setting" + suggestion_for(variable));
    }
  }
  return std::nullopt;
}

Problem refuse_misnamed_password(const char* const* environment, const Settings& settings) {
  if (settings.given("password") || settings.given("password_file")) return std::nullopt;
  for (const Variable& variable : our_variables(environment)) {
    if (sim::unwrapped(variable.value).empty()) continue;
    if (key_behind(variable).starts_with("password")) {
      return sim::Error{variable.name + " is not a setting" + suggestion_for(variable)};
    }
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

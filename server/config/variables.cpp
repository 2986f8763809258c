// Settings from the environment, and what to make of KIRKWOOD_* variables that are none.

#include <algorithm>

#include "server/config/other_names.hpp"
#include "server/config/sources.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

constexpr std::string_view kPrefix = "KIRKWOOD_";
constexpr std::string_view kConfigVariable = "KIRKWOOD_CONFIG";

struct Variable {
  std::string name;
  std::string value;

  std::string_view key() const { return std::string_view(name).substr(kPrefix.size()); }
};

/// A Service named kirkwood gives KIRKWOOD_PORT=udp://10.0.0.1:7777, KIRKWOOD_PORT_7777_UDP_PORT,
/// KIRKWOOD_SERVICE_HOST and the like. Only the first kind can be mistaken for a setting.
bool is_from_kubernetes(const Variable& variable) {
  const std::string& value = variable.value;
  return variable.name.ends_with("_PORT") &&
         (value.starts_with("tcp://") || value.starts_with("udp://") ||
          value.starts_with("sctp://"));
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

/// Such as "; did you mean KIRKWOOD_RECORD_DIR?", if the variable clearly stands for a setting.
std::string suggestion_for(const Variable& variable) {
  const std::string_view key = is_from_kubernetes(variable) ? "" : key_meant_by(variable.key());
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
    const Setting* setting = nearest_setting(variable.key());
    if (setting == nullptr || !variable.name.starts_with(kPrefix) || is_from_kubernetes(variable)) {
      warnings.push_back("ignoring the variable " + sim::to_plain_text(variable.name) +
                         ", which is not a setting" + suggestion_for(variable));
    } else if (setting->variable() != variable.name) {
      return sim::Error{variable.name + " is not a setting; did you mean " + setting->variable() +
                        "?"};
    } else if (Problem problem = read_variable(*setting, variable, settings, warnings)) {
      return problem;
    }
  }
  return std::nullopt;
}

Problem refuse_misnamed_password(const char* const* environment, const Settings& settings) {
  if (settings.given("password") || settings.given("password_file")) return std::nullopt;
  for (const Variable& variable : our_variables(environment)) {
    if (is_from_kubernetes(variable) || sim::unwrapped(variable.value).empty()) continue;
    if (key_meant_by(variable.key()).starts_with("password")) {
      return sim::Error{variable.name + " is not a setting" + suggestion_for(variable)};
    }
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

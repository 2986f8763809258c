// Settings from the environment, and what to make of KIRKWOOD_* variables that are none.

#include <algorithm>

#include "server/config/sources.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

constexpr std::string_view kPrefix = "KIRKWOOD_";
constexpr std::string_view kConfigVariable = "KIRKWOOD_CONFIG";
constexpr std::string_view kDefaultDataVariable = "KIRKWOOD_DEFAULT_DATA_DIR";
constexpr std::string_view kContainerVariable = "KIRKWOOD_IN_CONTAINER";

struct Variable {
  std::string name;
  std::string value;

  std::string_view key() const { return std::string_view(name).substr(kPrefix.size()); }
};

/// A Kubernetes Service or a Docker link named kirkwood gives KIRKWOOD_PORT=udp://10.0.0.1:7777,
/// KIRKWOOD_SERVICE_HOST and the like. Only the first kind can be mistaken for a setting.
bool has_service_address(const Variable& variable) {
  const std::string& value = variable.value;
  return value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
}

/// Null if there is none of exactly that name.
const Setting* setting_named_by(const Variable& variable) {
  const Setting* setting = find_setting(sim::lowered(variable.key()));
  return setting != nullptr && setting->variable() == variable.name ? setting : nullptr;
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
    settings.mark_blank(setting.key);
    return std::nullopt;
  }
  if (is_password && text != sim::without_line_ending(variable.value)) {
    warnings.push_back("the quotes around " + variable.name + " are not part of the password");
  }
  return settings.set(setting, text, variable.name);
}

/// Such as "; did you mean KIRKWOOD_RECORD_DIR?", if the variable is near a setting's name.
std::string suggestion_for(const Variable& variable) {
  if (variable.name.starts_with(kConfigVariable)) return "; did you mean KIRKWOOD_CONFIG?";
  const Setting* nearest = nearest_setting(variable.key());
  return nearest != nullptr ? "; did you mean " + nearest->variable() + "?" : "";
}

}  // namespace

std::string config_file_variable(const char* const* environment) {
  const std::vector<Variable> variables = our_variables(environment);
  const auto found = std::ranges::find(variables, kConfigVariable, &Variable::name);
  return found == variables.end() ? "" : found->value;
}

bool is_in_container(const char* const* environment) {
  return std::ranges::any_of(our_variables(environment), [](const Variable& variable) {
    return variable.name == kContainerVariable && !variable.value.empty();
  });
}

Problem read_variables(const char* const* environment, Settings& settings,
                       std::vector<std::string>& warnings) {
  for (const Variable& variable : our_variables(environment)) {
    if (variable.name == kConfigVariable || variable.name == kDefaultDataVariable ||
        variable.name == kContainerVariable)
      continue;
    if (const Setting* setting = setting_named_by(variable)) {
      Problem problem = read_variable(*setting, variable, settings, warnings);
      if (!problem) continue;
      if (!has_service_address(variable) || setting->key.starts_with("password")) return problem;
      warnings.push_back(problem->message + "; ignoring it");
    } else {
      warnings.push_back("ignoring the variable " + sim::to_plain_text(variable.name) +
                         ", which is not a setting" + suggestion_for(variable));
    }
  }
  return std::nullopt;
}

Problem read_default_data_dir(const char* const* environment, Settings& settings) {
  if (settings.given("data_dir") || settings.is_blank("data_dir")) return std::nullopt;
  for (const Variable& variable : our_variables(environment)) {
    if (variable.name != kDefaultDataVariable || sim::unwrapped(variable.value).empty()) continue;
    settings.mark_blank("record_dir");
    return settings.set(*find_setting("data_dir"), variable.value, variable.name);
  }
  return std::nullopt;
}

Problem refuse_misnamed_password(const char* const* environment, const Settings& settings) {
  if (settings.given("password") || settings.given("password_file")) return std::nullopt;
  for (const Variable& variable : our_variables(environment)) {
    if (sim::unwrapped(variable.value).empty()) continue;
    const Setting* nearest = nearest_setting(variable.key());
    if (nearest != nullptr && nearest->key.starts_with("password")) {
      return sim::Error{variable.name + " is not a setting" + suggestion_for(variable)};
    }
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

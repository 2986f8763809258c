#include "server/config/sources.hpp"

#include <algorithm>
#include <cmath>

#include "replays/setup/small_file.hpp"
#include "sim/base/text.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/levels/source_text.hpp"
#include "sim/levels/toml.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  const auto* real = node.as_floating_point();
  return real != nullptr && std::isfinite(real->get()) ? sim::number_text(real->get()) : "nan";
}

Problem read_key(const std::filesystem::path& file, std::string_view key, const toml::node& node,
                 Settings& settings) {
  const std::string origin =
      file.string() + ":" + std::to_string(node.source().begin.line) + ": " + sim::shortened(key);
  const Setting* setting = find_setting(key);
  if (setting == nullptr) {
    const Setting* meant = nearest_setting(key);
    return sim::Error{origin + " is not a setting" +
                      (meant != nullptr ? "; did you mean " + std::string(meant->key) + "?" : "") +
                      (node.is_table() ? " (this file has no sections)" : "")};
  }
  if (!node.is_string() && !node.is_number() && !node.is_boolean()) {
    return sim::Error{origin + " must be a single text, number or true or false"};
  }
  std::string text = text_of(node);
  const bool names_file = setting->type == SettingType::Path ||
                          (setting->type == SettingType::Level &&
                           text.find_first_not_of("0123456789") != std::string::npos);
  if (names_file && !node.is_string()) return sim::Error{origin + " must be a path in quotes"};
  if (names_file && !text.empty()) text = (file.parent_path() / text).string();
  return settings.set(*setting, text, origin);
}

}  // namespace

Problem read_config_file(const std::filesystem::path& path, Settings& settings) {
  const auto bytes = replays::read_small_file(path, "config", sim::kMaxLevelFileBytes);
  if (!bytes) return bytes.error();
  const auto table = sim::parse_toml(*bytes);
  if (!table) {
    const std::size_t line = table.error().line;
    return sim::Error{path.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
                      table.error().message};
  }
  for (const auto& [key, node] : *table) {
    if (Problem problem = read_key(path, key.str(), node, settings)) return problem;
  }
  return std::nullopt;
}

Problem read_variables(const char* const* environment, Settings& settings,
                       std::vector<std::string>& warnings) {
  constexpr std::string_view kPrefix = "KIRKWOOD_";
  for (; *environment != nullptr; ++environment) {
    const std::string_view entry = *environment;
    const std::string name(entry.substr(0, entry.find('=')));
    if (!name.starts_with(kPrefix) || name == "KIRKWOOD_CONFIG") continue;
    const std::string value(entry.substr(std::min(entry.size(), name.size() + 1)));
    const Setting* setting = nearest_setting(name.substr(kPrefix.size()));
    if (setting == nullptr || value.starts_with("tcp://") || value.starts_with("udp://")) {
      warnings.push_back("ignoring the variable " + name + ", which is not a setting");
    } else if (setting->variable() != name) {
      return sim::Error{name + " is not a setting; did you mean " + setting->variable() + "?"};
    } else if (!value.empty()) {
      if (Problem problem = settings.set(*setting, value, name)) return problem;
    }
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

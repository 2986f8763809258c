// Settings from the config file.

#include <cmath>
#include <sstream>

#include "server/config/other_names.hpp"
#include "server/config/sources.hpp"
#include "sim/base/text.hpp"
#include "sim/os/small_file.hpp"
#include "sim/toml/source_text.hpp"
#include "sim/toml/toml.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

std::string text_of(const toml::node& node) {
  if (const auto* list = node.as_array()) {
    std::string joined;
    for (const toml::node& each : *list)
      joined.append(joined.empty() ? "" : ",").append(text_of(each));
    return joined;
  }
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
    if (meant == nullptr) meant = find_setting(key_meant_by(key));
    return sim::Error{origin + " is not a setting" +
                      (meant != nullptr ? "; did you mean " + std::string(meant->key) + "?" : "") +
                      (node.is_table() ? " (this file has no sections)" : "")};
  }
  const bool is_list = setting->type == SettingType::Networks && node.is_array();
  if (!is_list && !node.is_string() && !node.is_number() && !node.is_boolean()) {
    return sim::Error{origin + " must be a single text, number or true or false"};
  }
  const std::string text = text_of(node);
  const bool names_file = setting->type == SettingType::Path ||
                          (setting->type == SettingType::Level &&
                           text.find_first_not_of("0123456789") != std::string::npos);
  if (names_file && !node.is_string()) return sim::Error{origin + " must be a path in quotes"};
  if (setting->type == SettingType::Password && !node.is_string()) {
    return sim::Error{origin + " must be text in quotes"};
  }
  return settings.set(*setting, text, origin, file.parent_path());
}

/// The parser's message quotes the faulty line, which a password may be on or have run into.
std::string without_password(const sim::FileFault& fault, std::string_view bytes) {
  bool has_password = false;
  const sim::Result<std::string, sim::FileFault> text = sim::source_text(bytes);
  std::istringstream lines(text ? sim::lowered(*text) : "");
  for (std::string line; std::getline(lines, line);) {
    const std::string key = line.substr(0, line.find_first_of("=:"));
    has_password = has_password || (key.find("pass") != std::string::npos &&
                                    key.find("password_file") == std::string::npos);
  }
  if (!has_password) return fault.message;
  return "this line is not valid TOML, where text goes between straight quotes. It is not shown, "
         "as the file may hold a password";
}

}  // namespace

Problem read_config_file(const std::filesystem::path& path, Settings& settings) {
  const auto bytes = os::read_small_file(path, sim::kMaxTomlFileBytes);
  if (!bytes) return os::cannot_read("config", path, bytes.error());
  const auto table = sim::parse_toml(*bytes);
  if (!table) {
    const std::size_t line = table.error().line;
    return sim::Error{path.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
                      without_password(table.error(), *bytes)};
  }
  for (const auto& [key, node] : *table) {
    if (Problem problem = read_key(path, key.str(), node, settings)) return problem;
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

// Settings from the config file.

#include <cmath>
#include <sstream>

#include "server/config/sources.hpp"
#include "server/config/values.hpp"
#include "server/room/settings.hpp"
#include "sim/base/text.hpp"
#include "sim/os/small_file.hpp"
#include "sim/toml/source_text.hpp"
#include "sim/toml/toml.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

constexpr auto kRoomKeys = std::to_array<std::string_view>(
    {"name", "listed", "levels", "level", "mode", "difficulty", "teams", "score_limit",
     "time_limit", "warm_up", "seed", "asteroids", "bots", "skill", "max_players", "password",
     "password_file"});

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

std::string origin_of(const std::filesystem::path& file, std::string_view key,
                      const toml::node& node) {
  return file.string() + ":" + std::to_string(node.source().begin.line) + ": " +
         sim::shortened(key);
}

Problem check_type(const Setting& setting, const toml::node& node, const std::string& origin) {
  const bool is_list = setting.is_list() && node.is_array();
  if (!is_list && !node.is_string() && !node.is_number() && !node.is_boolean()) {
    return sim::Error{origin + " must be a single text, number or true or false"};
  }
  const bool names_file = setting.type == SettingType::Path ||
                          (setting.type == SettingType::Level &&
                           text_of(node).find_first_not_of("0123456789") != std::string::npos);
  if (names_file && !node.is_string()) return sim::Error{origin + " must be a path in quotes"};
  if (setting.type == SettingType::Password && !node.is_string()) {
    return sim::Error{origin + " must be text in quotes"};
  }
  return std::nullopt;
}

sim::Result<SettingValue> value_of(const Setting& setting, const toml::node& node,
                                   const std::string& origin, const std::filesystem::path& folder) {
  if (Problem problem = check_type(setting, node, origin)) return *problem;
  sim::Result<SettingValue> value = read_value(setting, text_of(node), folder);
  return value ? value : sim::Error{origin + ' ' + value.error().message};
}

Problem read_room_levels(const toml::node& node, const std::string& origin, RoomSection& room) {
  if (!room.levels.empty()) return sim::Error{origin + ": a room has either level or levels"};
  room.levels_origin = origin;
  const toml::array list = node.is_array() ? *node.as_array() : toml::array(node);
  if (list.empty() || list.size() > sim::kMaxLevels)
    return sim::Error{origin + " must name 1 to " + std::to_string(sim::kMaxLevels) + " levels"};
  for (const toml::node& each : list) {
    const sim::Result<SettingValue> level =
        value_of(*find_setting("level"), each, origin, room.folder);
    if (!level) return level.error();
    room.levels.push_back(level->text);
  }
  return std::nullopt;
}

sim::Error not_a_room_key(std::string_view key, const std::string& origin) {
  if (find_setting(key) != nullptr) {
    return {origin + " is for the whole server; put it above the first [[rooms]]"};
  }
  const auto edits = [&](std::string_view known) { return sim::edits_between(key, known); };
  const std::string_view nearest = std::ranges::min(kRoomKeys, {}, edits);
  return {origin + " is not a setting of a room" +
          (edits(nearest) <= 2 ? "; did you mean " + std::string(nearest) + "?" : "")};
}

Problem read_room_key(std::string_view key, const toml::node& node, const std::string& origin,
                      RoomSection& room) {
  if (std::ranges::count(kRoomKeys, key) == 0) return not_a_room_key(key, origin);
  if (key == "levels" || key == "level") return read_room_levels(node, origin, room);
  constexpr Setting kName{"name", SettingType::Text, "", "", 1, sim::Name::kMaxBytes};
  constexpr Setting kListed{"listed", SettingType::Switch, "", ""};
  const Setting* shared = find_setting(key);
  const sim::Result<SettingValue> value = value_of(shared != nullptr ? *shared
                                                   : key == "name"   ? kName
                                                                     : kListed,
                                                   node, origin, room.folder);
  if (!value) return value.error();
  if (shared != nullptr) room.keys.push_back({shared, text_of(node), origin});
  if (key == "name") room.name = value->text;
  if (key == "listed") room.listed = value->number != 0;
  return std::nullopt;
}

Problem read_rooms(const std::filesystem::path& file, const toml::node& node, Settings& settings) {
  const std::string origin = origin_of(file, "rooms", node);
  const toml::array* sections = node.as_array();
  if (sections == nullptr || (!sections->empty() && !sections->is_array_of_tables())) {
    return sim::Error{origin +
                      ": start each room with [[rooms]], in double brackets; max_rooms limits how "
                      "many players make"};
  }
  if (sections->size() > kMaxStandingRooms)
    return sim::Error{origin + " may be at most " + std::to_string(kMaxStandingRooms)};
  for (const toml::node& section : *sections) {
    RoomSection room{.origin = origin_of(file, "[[rooms]]", section), .folder = file.parent_path()};
    for (const auto& [key, value] : *section.as_table()) {
      if (Problem problem =
              read_room_key(key.str(), value, origin_of(file, key.str(), value), room))
        return problem;
    }
    if (room.name.empty()) return sim::Error{room.origin + " needs a name"};
    settings.rooms.push_back(std::move(room));
  }
  return std::nullopt;
}

Problem read_key(const std::filesystem::path& file, std::string_view key, const toml::node& node,
                 Settings& settings) {
  if (key == "rooms") return read_rooms(file, node, settings);
  const std::string origin = origin_of(file, key, node);
  const Setting* setting = find_setting(key);
  if (setting == nullptr) {
    const Setting* meant = nearest_setting(key);
    const bool is_section = node.is_table() || node.is_array_of_tables();
    return sim::Error{origin + " is not a setting" +
                      (meant != nullptr ? "; did you mean " + std::string(meant->key) + "?" : "") +
                      (is_section ? " (this file has no sections but [[rooms]])" : "")};
  }
  if (Problem problem = check_type(*setting, node, origin)) return problem;
  return settings.set(*setting, text_of(node), origin, file.parent_path());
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
  const std::string hint = sim::syntax_hint(sim::line_excerpt(*text, fault.line));
  return "this line is not valid TOML" +
         (hint.empty() ? ", where text goes between straight quotes" : hint) +
         ". It is not shown, as the file may hold a password";
}

/// From a file that is not valid TOML, those lines above its first section that are.
void read_sound_lines(const std::filesystem::path& path, std::string_view bytes,
                      Settings& settings) {
  const sim::Result<std::string, sim::FileFault> text = sim::source_text(bytes);
  std::istringstream lines(text ? *text : "");
  for (std::string line; std::getline(lines, line) && !sim::trimmed(line).starts_with('[');) {
    const auto table = sim::parse_toml(line);
    if (!table) continue;
    for (const auto& [key, node] : *table)
      static_cast<void>(read_key(path, key.str(), node, settings));
  }
}

}  // namespace

Problem read_config_file(const std::filesystem::path& path, Settings& settings) {
  const auto bytes = os::read_small_file(path, sim::kMaxTomlFileBytes);
  if (!bytes) return os::cannot_read("config", path, bytes.error());
  const auto table = sim::parse_toml(*bytes);
  if (!table) {
    read_sound_lines(path, *bytes, settings);
    const std::size_t line = table.error().line;
    return sim::Error{path.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
                      without_password(table.error(), *bytes)};
  }
  settings.has_file = true;
  settings.file_sets_something = !table->empty();
  Problem first;
  for (const auto& [key, node] : *table) {
    Problem problem = read_key(path, key.str(), node, settings);
    if (!first) first = std::move(problem);
  }
  return first;
}

}  // namespace kirkwood::server

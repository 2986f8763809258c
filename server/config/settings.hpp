#pragma once

// The table of the server's settings, and their values as they were given. The config file, the
// variables and the flags are read into one `Settings` in that order, each over the one before.
// `configure` then turns that into the typed structs that the server runs by.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/result.hpp"

namespace kirkwood::server {

enum class SettingType : std::uint8_t {
  Number,
  Size,
  Switch,
  Choice,
  Address,
  Port,  ///< A number, perhaps after an address, which is then the text.
  Path,
  Level,
  Password,
  Text,
  // The rest are lists.
  Networks,
  Hosts,
  Origins
};

/// One setting, declared once for its flag, its variable and its key: `--max-players`,
/// `KIRKWOOD_MAX_PLAYERS` and `max_players`.
struct Setting {
  std::string_view key;
  SettingType type;
  std::string_view initial;  ///< Empty for none.
  std::string_view meaning;
  std::uint64_t lowest = 0;
  std::uint64_t highest = 0;
  std::string_view choices;  ///< Separated by `|`.

  std::string flag() const;
  std::string variable() const;
  /// A list adds up when its flag is repeated.
  bool is_list() const { return type >= SettingType::Networks; }
  /// Whether a reload changes it, rather than only a restart.
  bool is_live() const;
  /// What an Address may start with, before `://`.
  std::string_view scheme() const {
    return key.starts_with("http") || key.starts_with("web") ? "http" : "udp";
  }
};

struct SettingValue {
  std::string text;          ///< Of the types that have no number.
  std::uint64_t number = 0;  ///< Bytes for a Size, 0 or 1 for a Switch, and the place of a Choice.
  std::optional<std::uint16_t> port;  ///< If one followed an Address.
  bool operator==(const SettingValue&) const = default;
};

std::span<const Setting> all_settings();
/// Null if there is no such key.
const Setting* find_setting(std::string_view key);
/// The setting that an unknown key is most likely a slip for, or null. Any usual name for a
/// password counts as a slip for `password`.
const Setting* nearest_setting(std::string_view key);

/// One `[[rooms]]` of the config file, as it is written there.
struct RoomSection {
  /// One of the server's settings, for this room alone.
  struct Key {
    const Setting* setting;
    std::string text;
    std::string origin;
  };

  std::string origin;
  std::filesystem::path folder;  ///< Where its relative paths start.
  std::string name;
  bool listed = true;
  std::vector<std::string> levels;  ///< Each is digits or a path.
  std::string levels_origin;
  std::vector<Key> keys;
};

/// The value of each setting, and where it came from.
class Settings {
 public:
  Settings();

  /// Replaces any earlier value. An error names `origin` and what is allowed. A relative path
  /// starts from `folder`.
  [[nodiscard]] std::optional<sim::Error> set(const Setting& setting, const std::string& text,
                                              std::string origin,
                                              const std::filesystem::path& folder = {});

  /// Back to its default.
  void unset(std::string_view key);

  /// An empty variable sets nothing, but keeps `data_dir` from giving that setting a default.
  void mark_blank(std::string_view key) { values_.at(key).blank = true; }
  bool is_blank(std::string_view key) const { return values_.at(key).blank; }

  bool given(std::string_view key) const { return values_.at(key).given; }
  const SettingValue& value(std::string_view key) const { return values_.at(key).value; }
  const std::string& text(std::string_view key) const { return value(key).text; }
  std::uint64_t number(std::string_view key) const { return value(key).number; }
  const std::string& origin(std::string_view key) const { return values_.at(key).origin; }
  sim::Error blame(std::string_view key, const sim::Error& error) const {
    return {origin(key) + ": " + error.message};
  }

  std::vector<RoomSection> rooms;
  bool has_file = false;
  bool file_sets_something = false;  ///< There is a config file, with more than comments in it.

 private:
  struct Entry {
    SettingValue value;
    std::string origin;
    bool given = false;
    bool blank = false;
  };

  std::map<std::string_view, Entry> values_;
};

}  // namespace kirkwood::server

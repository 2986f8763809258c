#include "server/config/settings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <limits>

#include "server/shell/udp_socket.hpp"
#include "sim/levels/source_text.hpp"
#include "sim/levels/spelling.hpp"

namespace kirkwood::server {
namespace {

using enum SettingType;

// Choices are in the order of their enums.
// clang-format off
constexpr auto kSettings = std::to_array<Setting>({
  {"bind", Address, "", "The address for game traffic; all by default"},
  {"port", Number, "7777", "The UDP port; 0 picks a free one", 0, 65535},
  {"http_bind", Address, "127.0.0.1", "The address for health, metrics and status"},
  {"http_port", Number, "7778", "Their TCP port; 0, the default with port 0, picks a free one", 0, 65535},
  {"mode", Choice, "versus", "What a new room plays unless its maker chooses", 0, 0, "campaign|versus|field"},
  {"level", Level, "", "A built-in level's number, or a level file"},
  {"seed", Number, "", "One seed for every room; each draws its own by default", 0, std::numeric_limits<std::uint64_t>::max()},
  {"asteroids", Number, "", "How many in the field mode; 1000 by default", 0, 1'000'000},
  {"bots", Number, "0", "Autopilot ships in each room that has a player", 0, 127},
  {"max_bots", Number, "8", "The most bots that a room's maker may ask for", 0, 127},
  {"max_players", Number, "16", "Players per room", 1, 128},
  {"max_rooms", Number, "16", "Rooms at once", 1, 4096},
  {"threads", Number, "1", "Threads that tick rooms", 1, 256},
  {"max_clients_per_address", Number, "32", "0 lifts this and the limits on an address's handshakes and rooms", 0, 65535},
  {"snapshot_rate", Number, "30", "Snapshots per second", 1, 60},
  {"record_dir", Path, "recordings", "Where replays go"},
  {"no_record", Switch, "false", "Record nothing"},
  {"record_max_size", Size, "0", "Delete the oldest finished replays beyond this total; 0 for never"},
  {"resume", Path, "", "Carry on a replay's match, or a folder's interrupted matches"},
  {"password_file", Path, "", "A file with the password for joining"},
  {"key_file", Path, "", "The server's lasting key; made if missing"},
  {"agones", Switch, "false", "Report to the Agones sidecar"},
  {"agones_wait_seconds", Number, "120", "Seconds that an allocated server waits for its first client", 1, 86400},
  {"log_level", Choice, "info", "The least that is logged", 0, 0, "debug|info|warn|error"},
  {"log_format", Choice, "text", "Lines of text, or one JSON object per line", 0, 0, "text|json"},
});
// clang-format on

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::optional<std::uint64_t> place_among(std::string_view choices, std::string_view word) {
  for (std::uint64_t place = 0;; ++place) {
    const std::size_t bar = choices.find('|');
    if (choices.substr(0, bar) == word) return place;
    if (bar == std::string_view::npos) return std::nullopt;
    choices.remove_prefix(bar + 1);
  }
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// As in Docker, K, KB and KiB all mean 1,024.
std::optional<std::uint64_t> size_bytes(const std::string& text) {
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit = lowered(text.substr(unit_at));
  std::erase(unit, ' ');
  const auto place = place_among("||b|k|kb|kib|m|mb|mib|g|gb|gib|t|tb|tib", unit);
  char* end = nullptr;
  const double count = std::strtod(text.c_str(), &end);
  if (!place || unit_at == 0 || end != text.c_str() + unit_at) return std::nullopt;
  const double bytes = count * static_cast<double>(std::uint64_t{1} << (*place / 3 * 10));
  if (bytes > 1e18 || (bytes > 0 && bytes < 1)) return std::nullopt;
  return static_cast<std::uint64_t>(bytes);
}

std::optional<std::uint64_t> meaning_of(const Setting& setting, const std::string& text) {
  switch (setting.type) {
    case Number: {
      const std::optional<std::uint64_t> number = whole_number(text);
      return number >= setting.lowest && number <= setting.highest ? number : std::nullopt;
    }
    case Size:
      return size_bytes(text);
    case Switch:
      if (place_among("false|no|off|0", lowered(text))) return 0;
      return place_among("true|yes|on|1", lowered(text)) ? std::optional(1) : std::nullopt;
    case Choice:
      return place_among(setting.choices, lowered(text));
    case Address:
      return parse_ip(text) ? std::optional(0) : std::nullopt;
    case Path:
    case Level:
      break;
  }
  return text.empty() || text.find('\0') != std::string::npos ? std::nullopt : std::optional(0);
}

std::string allowed(const Setting& setting) {
  switch (setting.type) {
    case Number:
      return "a whole number from " + std::to_string(setting.lowest) + " to " +
             std::to_string(setting.highest);
    case Size:
      return "a size such as 500M or 2G";
    case Switch:
      return "true or false";
    case Choice:
      return "one of " + std::string(setting.choices);
    case Address:
      return "a numeric IPv4 or IPv6 address";
    case Level:
      return "a level's number or a path";
    case Path:
      break;
  }
  return "a path";
}

}  // namespace

std::string Setting::flag() const {
  std::string name = "--" + std::string(key);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::string Setting::variable() const {
  std::string name = "KIRKWOOD_";
  for (const char letter : key) name += static_cast<char>(std::toupper(letter));
  return name;
}

std::span<const Setting> all_settings() {
  return kSettings;
}

const Setting* find_setting(std::string_view key) {
  const auto* found = std::ranges::find(kSettings, key, &Setting::key);
  return found == kSettings.end() ? nullptr : found;
}

const Setting* nearest_setting(std::string_view key) {
  const auto edits = [&](const Setting& setting) { return sim::edits_between(key, setting.key); };
  const Setting& nearest = *std::ranges::min_element(kSettings, {}, edits);
  // Two edits would take "home" for "mode" and "host" for "port".
  return edits(nearest) <= (nearest.key.size() < 8 ? 1U : 2U) ? &nearest : nullptr;
}

Settings::Settings() {
  for (const Setting& setting : kSettings) {
    const std::string text(setting.initial);
    values_[setting.key] = {text, meaning_of(setting, text).value_or(0), setting.flag()};
  }
}

std::optional<sim::Error> Settings::set(const Setting& setting, std::string text,
                                        std::string origin) {
  const std::optional<std::uint64_t> number = meaning_of(setting, text);
  if (!number) {
    return sim::Error{origin + " must be " + allowed(setting) + ", not \"" + sim::shortened(text) +
                      '"'};
  }
  values_[setting.key] = {std::move(text), *number, std::move(origin), true};
  return std::nullopt;
}

}  // namespace kirkwood::server

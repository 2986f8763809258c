#include "server/config/settings.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

#include "server/config/values.hpp"
#include "sim/rules/modes.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

using enum SettingType;

constexpr auto kModeChoices = [] {
  std::array<char, 32 * sim::kModes.size()> text{};
  char* end = text.data();
  for (const sim::ModeRules& mode : sim::kModes) {
    if (end != text.data()) *end++ = '|';
    end = std::copy(mode.name.begin(), mode.name.end(), end);
  }
  return text;
}();

// Choices are in the order of their enums.
// clang-format off
constexpr auto kSettings = std::to_array<Setting>({
  {"bind", Address, "", "The address for game traffic; all by default"},
  {"port", Number, "7777", "The UDP port; 0 picks a free one", 0, 65535},
  {"http_bind", Address, "127.0.0.1", "The address for health, metrics and status"},
  {"http_port", Number, "7778", "Their TCP port; 0, the default with port 0, picks a free one", 0, 65535},
  {"allow_host", Hosts, "", "A public DNS name by which their port may be asked; repeatable"},
  {"web_bind", Address, "", "The address for browsers; the game's by default"},
  {"web_port", Number, "", "Their TCP port; the game's number by default, and 0 picks a free one", 0, 65535},
  {"no_web", Switch, "false", "Serve no pages or WebSockets"},
  {"web_dir", Path, "", "The browser client's files; by default those installed with the server"},
  {"trusted_proxy", Networks, "", "A reverse proxy that may name clients in X-Forwarded-For; repeatable"},
  {"web_keep_alive_seconds", Number, "75", "How long an idle connection stays open; keep it above a proxy's own time", 1, 86400},
  {"allow_origin", Origins, "", "Another site whose pages may join, such as https://example.org; repeatable"},
  {"publish_replays", Switch, "false", "Offer finished replays on the web port"},
  {"public_url", Text, "", "Where players open the front page, if a proxy serves it; links start with it", 0, 200},
  {"public_port", Port, "", "The UDP port that links name, where it is mapped to another"},
  {"public_web_port", Port, "", "The same for the web port, unless that is mapped to the same number"},
  {"server_name", Text, "Kirkwood", "Shown in lists of games, and on the front page", 1, 64},
  {"motd", Text, "", "A message that is shown with the rooms, and to each who joins", 0, 160},
  {"mode", Choice, "versus", "What a new room plays unless its maker chooses", 0, 0, kModeChoices.data()},
  {"level", Level, "", "A built-in level's number, several with commas, or a level file"},
  {"difficulty", Choice, "normal", "Of a campaign", 0, 0, "easy|normal|hard"},
  {"teams", Switch, "false", "Versus is between two teams"},
  {"score_limit", Number, "0", "The score that ends a versus round; 0 for the arena's", 0, 100'000'000},
  {"time_limit", Number, "0", "The seconds in a versus round; 0 for the arena's", 0, 36'000},
  {"warm_up", Switch, "false", "A new room waits until its players are ready"},
  {"seed", Number, "", "One seed for every room; each draws its own by default", 0, std::numeric_limits<std::uint64_t>::max()},
  {"asteroids", Number, "", "How many in the field mode; 1000 by default", 0, 1'000'000},
  {"bots", Number, "", "Autopilot ships in each room that has a player; by default they fill versus up to 4 ships", 0, 127},
  {"skill", Choice, "usual", "Theirs; usually ace as allies and human as rivals", 0, 0, "usual|ace|human|easy"},
  {"max_bots", Number, "8", "The most bots that a room's maker may ask for", 0, 127},
  {"max_players", Number, "16", "Players per room", 1, 128},
  {"max_rooms", Number, "16", "Rooms at once", 1, 4096},
  {"no_player_rooms", Switch, "false", "Only main and standing rooms exist, and no joiner's wish counts"},
  {"threads", Number, "1", "Threads that tick rooms", 1, 256},
  {"max_clients_per_address", Number, "32", "0 lifts this and the limits on an address's handshakes and rooms", 0, 65535},
  {"snapshot_rate", Number, "30", "Snapshots per second", 1, 60},
  {"data_dir", Path, "", "One folder for all that lasts: the key, admin token, bans, database, and replays to resume"},
  {"record_dir", Path, "recordings", "Where replays go"},
  {"no_record", Switch, "false", "Record nothing"},
  {"record_max_size", Size, "0", "Delete the oldest finished replays beyond this total; 0 for never"},
  {"resume", Path, "", "Carry on a replay's match, or a folder's interrupted matches"},
  {"password", Password, "", "The password for joining. Other users can see a flag; prefer the variable or a file"},
  {"password_file", Path, "", "A file with the password for joining"},
  {"key_file", Path, "", "The server's lasting key; made if missing, and beside the database by default"},
  {"admin_token_file", Path, "", "The token for the admin command and page, which it turns on; made if missing"},
  {"ban_file", Path, "", "Where bans last; bans.toml beside the admin token by default"},
  {"database", Path, "", "Where players, rooms and visits last; kirkwood.db beside the admin token by default"},
  {"agones", Switch, "false", "Report to the Agones sidecar"},
  {"agones_wait_seconds", Number, "120", "Seconds that an allocated server waits for players, even if one has come and gone", 1, 86400},
  {"log_level", Choice, "info", "The least that is logged", 0, 0, "debug|info|warn|error"},
  {"log_format", Choice, "text", "Lines of text, or one JSON object per line", 0, 0, "text|json"},
});
// clang-format on

/// Whether it is another name for the password or its file, such as SERVER_PASS or pw-path.
bool means_password(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"password", "pass", "passwd", "passphrase", "passcode", "pw", "pwd", "secret"});
  constexpr std::size_t kLongestName = 64;
  std::string rest = sim::lowered(name.substr(0, kLongestName));
  for (const std::string_view filler :
       {"_", "-", "game", "server", "join", "room", "file", "path"}) {
    for (std::size_t at = 0; (at = rest.find(filler)) != std::string::npos;)
      rest.erase(at, filler.size());
  }
  return std::ranges::count(kNames, rest) > 0 || sim::edits_between(rest, "password") <= 1;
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

bool Setting::is_live() const {
  constexpr auto kLive = std::to_array<std::string_view>(
      {"server_name",     "motd",          "mode",       "level",         "difficulty",
       "teams",           "score_limit",   "time_limit", "warm_up",       "seed",
       "asteroids",       "bots",          "skill",      "max_bots",      "max_players",
       "no_player_rooms", "snapshot_rate", "password",   "password_file", "log_level"});
  return std::ranges::count(kLive, key) > 0;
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
  if (edits(nearest) <= (nearest.key.size() < 8 ? 1U : 2U)) return &nearest;
  return means_password(key) ? find_setting("password") : nullptr;
}

Settings::Settings() {
  for (const Setting& setting : kSettings) {
    const sim::Result<SettingValue> initial = read_value(setting, std::string(setting.initial));
    values_[setting.key] = {initial ? *initial : SettingValue{}, setting.flag()};
  }
}

void Settings::unset(std::string_view key) {
  values_.at(key) = Settings().values_.at(key);
}

std::optional<sim::Error> Settings::set(const Setting& setting, const std::string& text,
                                        std::string origin, const std::filesystem::path& folder) {
  sim::Result<SettingValue> value = read_value(setting, text, folder);
  if (!value) return sim::Error{origin + ' ' + value.error().message};
  values_[setting.key] = {std::move(*value), std::move(origin), true};
  return std::nullopt;
}

}  // namespace kirkwood::server

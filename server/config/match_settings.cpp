#include "server/config/match_settings.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "protocol/wire/report.hpp"
#include "server/config/password_file.hpp"
#include "server/names.hpp"
#include "sim/base/utf8.hpp"
#include "sim/rules/validation.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

using Problem = std::optional<sim::Error>;

sim::Result<sim::Rules> read_rules(const Settings& settings, sim::Warnings& warnings) {
  const std::uint64_t seats = settings.number("max_players") + settings.number("bots");
  if (seats > sim::kMaxSeats) {
    return sim::Error{settings.origin("max_players") + " and " + settings.origin("bots") +
                      " may add up to 128 at most"};
  }
  sim::MatchSpec spec{.mode = static_cast<sim::Mode>(settings.number("mode")),
                      .seed = settings.number("seed"),
                      .options = sim::MatchOptions{
                          .difficulty = static_cast<sim::Difficulty>(settings.number("difficulty")),
                          .teams = settings.number("teams") != 0,
                          .score_limit = static_cast<sim::Count>(settings.number("score_limit")),
                          .time_limit_s = static_cast<sim::Count>(settings.number("time_limit")),
                          .warm_up = settings.number("warm_up") != 0,
                          .bot_skill = static_cast<sim::BotSkill>(settings.number("skill"))}};
  if (settings.given("asteroids")) spec.asteroids = settings.number("asteroids");
  if (!settings.text("level").empty()) {
    const sim::Result<sim::LevelChoice> levels = sim::parse_levels(settings.text("level"));
    if (!levels) return settings.blame("level", levels.error());
    spec.levels = *levels;
  }
  sim::Result<sim::Rules> rules = sim::rules_for(spec, seats, &warnings);
  return rules ? rules : settings.blame(spec.asteroids ? "asteroids" : "level", rules.error());
}

sim::Result<std::vector<sim::Level>> levels_chosen(const sim::Result<sim::LevelChoice>& choice,
                                                   sim::Mode mode, sim::Warnings& warnings) {
  if (!choice) return choice.error();
  sim::Result<sim::Rules> rules = sim::rules_for({.mode = mode, .levels = *choice}, 1, &warnings);
  if (!rules) return rules.error();
  return std::move(rules->levels);
}

/// Whether valid UTF-8 is in the form that keyboards give, NFC.
bool is_composed(std::string_view text) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return size < 0 || text == std::string_view(reinterpret_cast<const char*>(bytes), size);
}

/// Whether it has an invisible mark, or a space that no space bar gives.
bool has_hidden_character(std::string_view text) {
  constexpr char32_t kIdeographicSpace = 0x3000;  // as Chinese and Japanese input methods type it
  while (const std::optional<sim::CodePoint> code = sim::first_code_point(text)) {
    const std::string plain = sim::with_plain_characters(text.substr(0, code->bytes));
    const bool is_typed = code->bytes == 1 || code->value == kIdeographicSpace;
    if (plain.empty() || (plain == " " && !is_typed)) return true;
    text.remove_prefix(code->bytes);
  }
  return false;
}

/// Why nobody could type these bytes; empty if they could.
std::string_view typing_obstacle(std::string_view password) {
  if (!sim::is_utf8(password)) return "is not valid UTF-8";
  if (has_hidden_character(password)) return "has a no-break space or an invisible character";
  return is_composed(password) ? "" : "has decomposed accents (it is not in Unicode's form NFC)";
}

sim::Result<std::string> read_password(const Settings& settings, PipedPasswords& piped,
                                       std::vector<std::string>& warnings) {
  std::string password = settings.text("password");
  if (settings.given("password_file")) {
    const std::string& file = settings.text("password_file");
    const sim::Result<std::string> read =
        piped.contains(file) ? piped.at(file) : read_password_file(file);
    if (!read) return settings.blame("password_file", read.error());
    if (std::error_code unknown; !std::filesystem::is_regular_file(file, unknown))
      piped[file] = *read;
    if (settings.given("password") && *read != password) {
      warnings.push_back("ignoring " + settings.origin("password") + ", since " +
                         settings.origin("password_file") + " gives another password");
    }
    password = *read;
  }
  if (sim::unwrapped(password) != password) {
    warnings.emplace_back(
        "the password has spaces or quotes around it; players must type them too");
  }
  // The bytes stay as they are, since a client may have been given the same ones.
  if (const std::string_view obstacle = typing_obstacle(password); !obstacle.empty()) {
    warnings.push_back(
        "the password from " +
        settings.origin(settings.given("password_file") ? "password_file" : "password") + ' ' +
        std::string(obstacle) +
        ", so players who type it will be refused; type it anew, and save it as UTF-8");
  }
  return password;
}

/// A room takes the server's settings where it has none of its own. But the server's password is
/// asked for anyway, and its level may not suit another mode.
sim::Result<Settings> settings_of(const RoomSection& section, const Settings& server) {
  Settings settings = server;
  for (const char* key : {"password", "password_file"}) settings.unset(key);
  const auto has = [&](std::string_view key) {
    return std::ranges::any_of(
        section.keys, [&](const RoomSection::Key& each) { return each.setting->key == key; });
  };
  for (const RoomSection::Key& key : section.keys) {
    if (Problem problem = settings.set(*key.setting, key.text, key.origin, section.folder))
      return *problem;
  }
  if (has("asteroids") && !section.levels.empty())
    return sim::Error{section.origin + " has levels, which set their own asteroids"};
  if (!section.levels.empty() || has("asteroids") ||
      settings.number("mode") != server.number("mode")) {
    settings.unset("level");
    if (!has("asteroids")) settings.unset("asteroids");
  }
  return settings;
}

Problem read_rotation(const RoomSection& section, sim::Rules& rules, sim::Warnings& warnings) {
  const auto blame = [&](const std::string& cause) {
    return sim::Error{section.levels_origin + ": " + cause};
  };
  rules.levels.clear();
  for (const std::string& text : section.levels) {
    sim::Result<sim::LevelChoice> choice = sim::parse_levels(text);
    if (choice && choice->goes_on()) choice = sim::LevelChoice::just(choice->numbers());
    const auto levels = levels_chosen(choice, rules.mode, warnings);
    if (!levels) return blame(levels.error().message);
    rules.levels.insert(rules.levels.end(), levels->begin(), levels->end());
  }
  if (rules.levels.size() > 1 && sim::rules_of(rules.mode).goal == sim::Goal::None) {
    return blame("the mode " + std::string(sim::mode_name(rules.mode)) +
                 " never ends, so it takes one level");
  }
  const Problem problem = sim::validate(rules);
  return problem ? blame(problem->message) : problem;
}

sim::Result<StandingRoom> read_room(const RoomSection& section, const Settings& server,
                                    PipedPasswords& piped, std::vector<std::string>& warnings) {
  const sim::Result<Settings> settings = settings_of(section, server);
  if (!settings) return settings.error();
  sim::Result<sim::Rules> rules = read_rules(*settings, warnings);
  if (!rules) return rules.error();
  if (!section.levels.empty()) {
    if (Problem problem = read_rotation(section, *rules, warnings)) return *problem;
  }
  for (const sim::IgnoredOption& option : sim::ignored_options(*rules)) {
    if (settings->origin(option.key) != server.origin(option.key))
      warnings.push_back(settings->origin(option.key) + ' ' + option.message);
  }
  const sim::Result<std::string> password = read_password(*settings, piped, warnings);
  if (!password) return password.error();
  if (password->size() > protocol::kMaxRoomPasswordBytes) {
    return sim::Error{section.origin + " has a password of over " +
                      std::to_string(protocol::kMaxRoomPasswordBytes) + " bytes"};
  }
  return StandingRoom{.name = section.name,
                      .key = name_key(section.name),
                      .rules = std::move(*rules),
                      .fixed_seed = settings->given("seed"),
                      .bots = static_cast<sim::Count>(settings->number("bots")),
                      .fills = !settings->given("bots"),
                      .password = *password,
                      .listed = section.listed};
}

}  // namespace

sim::Result<std::vector<sim::Level>> levels_named(const std::string& text, sim::Mode mode,
                                                  sim::Warnings& warnings) {
  return levels_chosen(sim::parse_levels(text), mode, warnings);
}

Problem read_match_settings(const Settings& settings, ServerSettings& server, PipedPasswords& piped,
                            std::vector<std::string>& warnings) {
  server.bots = settings.number("bots");
  server.fills = !settings.given("bots");
  server.max_players = settings.number("max_players");
  server.fixed_seed = settings.given("seed");
  sim::Result<sim::Rules> rules = read_rules(settings, warnings);
  if (!rules) return rules.error();
  server.rules = std::move(*rules);
  for (const sim::IgnoredOption& option : sim::ignored_options(server.rules)) {
    warnings.push_back(settings.origin(option.key) + ' ' + option.message +
                       ", so it counts only in rooms that play something else");
  }
  const sim::Result<std::string> password = read_password(settings, piped, warnings);
  if (!password) return password.error();
  server.password = *password;

  for (const RoomSection& section : settings.rooms) {
    if (const StandingRoom* other = server.standing_room(name_key(section.name))) {
      return sim::Error{section.origin + " has the same name as an earlier one, " +
                        sim::in_quotes(other->name)};
    }
    sim::Result<StandingRoom> room = read_room(section, settings, piped, warnings);
    if (!room) return room.error();
    server.standing_rooms.push_back(std::move(*room));
  }
  return std::nullopt;
}

}  // namespace kirkwood::server

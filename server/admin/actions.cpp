#include "server/admin/actions.hpp"

#include "server/runtime/server.hpp"
#include "sim/typed/counted.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;

ActionOutcome stuck() {
  return {503, kServerUnavailable};
}

ActionOutcome no_player(const std::string& id) {
  return {404, "no player has the id " + sim::shown(id) + "; `admin players` lists them"};
}

ActionOutcome no_room(const std::string& name) {
  return {404, "there is no room named " + sim::in_quotes(name) + "; `admin rooms` lists them"};
}

/// On one line, and empty if the field is missing.
sim::Result<std::string> text_field(const AdminFields& fields, const std::string& name,
                                    std::size_t max_bytes) {
  const std::string text = fields.contains(name) ? sim::on_one_line(fields.at(name)) : "";
  if (text.size() <= max_bytes && sim::is_plain_text(text)) return text;
  return sim::Error{"the " + name + " must be up to " + std::to_string(max_bytes) +
                    " bytes of plain UTF-8 text"};
}

std::string room_field(const AdminFields& fields) {
  return sim::typed_name(sim::to_plain_text(sim::trimmed(fields.at("room"))), sim::Name::kMaxBytes);
}

/// None for an address, though "10.0" would pass for a whole number.
std::optional<std::uint32_t> typed_id(const std::string& text) {
  if (text.find('.') != std::string::npos) return std::nullopt;
  return sim::typed_whole(text, 0, UINT32_MAX);
}

std::string described(const std::string& name, std::uint32_t id) {
  return (name.empty() ? "a spectator" : sim::in_quotes(name)) + " (" + std::to_string(id) + ')';
}

void describe(const Ban& ban, LogLine& line) {
  line.player = ban.name;
  line.id = ban.id;
  line.address = range_text(ban.range);
  line.reason = ban.reason;
}

ActionOutcome with_warning(std::string message, const std::string& warning) {
  return {200, std::move(message), std::vector<std::string>(warning.empty() ? 0 : 1, warning)};
}

}  // namespace

ActionOutcome Actions::run(const AdminCommand& command, const AdminFields& fields,
                           const protocol::Ip& asker) {
  static const std::map<std::string_view, decltype(&Actions::kick)> actions = {
      {"kick", &Actions::kick},     {"ban", &Actions::ban},     {"unban", &Actions::unban},
      {"say", &Actions::say},       {"level", &Actions::level}, {"close", &Actions::close},
      {"reload", &Actions::reload}, {"drain", &Actions::drain}};
  const std::string name(command.name);
  LogLine line;
  ActionOutcome outcome = (this->*actions.at(name))(fields, line);
  const bool worked = outcome.status == 200;
  line.event = worked ? "admin_" + name : "admin_failed";
  line.message =
      "admin " + name + " from " + ip_text(asker) + (worked ? ": " : " failed: ") + outcome.message;
  // As a warning, so that only the quietest log level leaves it out.
  log(LogLevel::Warn, line);
  if (!outcome.reload) {
    for (const std::string& warning : outcome.warnings) log(LogLevel::Warn, warning);
  }
  return outcome;
}

ActionOutcome Actions::kick(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> reason = text_field(fields, "reason", kMaxReasonBytes);
  if (!reason) return {400, reason.error().message};
  const std::optional<std::uint32_t> id = typed_id(fields.at("id"));
  if (!id) return no_player(fields.at("id"));
  const std::string why = reason->empty() ? "" : " (" + *reason + ')';
  std::optional<PlayerStatus> player;
  if (!service_.with_server(
          [&](Server& host, Time) { player = host.kick(*id, "the operator removed you" + why); }))
    return stuck();
  if (!player) return no_player(fields.at("id"));
  line = {.room = player->room,
          .player = player->name,
          .id = id,
          .address = ip_text(player->ip),
          .reason = *reason};
  return {200, "removed " + described(player->name, *id) + " from " + sim::in_quotes(player->room) +
                   why};
}

sim::Result<Ban, ActionOutcome> Actions::ban_for(const std::string& target) {
  const std::optional<std::uint32_t> id = typed_id(target);
  if (!id) {
    if (const std::optional<Network> range = typed_range(target)) return Ban{*range};
    return ActionOutcome{
        400,
        sim::shown(target) + " is not a player's id, an address, or a range such as 192.0.2.0/24"};
  }
  std::vector<PlayerStatus> players;
  if (!service_.with_server([&](Server& host, Time) { players = host.players(); })) return stuck();
  const auto player = std::ranges::find(players, *id, &PlayerStatus::id);
  if (player == players.end()) return no_player(target);
  return Ban{range_of_visitor(player->ip), id, player->name, player->token};
}

ActionOutcome Actions::ban(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> reason = text_field(fields, "reason", kMaxReasonBytes);
  if (!reason) return {400, reason.error().message};
  sim::Result<Ban, ActionOutcome> ban = ban_for(fields.at("target"));
  if (!ban) return ban.error();
  ban->reason = *reason;
  const WallTime now = wall_now();
  if (fields.contains("for")) {
    const std::optional<std::chrono::seconds> duration = typed_duration(fields.at("for"));
    if (!duration)
      return {400, "the duration must be like 30m, 12h or 7d, and at most 10 years, not " +
                       sim::shown(fields.at("for"))};
    ban->until = now + *duration + std::chrono::seconds(1);  // `now` is rounded down
  }
  const std::lock_guard lock(reloader_.change_mutex());
  const sim::Result<std::string> warning = bans_.change(now, [&](BanList::Bans& bans) {
    std::erase_if(
        bans, [&](const Ban& old) { return old.range == ban->range && old.token == ban->token; });
    bans.push_back(*ban);
    return std::nullopt;
  });
  if (!warning) return {409, warning.error().message};
  describe(*ban, line);
  std::vector<PlayerStatus> removed;
  if (!service_.with_server(
          [&](Server& host, Time steady) { removed = host.expel_banned(steady); })) {
    return {503, "the ban is in force, but nobody could be removed: " + stuck().message};
  }
  return with_warning("banned " + (ban->id ? described(ban->name, *ban->id) + " and " : "") +
                          line.address +
                          (ban->until ? " until " + time_text(*ban->until) : " for good") +
                          (reason->empty() ? "" : " (" + *reason + ')') + "; removed " +
                          sim::counted(removed.size(), "player"),
                      *warning);
}

ActionOutcome Actions::unban(const AdminFields& fields, LogLine& line) {
  const std::string& target = fields.at("target");
  const std::optional<std::uint32_t> id = typed_id(target);
  const std::optional<Network> range = typed_range(target);
  const auto is_named = [&](const Ban& ban) {
    if (id) return ban.id == id;
    // A player's address is listed as it is, though their ban takes in its whole /64.
    return range && (ban.range == *range ||
                     (ban.id && range->prefix_bits == 128 && ban.range.contains(range->ip)));
  };
  const WallTime now = wall_now();
  std::size_t lifted = 0;
  int status = 409;
  const std::lock_guard lock(reloader_.change_mutex());
  sim::Result<std::string> warning =
      bans_.change(now, [&](BanList::Bans& bans) -> std::optional<sim::Error> {
        if (const auto found = std::ranges::find_if(bans, is_named); found != bans.end())
          describe(*found, line);
        lifted = std::erase_if(bans, is_named);
        if (lifted > 0) return std::nullopt;
        status = 404;
        return sim::Error{"no ban has the id, address or range " + sim::shown(target) +
                          "; `admin bans` lists them"};
      });
  if (!warning) return {status, warning.error().message};
  const bool is_still_banned =
      bans_.words_for(typed_range(line.address).value_or(Network()).ip, {}, now).has_value();
  return with_warning("lifted " + sim::counted(lifted, "ban") + " on " + line.address +
                          (is_still_banned ? ", but another ban still covers it" : ""),
                      *warning);
}

ActionOutcome Actions::say(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> text = text_field(fields, "text", protocol::ChatText::kMaxBytes);
  if (!text) return {400, text.error().message};
  if (text->empty()) return {400, "the notice is empty"};
  const auto room = fields.contains("room") ? std::optional(room_field(fields)) : std::nullopt;
  line.room = room.value_or("");
  std::optional<std::size_t> reached;
  if (!service_.with_server(
          [&](Server& host, Time) { reached = host.say(protocol::ChatText(*text), room); }))
    return stuck();
  if (!reached) return no_room(line.room);
  return {200, "said " + sim::in_quotes(*text) + " in " + sim::counted(*reached, "room")};
}

ActionOutcome Actions::level(const AdminFields& fields, LogLine& line) {
  const std::string& room = line.room = room_field(fields);
  std::optional<sim::Mode> mode;
  if (!service_.with_server([&](Server& host, Time) { mode = host.room_manager().mode_of(room); }))
    return stuck();
  if (!mode) return no_room(room);
  const sim::Result<std::string> named = sim::typed_level(fields.at("level"));
  if (!named || named->empty())
    return {400, named ? "the level must be a number or a file" : named.error().message};
  const sim::Result<std::vector<sim::Level>> levels = levels_named(*named, *mode);
  if (!levels) return {400, levels.error().message};
  std::optional<sim::Error> error;
  if (!service_.with_server([&](Server& host, Time now) {
        error = host.room_manager().change_levels(room, *levels, now);
      }))
    return stuck();
  if (error) return {409, error->message};
  return {200,
          sim::in_quotes(room) + " now plays " + sim::in_quotes(levels->front().name) +
              (levels->size() > 1 ? ", and then " + sim::counted(levels->size() - 1, "more level")
                                  : "")};
}

ActionOutcome Actions::close(const AdminFields& fields, LogLine& line) {
  const std::string& room = line.room = room_field(fields);
  bool closed = false;
  bool exists = false;
  const auto act = [&](Server& host, Time) {
    exists = host.room_manager().mode_of(room).has_value();
    closed = host.room_manager().close_room(room);
  };
  if (!service_.with_server(act)) return stuck();
  if (!exists) return no_room(room);
  return {200,
          closed ? "closed " + sim::in_quotes(room) : sim::in_quotes(room) + " is empty already"};
}

ActionOutcome Actions::reload(const AdminFields& /*fields*/, LogLine& /*line*/) {
  const sim::Result<ReloadOutcome> outcome = reloader_.reload();
  if (!outcome) return {409, "nothing has changed: " + outcome.error().message};
  return {200, outcome->text(), outcome->warnings, *outcome};
}

ActionOutcome Actions::drain(const AdminFields& /*fields*/, LogLine& /*line*/) {
  std::size_t rooms = 0;
  const auto act = [&](Server& host, Time) {
    host.room_manager().drain();
    rooms = host.room_manager().entries().size();
  };
  if (!service_.with_server(act)) return stuck();
  return {200,
          "draining; the server stops " +
              (rooms == 0 ? "now" : "once the round has ended in " + sim::counted(rooms, "room"))};
}

}  // namespace kirkwood::server

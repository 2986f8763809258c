#include "server/admin/actions.hpp"

#include "server/admin/typed_fields.hpp"
#include "server/runtime/server.hpp"
#include "sim/typed/counted.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;

ActionOutcome no_player(const std::string& id) {
  return {404, "no player has the id " + sim::shown(id) + "; `admin players` lists them"};
}

ActionOutcome no_room(const std::string& name) {
  return {404, "there is no room named " + sim::in_quotes(name) + "; `admin rooms` lists them"};
}

std::string room_field(const AdminFields& fields) {
  return sim::typed_name(sim::to_plain_text(sim::trimmed(fields.at("room"))), sim::Name::kMaxBytes);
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
  if (!service_.with_server([&](Server& server, Time) {
        player = server.kick(*id, "the operator removed you" + why);
      }))
    return ActionOutcome::stuck();
  if (!player) return no_player(fields.at("id"));
  line = {.room = player->room,
          .player = player->name,
          .id = id,
          .address = ip_text(player->ip),
          .reason = *reason};
  return {200, "removed " + described(player->name, std::to_string(*id)) + " from " +
                   sim::in_quotes(player->room) + why};
}

ActionOutcome Actions::say(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> text = text_field(fields, "text", protocol::ChatText::kMaxBytes);
  if (!text) return {400, text.error().message};
  if (text->empty()) return {400, "the notice is empty"};
  const auto room = fields.contains("room") ? std::optional(room_field(fields)) : std::nullopt;
  line.room = room.value_or("");
  std::optional<std::size_t> reached;
  if (!service_.with_server(
          [&](Server& server, Time) { reached = server.say(protocol::ChatText(*text), room); }))
    return ActionOutcome::stuck();
  if (!reached) return no_room(line.room);
  return {200, "said " + sim::in_quotes(*text) + " in " + sim::counted(*reached, "room")};
}

ActionOutcome Actions::level(const AdminFields& fields, LogLine& line) {
  const std::string& room = line.room = room_field(fields);
  std::optional<sim::Mode> mode;
  if (!service_.with_server([&](Server& server, Time) { mode = server.mode_of(room); }))
    return ActionOutcome::stuck();
  if (!mode) return no_room(room);
  const sim::Result<std::string> named = sim::typed_level(fields.at("level"));
  if (!named || named->empty())
    return {400, named ? "the level must be a number or a file" : named.error().message};
  const sim::Result<std::vector<sim::Level>> levels = levels_named(*named, *mode);
  if (!levels) return {400, levels.error().message};
  std::optional<sim::Error> error;
  if (!service_.with_server(
          [&](Server& server, Time now) { error = server.change_levels(room, *levels, now); }))
    return ActionOutcome::stuck();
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
  const auto act = [&](Server& server, Time) {
    exists = server.mode_of(room).has_value();
    closed = server.close_room(room);
  };
  if (!service_.with_server(act)) return ActionOutcome::stuck();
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
  const auto act = [&](Server& server, Time now) {
    server.drain(now);
    rooms = server.status().drain.waits_for.size();
  };
  if (!service_.with_server(act)) return ActionOutcome::stuck();
  return {200,
          "draining; the server stops " +
              (rooms == 0 ? "now" : "once the round has ended in " + sim::counted(rooms, "room"))};
}

}  // namespace kirkwood::server

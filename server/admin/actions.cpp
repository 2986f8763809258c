#include "server/admin/actions.hpp"

#include "server/admin/typed_fields.hpp"
#include "server/results/round_replays.hpp"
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

std::string drain_text(const DrainStatus& drain) {
  constexpr std::size_t kMostNamed = 5;
  if (drain.waits_for.empty()) return "the server stops now";
  std::string text = "the server stops once the round has ended in " +
                     sim::counted(drain.waits_for.size(), "room");
  for (std::size_t i = 0; i < std::min(drain.waits_for.size(), kMostNamed); ++i)
    text += (i == 0 ? " (" : ", ") + sim::in_quotes(drain.waits_for[i]);
  text += drain.waits_for.size() > kMostNamed ? " and more)" : ")";
  if (const auto seconds = drain.seconds_left())
    text += ", or in " + sim::counted(*seconds, "second");
  return text;
}

}  // namespace

void log_action(const AdminCommand& command, const protocol::Ip& asker,
                const ActionOutcome& outcome, LogLine line) {
  const std::string name(command.name);
  const bool worked = outcome.status == 200;
  line.event = worked ? "admin_" + name : "admin_failed";
  line.message =
      "admin " + name + " from " + ip_text(asker) + (worked ? ": " : " failed: ") + outcome.message;
  // As a warning, so that only the quietest log level leaves it out.
  log(LogLevel::Warn, line);
  if (outcome.reload) return;  // It has logged its own.
  for (const std::string& warning : outcome.warnings) log(LogLevel::Warn, warning);
}

ActionOutcome Actions::run(const AdminCommand& command, const AdminFields& fields,
                           const protocol::Ip& asker) {
  static const std::map<std::string_view, decltype(&Actions::kick)> actions = {
      {"kick", &Actions::kick},     {"ban", &Actions::ban},       {"unban", &Actions::unban},
      {"forget", &Actions::forget}, {"say", &Actions::say},       {"level", &Actions::level},
      {"close", &Actions::close},   {"reload", &Actions::reload}, {"drain", &Actions::drain},
      {"strike", &Actions::strike}};
  LogLine line;
  ActionOutcome outcome = (this->*actions.at(command.name))(fields, line);
  log_action(command, asker, outcome, std::move(line));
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
  line.player_id = player->player_id.text();
  return {200, "removed " + described(player->name, std::to_string(*id)) + " from " +
                   sim::in_quotes(player->room) + why};
}

ActionOutcome Actions::forget(const AdminFields& fields, LogLine& line) {
  const std::optional<PlayerId> player = typed_player_id(fields.at("player_id"));
  if (!player)
    return {400,
            sim::shown(fields.at("player_id")) +
                " is not a player_id, which has 20 hexadecimal digits; `admin seen` lists them"};
  const std::string& id = line.player_id = player->text();
  // The server comes first, or it would save them again.
  bool was_known = false;
  if (!service_.with_started_server(
          [&](Server& server, Time) { was_known = server.forget(*player); }))
    return ActionOutcome::stuck();
  // And the visits last, since that also wipes the file of all that was deleted.
  const sim::Result<bool> had_rounds = results_.forget(*player);
  was_known = was_known || (had_rounds && *had_rounds);
  const sim::Result<bool> was_stored = had_rounds ? visits_.forget(*player) : had_rounds;
  if (!was_stored)
    return {503, "the database may still hold " + id +
                     "; mend the cause and run this again: " + was_stored.error().message};
  const bool is_banned =
      std::ranges::count(ban_list_.in_force(wall_now()), player, &Ban::player) > 0;
  const std::string ban_note =
      "their ban stays, with any name and address in it; `admin unban " + id + "` lifts it";
  if (!was_known && !*was_stored)
    return {404, "no player has the id " + id + (is_banned ? ", but " + ban_note : "")};
  ActionOutcome outcome{200, "forgot the player " + id + "; replays and logs are not changed"};
  if (is_banned) outcome.warnings.push_back(ban_note);
  return outcome;
}

ActionOutcome Actions::strike(const AdminFields& fields, LogLine& /*line*/) {
  const std::string& typed = fields.at("round_id");
  const std::optional<std::uint64_t> id = parse_round_id(sim::unwrapped(typed));
  const sim::Result<bool> struck = id ? results_.strike(*id) : false;
  if (!struck) return {503, "nothing has changed: " + struck.error().message};
  if (!id || !*struck)
    return {404, "no round has the id " + sim::shown(typed) + "; `admin rounds` lists them"};
  return {200, "took the round " + replays::hash_text(*id) + " out of standings and records"};
}

ActionOutcome Actions::say(const AdminFields& fields, LogLine& line) {
  const sim::Result<std::string> text = text_field(fields, "text", protocol::ChatText::kMaxBytes);
  if (!text) return {400, text.error().message};
  if (text->empty()) return {400, "the notice is empty"};
  const auto room = fields.contains("room") ? std::optional(room_field(fields)) : std::nullopt;
  line.room = room.value_or("");
  std::optional<std::size_t> reached;
  if (!service_.with_started_server(
          [&](Server& server, Time) { reached = server.say(protocol::ChatText(*text), room); }))
    return ActionOutcome::stuck();
  if (!reached) return no_room(line.room);
  return {200, "said " + sim::in_quotes(*text) + " in " + sim::counted(*reached, "room")};
}

ActionOutcome Actions::level(const AdminFields& fields, LogLine& line) {
  const std::string& room = line.room = room_field(fields);
  std::optional<sim::Mode> mode;
  if (!service_.with_started_server([&](Server& server, Time) { mode = server.mode_of(room); }))
    return ActionOutcome::stuck();
  if (!mode) return no_room(room);
  const sim::Result<std::string> named = sim::typed_level(fields.at("level"));
  if (!named || named->empty())
    return {400, named ? "the level must be a number or a file" : named.error().message};
  std::vector<std::string> warnings;
  const sim::Result<std::vector<sim::Level>> levels = levels_named(*named, *mode, warnings);
  if (!levels) return {400, levels.error().message};
  std::optional<sim::Error> error;
  if (!service_.with_server(
          [&](Server& server, Time now) { error = server.change_levels(room, *levels, now); }))
    return ActionOutcome::stuck();
  if (error) return {409, error->message};
  std::string message = sim::in_quotes(room) + " now plays " + sim::in_quotes(levels->front().name);
  if (levels->size() > 1) message += ", and then " + sim::counted(levels->size() - 1, "more level");
  for (const std::string& warning : warnings) message += "; warning: " + warning;
  return {200, message};
}

ActionOutcome Actions::close(const AdminFields& fields, LogLine& line) {
  const std::string& room = line.room = room_field(fields);
  bool closed = false;
  bool exists = false;
  const auto act = [&](Server& server, Time) {
    exists = server.mode_of(room).has_value();
    closed = server.close_room(room);
  };
  if (!service_.with_started_server(act)) return ActionOutcome::stuck();
  if (!exists) return no_room(room);
  return {200,
          closed ? "closed " + sim::in_quotes(room) : sim::in_quotes(room) + " is empty already"};
}

ActionOutcome Actions::reload(const AdminFields& /*fields*/, LogLine& /*line*/) {
  const sim::Result<ReloadOutcome> outcome = reloader_.reload();
  if (!outcome) return {409, "nothing has changed: " + outcome.error().message};
  return {200, outcome->text(), outcome->warnings, *outcome};
}

ActionOutcome Actions::drain(const AdminFields& fields, LogLine& /*line*/) {
  if (fields.contains("cancel")) return cancel_drain();
  std::optional<Time> within;
  if (fields.contains("within")) {
    const sim::Result<std::chrono::seconds> duration = typed_duration(fields.at("within"));
    if (!duration) return {400, duration.error().message};
    within = *duration;
  }
  Status status;
  const auto act = [&](Server& server, Time now) {
    // To ask again without a deadline does not take away the one that there is.
    if (within || !server.status().draining) server.drain(now, within);
    status = server.status();
  };
  if (!service_.with_server(act)) return ActionOutcome::stuck();
  return {.message = "draining; " + drain_text(status.drain), .drain = status.drain};
}

ActionOutcome Actions::cancel_drain() {
  bool cancelled = false;
  bool is_too_late = false;
  const auto act = [&](Server& server, Time) {
    cancelled = server.cancel_drain();
    is_too_late = server.is_shutting_down();
  };
  if (!service_.with_server(act)) return ActionOutcome::stuck();
  if (cancelled) return {200, "cancelled the drain; the server admits players again"};
  return {409, is_too_late ? "the server is stopping already" : "the server is not draining"};
}

}  // namespace kirkwood::server

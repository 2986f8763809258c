#include "server/admin/reports.hpp"

#include <cmath>

#include "replays/version/version.hpp"
#include "server/admin/ban_actions.hpp"
#include "server/admin/json_reply.hpp"
#include "server/admin/typed_fields.hpp"
#include "server/runtime/server.hpp"
#include "server/web/results_api.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/typed/text.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) {
  return std::round(value * 1000) / 1000;
}

Json players_json(const std::vector<PlayerStatus>& players) {
  Json list = Json::array();
  for (const PlayerStatus& player : players) {
    list.push_back(
        {{"id", player.id},
         {"name", player.name},
         {"room", player.room},
         {"address", ip_text(player.ip)},
         {"transport", player.on_web_socket ? "websocket" : "udp"},
         {"rtt_ms", std::chrono::round<std::chrono::milliseconds>(player.round_trip).count()},
         {"loss", rounded(player.loss)},
         {"spectator", player.spectator},
         {"player_id", player.player_id.text()}});
  }
  return list;
}

/// What `/api/rooms` also has means the same here.
Json rooms_json(const Status& status, sim::Count max_players, bool server_is_locked) {
  Json list = Json::array();
  for (const RoomStatus& room : all_rooms(status)) {
    list.push_back({{"name", room.name},
                    {"mode", sim::mode_name(room.mode)},
                    {"level_name", room.level},
                    {"players", room.players},
                    {"max_players", room.max_players.value_or(max_players)},
                    {"clients", room.clients},
                    {"bots", room.bots},
                    {"load", rounded(room.load)},
                    {"standing", room.standing},
                    {"listed", !room.unlisted},
                    {"locked", server_is_locked || room.locked},
                    {"own_password", room.locked},
                    {"outdated", room.outdated}});
  }
  return list;
}

Json sleeping_rooms_json(const std::vector<SleepingRoomStatus>& rooms) {
  Json list = Json::array();
  for (const SleepingRoomStatus& room : rooms) {
    list.push_back({{"name", room.name},
                    {"listed", !room.unlisted},
                    {"own_password", room.locked},
                    {"owner", room.owner ? Json(room.owner->text()) : Json()},
                    {"until", time_text(room.until)}});
  }
  return list;
}

Json visits_json(const std::vector<VisitRecord>& visits) {
  Json list = Json::array();
  for (const VisitRecord& visit : visits) {
    list.push_back({{"id", visit.id},
                    {"player_id", visit.player.text()},
                    {"name", visit.name},
                    {"room", visit.room},
                    {"address", ip_text(visit.ip)},
                    {"joined", time_text(visit.joined)},
                    {"left", visit.left ? Json(time_text(*visit.left)) : Json()},
                    {"spectator", visit.spectator}});
  }
  return list;
}

sim::Result<VisitFilter> filter_in(const AdminFields& fields) {
  const sim::Result<std::string> name = text_field(fields, "name", sim::Name::kMaxBytes);
  if (!name) return name.error();
  VisitFilter filter{.name = *name, .room = fields.contains("room") ? room_field(fields) : ""};
  if (fields.contains("player")) {
    filter.player = typed_player_id(fields.at("player"));
    if (!filter.player)
      return sim::Error{"the player must be a player_id of 20 hexadecimal digits, not " +
                        sim::shown(fields.at("player"))};
  }
  if (fields.contains("before")) {
    filter.before = typed_time(fields.at("before"));
    if (!filter.before)
      return sim::Error{"the time must be like 2031-05-17 20:00, in UTC, not " +
                        sim::shown(fields.at("before"))};
  }
  return filter;
}

Json bans_json(const BanList::Bans& bans) {
  Json list = Json::array();
  for (const Ban& ban : bans) {
    list.push_back({{"entry", entry_name(ban)},
                    {"address", ban.range ? range_text(*ban.range) : ""},
                    {"newcomers_only", ban.newcomers_after.has_value()},
                    {"player_id", ban.player ? Json(ban.player->text()) : Json()},
                    {"id", ban.id ? Json(*ban.id) : Json()},
                    {"name", ban.name},
                    {"until", ban.until ? Json(time_text(*ban.until)) : Json()},
                    {"reason", ban.reason}});
  }
  return list;
}

/// The built-in levels' names, in the order of their numbers.
Json levels_json() {
  Json list = Json::array();
  for (const sim::Level& level : sim::builtin_levels()) list.push_back(level.name);
  return list;
}

}  // namespace

Reports::Reports(Service& service, const BanList& bans, VisitLog& visits,
                 const std::optional<std::filesystem::path>& record_folder,
                 const ResultsDesk& results)
    : service_(service), bans_(bans), visits_(visits), results_(results) {
  if (record_folder) replays_.emplace(*record_folder, PublishedReplays::Audience::Operator);
}

HttpReply Reports::state(std::string_view name) {
  Status status;
  std::vector<PlayerStatus> players;
  std::vector<SleepingRoomStatus> sleeping;
  sim::Count max_players = 0;
  bool is_locked = false;
  const auto look = [&](Server& server, protocol::Time /*now*/) {
    max_players = server.settings().max_players;
    is_locked = !server.settings().password.empty();
    status = server.status();
    players = server.players();
    sleeping = server.sleeping_rooms();
  };
  // The admin page asks for the overview again and again, so that need not wait.
  const bool looked =
      name == "rooms" ? service_.with_started_server(look) : service_.with_server(look);
  if (!looked) return error_reply(503, kServerUnavailable);

  const auto wants = [&](std::string_view part) { return name == part || name == "overview"; };
  Json json = Json::object();
  if (wants("status")) {
    json = {{"version", replays::release_version()},
            {"load", rounded(status.load)},
            {"overloaded", status.overloaded},
            {"skipped_ticks", service_.counters().skipped_ticks.load()},
            {"joins", service_.counters().joins.load()},
            {"draining", status.draining},
            {"drain", status.draining ? drain_json(status.drain) : Json()}};
  }
  if (wants("rooms")) {
    json["rooms"] = rooms_json(status, max_players, is_locked);
    json["sleeping_rooms"] = sleeping_rooms_json(sleeping);
  }
  if (wants("players")) json["players"] = players_json(players);
  if (wants("bans")) json["bans"] = bans_json(bans_.in_force(wall_now()));
  if (wants("levels")) json["levels"] = levels_json();
  if (wants("replays")) {
    const ReplayPage newest = replays_ ? replays_->page(1, os::steady_now()) : ReplayPage();
    json["replays"] = replays_json(newest)["replays"];
  }
  return json_reply(200, json);
}

HttpReply Reports::seen(const AdminFields& fields) {
  sim::Result<VisitFilter> filter = filter_in(fields);
  if (!filter) return error_reply(400, filter.error().message);
  const std::size_t most = filter->limit++;  // One more tells whether there are more.
  auto [visits, failure] = visits_.find(*filter);
  Json warnings = Json::array();
  if (failure)
    warnings.push_back("these are only visits since the server started: " + failure->message);
  if (visits.size() > most) {
    warnings.push_back("these are the newest " + std::to_string(most) + "; --before " +
                       time_text(visits.back().joined) + " goes on from there");
    visits.pop_back();
  }
  return json_reply(200, {{"visits", visits_json(visits)},
                          {"database_failed", failure.has_value()},
                          {"warnings", warnings}});
}

HttpReply Reports::rounds(const std::string& query) const {
  const sim::Result<ResultsQuery> asked = ResultsQuery::parse(query);
  if (!asked) return error_reply(400, asked.error().message);
  return json_reply(
      200, rounds_json(results_, {asked->room, asked->player, true}, asked->page, "replays/"));
}

HttpReply Reports::replays(const std::string& query) {
  const sim::Result<ResultsQuery> asked = ResultsQuery::parse(query);
  if (!asked) return error_reply(400, asked.error().message);
  const std::string search = sim::form_value(query, "search").value_or("");
  const ReplayPage page =
      replays_ ? replays_->page(asked->page, os::steady_now(), search) : ReplayPage();
  return json_reply(200, replays_json(page));
}

HttpReply Reports::replay(const std::string& name) {
  const auto file = replays_ ? replays_->find(name) : std::nullopt;
  if (const std::optional<std::uint64_t> round = round_in_replay_name(name); round && !file) {
    HttpReply reply = results_.round_replay(*round, true);
    return reply.status == 200 ? reply
                               : error_reply(reply.status, std::string(sim::trimmed(reply.body)));
  }
  if (!file) return error_reply(404, "there is no such replay");
  return {.content_type = "application/octet-stream", .file = *file};
}

}  // namespace kirkwood::server

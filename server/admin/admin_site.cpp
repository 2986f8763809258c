#include "server/admin/admin_site.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "replays/version/version.hpp"
#include "server/http/fields.hpp"
#include "server/runtime/server.hpp"
#include "server/web/static_files.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;
using Json = nlohmann::ordered_json;
using Verdict = PasswordGate::Verdict;

constexpr std::string_view kPrefix = "/admin/";
constexpr std::string_view kAdminReplayPrefix = "replays/";
constexpr std::size_t kRecentReplays = 20;

std::optional<HttpReply> page_file(const std::string& name) {
  static const FileTexts texts = [] {
    FileTexts own = {
#include "admin_page.inc"
    };
    own.merge(built_in_pages());
    return own;
  }();
  static const std::map<std::string, const char*> types = {{"", "text/html; charset=utf-8"},
                                                           {"admin.js", "text/javascript"},
                                                           {"admin.css", "text/css"},
                                                           {"style.css", "text/css"},
                                                           {"icon.svg", "image/svg+xml"}};
  const auto type = types.find(name);
  if (type == types.end()) return std::nullopt;
  return HttpReply{200, texts.at(name.empty() ? "admin.html" : name), type->second};
}

HttpReply json_reply(int status, const Json& json) {
  return {status, json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n",
          "application/json"};
}

HttpReply error_reply(int status, const std::string& cause) {
  return json_reply(status, {{"error", cause}});
}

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
         {"spectator", player.name.empty()},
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

Json replays_json(std::span<const PublishedReplay> replays) {
  Json list = Json::array();
  for (const PublishedReplay& replay : replays.first(std::min(replays.size(), kRecentReplays))) {
    list.push_back({{"name", replay.name},
                    {"room", replay.room},
                    {"started", time_text(replay.started)},
                    {"bytes", replay.bytes}});
  }
  return list;
}

sim::Result<AdminFields> fields_in(const std::string& body, const AdminCommand& command) {
  const Json json = Json::parse(sim::trimmed(body).empty() ? "{}" : body, nullptr, false);
  if (!json.is_object()) return sim::Error{"the body must be a JSON object"};
  AdminFields fields;
  for (const auto& [name, value] : json.items()) {
    const auto is_in = [&name = name](const auto& known) {
      return std::ranges::count(known, name, &AdminCommand::Field::name) > 0;
    };
    if (name.empty() || (!is_in(command.arguments) && !is_in(command.options)))
      return sim::Error{std::string(command.name) + " has no field " + sim::shown(name)};
    if (value.is_null()) continue;
    if (!value.is_string() && !value.is_number())
      return sim::Error{name + " must be text or a number"};
    fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  for (const AdminCommand::Field& field : command.arguments) {
    const std::string name(field.name);
    if (!name.empty() && !fields.contains(name))
      return sim::Error{std::string(command.name) + " needs the field " + name};
  }
  return fields;
}

}  // namespace

AdminSite::AdminSite(Service& service, BanList& bans, Database& database, Reloader& reloader,
                     const std::optional<std::filesystem::path>& record_folder)
    : service_(service),
      bans_(bans),
      database_(database),
      reloader_(reloader),
      actions_(service, bans, reloader) {
  if (record_folder) replays_.emplace(*record_folder, PublishedReplays::Audience::Operator);
}

std::optional<HttpReply> AdminSite::answer(const HttpRequest& request, Time now) {
  const std::string& path = request.url.path;
  if (path != "/admin" && !path.starts_with(kPrefix)) return std::nullopt;
  if (std::string token = reloader_.admin_token(); token != token_) {
    gate_ = PasswordGate({.password = token});
    token_ = std::move(token);
  }
  if (token_.empty()) return std::nullopt;
  if (path == "/admin") return HttpReply{.status = 308, .headers = {{"Location", "admin/"}}};
  HttpReply reply = route(path.substr(kPrefix.size()), request, now);
  reply.headers.emplace_back("Cache-Control", "no-store");
  reply.headers.emplace_back(
      "Content-Security-Policy",
      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'");
  return reply;
}

std::optional<HttpReply> AdminSite::refusal(const HttpRequest& request, Time now) {
  const std::optional<std::string> given = credentials(request.header("authorization"), "Bearer");
  const Verdict verdict =
      given ? gate_.judge_password(*given, request.from.ip, now) : Verdict::NoPassword;
  if (verdict == Verdict::Admitted) return std::nullopt;
  if (verdict == Verdict::TooManyAttempts)
    return error_reply(429, "too many wrong tokens from this address; wait 10 seconds");
  if (verdict == Verdict::WrongPassword) {
    const std::string address = ip_text(request.from.ip);
    log(LogLevel::Warn, LogLine{.event = "admin_denied",
                                .message = "a wrong admin token from " + address,
                                .address = address});
  }
  HttpReply reply =
      error_reply(401, verdict == Verdict::NoPassword ? "this needs the admin token"
                                                      : "that is not this server's admin token");
  reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  return reply;
}

HttpReply AdminSite::route(const std::string& name, const HttpRequest& request, Time now) {
  if (std::optional<HttpReply> file = page_file(name))
    return request.only_reads() ? std::move(*file) : wrong_method();
  if (std::optional<HttpReply> refused = refusal(request, now)) return std::move(*refused);
  const AdminCommand* command = find_admin_command(name);
  if (command != nullptr && !command->only_reads)
    return request.method == "POST" ? act(*command, request) : wrong_method("POST");
  if (!request.only_reads()) return wrong_method();
  if (command != nullptr || name == "overview") return report(name, now);
  if (replays_ && name.starts_with(kAdminReplayPrefix)) {
    if (const auto file =
            replays_->find(sim::percent_decoded(name.substr(kAdminReplayPrefix.size())), now))
      return {.content_type = "application/octet-stream", .file = *file};
  }
  return error_reply(404, "there is no such command or replay");
}

HttpReply AdminSite::report(const std::string& name, Time now) {
  Status status;
  std::vector<PlayerStatus> players;
  sim::Count max_players = 0;
  bool is_locked = false;
  const auto look = [&](Server& server, Time /*now*/) {
    max_players = server.settings().max_players;
    is_locked = !server.settings().password.empty();
    status = server.status();
    players = server.players();
  };
  if (!service_.with_server(look)) return error_reply(503, kServerUnavailable);
  Json all = {{"rooms", rooms_json(status, max_players, is_locked)},
              {"players", players_json(players)},
              {"bans", bans_json(bans_.in_force(wall_now()))}};
  if (name != "overview") return json_reply(200, {{name, all[name]}});
  all.update(
      Json{{"replays", replays_ ? replays_json(replays_->page(1, now).replays) : Json::array()},
           {"version", replays::release_version()},
           {"load", rounded(status.load)},
           {"overloaded", status.overloaded},
           {"skipped_ticks", service_.counters().skipped_ticks.load()},
           {"draining", status.draining}});
  return json_reply(200, all);
}

HttpReply AdminSite::act(const AdminCommand& command, const HttpRequest& request) {
  const sim::Result<AdminFields> fields = fields_in(request.body, command);
  if (!fields) return error_reply(400, fields.error().message);
  const ActionOutcome outcome = actions_.run(command, *fields, request.from.ip);
  if (outcome.status != 200) return error_reply(outcome.status, outcome.message);
  Json json = {{"message", outcome.message}, {"warnings", outcome.warnings}};
  if (const std::optional<ReloadOutcome>& reload = outcome.reload) {
    json.update(Json{{"changed", reload->changed},
                     {"needs_restart", reload->needs_restart},
                     {"waiting_rooms", reload->waiting_rooms}});
  }
  return json_reply(200, json);
}

}  // namespace kirkwood::server

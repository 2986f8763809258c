#include "server/ops/routes.hpp"

#include "replays/version/version.hpp"
#include "server/admin/json_reply.hpp"
#include "server/ops/metrics.hpp"

namespace kirkwood::server {
namespace {

using Json = nlohmann::ordered_json;

/// It counts all the rooms that it waits for, and names the public ones.
Json public_drain_json(const Status& status) {
  Json json = drain_json(status.drain);
  Json& names = json["waits_for"] = Json::array();
  for (const RoomStatus& room : status.rooms) {
    if (!room.unlisted && !room.locked && std::ranges::count(status.drain.waits_for, room.name) > 0)
      names.push_back(room.name);
  }
  return json;
}

std::string status_json(const Status& status, const replays::PublicKey& signing_key) {
  Json rooms = Json::array();
  std::uint32_t clients = 0;
  for (const RoomStatus& room : status.rooms) {
    clients += room.clients;
    rooms.push_back({{"name", room.name},
                     {"mode", sim::mode_name(room.mode)},
                     {"level_name", room.level},
                     {"tick", room.tick},
                     {"clients", room.clients},
                     {"players", room.players},
                     {"bots", room.bots},
                     {"asteroids", room.asteroids},
                     {"load", room.load},
                     {"skipped_ticks", room.skipped_ticks}});
  }
  const Json json = {{"version", replays::release_version()},
                     {"commit", replays::release_commit()},
                     {"protocol_version", protocol::kProtocolVersion},
                     {"rules_version", sim::kRulesVersion},
                     {"signing_key", protocol::key_text(signing_key)},
                     {"accepting", status.accepting},
                     {"draining", status.draining},
                     {"drain", status.draining ? public_drain_json(status) : Json()},
                     {"overloaded", status.overloaded},
                     {"load", status.load},
                     {"clients", clients},
                     {"rooms", rooms}};
  return json.dump() + "\n";
}

}  // namespace

HttpReply route(Service& service, const Database& database, const replays::PublicKey& signing_key,
                bool reload_succeeded, const HttpRequest& request) {
  if (!request.only_reads()) return wrong_method();
  const std::string& path = request.url.path;
  if (path == "/healthz") {
    return service.healthy() ? HttpReply{200, "ok\n"} : HttpReply{503, "a thread is stuck\n"};
  }
  if (path != "/readyz" && path != "/metrics" && path != "/status") {
    return {404, "there are /healthz, /readyz, /metrics and /status\n"};
  }
  const std::optional<Status> status = service.status();
  if (path == "/metrics") {
    return {200,
            metrics_text(service.counters(), service.socket(), service.web_sockets().totals(),
                         status, reload_succeeded, database.errors()),
            "text/plain; version=0.0.4; charset=utf-8"};
  }
  if (!status) return {503, "the socket's thread does not answer\n"};
  if (path == "/status") return {200, status_json(*status, signing_key), "application/json"};
  if (status->draining) return {503, "draining\n"};
  return status->accepting ? HttpReply{200, "ready\n"} : HttpReply{503, "shutting down\n"};
}

}  // namespace kirkwood::server

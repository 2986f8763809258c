#include "server/ops/sidecar.hpp"

#include <nlohmann/json.hpp>

#include "server/log.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

constexpr std::chrono::milliseconds kSidecarTimeout{500};

std::string list_path(const char* action = "") {
  return std::string("/v1beta1/lists/") + kAgonesRooms + action;
}

/// Protocol buffers write a 64-bit number as text.
std::size_t count_in(const nlohmann::json& object, const char* name) {
  return sim::typed_whole(object.value(name, "0"), 0, SIZE_MAX).value_or(0);
}

/// A port for both protocols is listed twice, as NAME-tcp and NAME-udp.
PublicAddress address_in(const nlohmann::json& status) {
  PublicAddress address{.host = status.value("address", "")};
  for (const nlohmann::json& port : status.value("ports", nlohmann::json::array())) {
    std::optional<std::uint16_t>& number =
        port.value("name", "").ends_with("tcp") ? address.web_port : address.game_port;
    if (!number) number = port.at("port").get<std::uint16_t>();
  }
  return address;
}

GameServer game_server_in(const nlohmann::json& json) {
  const nlohmann::json& status = json.at("status");
  GameServer server{.state = status.at("state"),
                    .last_allocated = json.value(
                        "/object_meta/annotations/agones.dev~1last-allocated"_json_pointer, ""),
                    .address = address_in(status)};
  if (const auto rooms = "/counters"_json_pointer / kAgonesRooms; status.contains(rooms))
    server.counter = {count_in(status.at(rooms), "count"), count_in(status.at(rooms), "capacity")};
  if (const auto rooms = "/lists"_json_pointer / kAgonesRooms; status.contains(rooms))
    server.list = {status.at(rooms).value("values", nlohmann::json()).size(),
                   count_in(status.at(rooms), "capacity")};
  return server;
}

}  // namespace

template <class Parse>
auto Sidecar::get(const std::string& path, Parse parse) {
  std::optional<std::invoke_result_t<Parse, nlohmann::json>> value;
  const std::optional<std::string> body = call(HttpMethod::Get, path, "");
  try {
    if (body) value = parse(nlohmann::json::parse(*body));
    if (value) failing_.erase(path);
  } catch (const nlohmann::json::exception& error) {
    note_failure(path, std::string("the reply makes no sense: ") + error.what());
  }
  return value;
}

std::optional<GameServer> Sidecar::read() {
  return get("/gameserver", game_server_in);
}

bool Sidecar::post(const std::string& path) {
  return send(HttpMethod::Post, path, "{}");
}

std::optional<std::vector<std::string>> Sidecar::read_list() {
  return get(list_path(), [](const nlohmann::json& list) {
    return list.value("values", std::vector<std::string>());
  });
}

bool Sidecar::add_to_list(const std::string& value) {
  return send(HttpMethod::Post, list_path(":addValue"), nlohmann::json{{"value", value}}.dump());
}

bool Sidecar::remove_from_list(const std::string& value) {
  return send(HttpMethod::Post, list_path(":removeValue"), nlohmann::json{{"value", value}}.dump());
}

bool Sidecar::set_counter(const GameServer::Counter& counter) {
  return send(HttpMethod::Patch, std::string("/v1beta1/counters/") + kAgonesRooms,
              nlohmann::json{{"count", counter.count}, {"capacity", counter.capacity}}.dump());
}

bool Sidecar::send(HttpMethod method, const std::string& path, const std::string& json) {
  if (!call(method, path, json)) return false;
  failing_.erase(path);
  return true;
}

std::optional<std::string> Sidecar::call(HttpMethod method, const std::string& path,
                                         const std::string& json) {
  const sim::Result<HttpReply> reply =
      http_request(method, "localhost", port_, path, kSidecarTimeout, json);
  if (reply && reply->status == 200) return reply->body;
  note_failure(path, reply ? "status " + std::to_string(reply->status) : reply.error().message);
  return std::nullopt;
}

void Sidecar::note_failure(const std::string& path, const std::string& cause) {
  if (!failing_.insert(path).second) return;
  log(LogLevel::Warn, "Agones: " + path + " failed, and will be tried again: " + cause);
}

}  // namespace kirkwood::server

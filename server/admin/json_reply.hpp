#pragma once

#include <nlohmann/json.hpp>

#include "server/http/message.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

inline HttpReply json_reply(int status, const nlohmann::ordered_json& json) {
  return {status,
          json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n",
          "application/json"};
}

inline HttpReply error_reply(int status, const std::string& cause) {
  return json_reply(status, {{"error", cause}});
}

inline nlohmann::ordered_json drain_json(const DrainStatus& drain) {
  const std::optional<std::int64_t> seconds = drain.seconds_left();
  return {{"rounds_left", drain.waits_for.size()},
          {"waits_for", drain.waits_for},
          {"seconds_left", seconds ? nlohmann::ordered_json(*seconds) : nlohmann::ordered_json()}};
}

}  // namespace kirkwood::server

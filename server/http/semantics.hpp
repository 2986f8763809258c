#pragma once

// What HTTP (RFC 9110) and WebSocket (RFC 6455) ask of a server, whatever its routes are.

#include <optional>

#include "server/http/message.hpp"

namespace kirkwood::server {

/// The reply to a request that concerns no route, such as one with an unknown method.
std::optional<HttpReply> reply_without_route(const HttpRequest& request);

/// Replaces the reply to a GET or a HEAD whose conditions fail. Nothing here has an entity tag, so
/// only `*` matches.
void apply_conditions(const HttpRequest& request, HttpReply& reply);

/// None if the request is a WebSocket's handshake that can be accepted.
std::optional<HttpReply> web_socket_refusal(const HttpRequest& request);

/// The status line and the header, with the empty line after them. `keep_alive` is how long the
/// connection then stays open.
std::string head_text(const HttpReply& reply, std::uint64_t body_bytes,
                      std::chrono::seconds keep_alive);

}  // namespace kirkwood::server

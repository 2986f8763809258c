#include "server/http/semantics.hpp"

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

#include "server/http/encodings.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {
namespace {

HttpReply failed_condition() {
  return {412, "the request's condition does not hold\n"};
}

}  // namespace

std::optional<HttpReply> reply_without_route(const HttpRequest& request) {
  constexpr std::array kMethods = {"GET",    "HEAD",  "POST",    "PUT",
                                   "DELETE", "PATCH", "OPTIONS", "TRACE"};
  if (std::ranges::count(kMethods, request.method) == 0)
    return HttpReply{501, "this server does not have that method\n"};
  if (request.url.path == "*") return HttpReply{.headers = {{"Allow", "GET, HEAD, POST"}}};
  // A route that takes a POST has nothing to GET, so nothing can match.
  if (request.method == "POST" && request.headers.contains("if-match")) return failed_condition();
  return std::nullopt;
}

void apply_conditions(const HttpRequest& request, HttpReply& reply) {
  const bool mismatches = request.headers.contains("if-match") && request.header("if-match") != "*";
  if (!request.only_reads() || (!mismatches && request.header("if-none-match") != "*")) return;
  reply.amend([mismatches](HttpReply& each) {
    if (each.status != 200) return;
    each = mismatches ? failed_condition() : HttpReply{.status = 304, .headers = each.headers};
  });
}

std::optional<HttpReply> web_socket_refusal(const HttpRequest& request) {
  constexpr std::size_t kKeyBytes = 16;
  if (!request.asks_for_web_socket || request.header("sec-websocket-version") != "13") {
    return HttpReply{
        .status = 426,
        .body = "this is a WebSocket, of version 13\n",
        .headers = {
            {"Upgrade", "websocket"}, {"Connection", "upgrade"}, {"Sec-WebSocket-Version", "13"}}};
  }
  if (base64_decoded(request.header("sec-websocket-key")).value_or("").size() != kKeyBytes)
    return HttpReply{400, "Sec-WebSocket-Key must be 16 bytes in base64\n"};
  return std::nullopt;
}

std::string head_text(const HttpReply& reply, std::uint64_t body_bytes,
                      std::chrono::seconds keep_alive) {
  using boost::beast::http::field;
  boost::beast::http::response_header<> head;
  head.result(reply.status);
  head.set(field::date, time_text(wall_now(), "%a, %d %b %Y %H:%M:%S GMT"));
  head.set(field::connection, keep_alive.count() > 0 ? "keep-alive" : "close");
  if (keep_alive.count() > 0)
    head.set(field::keep_alive, "timeout=" + std::to_string(keep_alive.count()));
  if (reply.status != 304) {
    head.set(field::content_type, reply.content_type);
    head.set(field::content_length, std::to_string(body_bytes));
    head.set("X-Content-Type-Options", "nosniff");
  }
  for (const auto& [name, value] : reply.headers) head.insert(name, value);
  std::ostringstream text;
  text << head;
  return text.str();
}

}  // namespace kirkwood::server

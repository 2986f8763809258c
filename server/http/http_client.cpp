#include "server/http/http_client.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "protocol/net/endpoints.hpp"
#include "protocol/net/sockets.hpp"

namespace kirkwood::server {

sim::Result<HttpReply> http_request(HttpMethod method, const std::string& address,
                                    std::uint16_t port, const std::string& path,
                                    std::chrono::milliseconds timeout, const std::string& json,
                                    const std::string& bearer_token) {
  namespace http = boost::beast::http;
  using boost::system::error_code;

  const sim::Result<std::vector<protocol::Address>> servers = protocol::look_up_host(address, port);
  if (!servers) return servers.error();
  http::request<http::string_body> request(http::verb::get, path, 11);
  request.keep_alive(false);
  if (!bearer_token.empty()) request.set(http::field::authorization, "Bearer " + bearer_token);
  if (method != HttpMethod::Get) {
    request.method(method == HttpMethod::Post ? http::verb::post : http::verb::patch);
    request.set(http::field::content_type, "application/json");
    request.body() = json;
  }
  request.prepare_payload();
  boost::beast::flat_buffer received;
  http::response_parser<http::string_body> reply;
  reply.body_limit(kMaxReplyBytes);

  // Only Asio's asynchronous calls can be given a deadline.
  boost::asio::io_context io{1};
  boost::asio::ip::tcp::socket socket(io);
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  error_code outcome;
  const auto note = [&](error_code error, auto... /*bytes*/) { outcome = error; };
  const auto finishes = [&] {
    outcome = boost::asio::error::timed_out;
    io.restart();
    io.run_until(deadline);
    return !outcome;
  };
  for (const protocol::Address& server : *servers) {
    socket.close();
    socket.async_connect(protocol::endpoint_of<boost::asio::ip::tcp>(server), note);
    if (!finishes()) continue;
    request.set(http::field::host, server.text());
    http::async_write(socket, request, note);
    if (!finishes()) break;
    http::async_read(socket, received, reply, note);
    if (!finishes()) break;
    return HttpReply{static_cast<int>(reply.get().result_int()), reply.get().body()};
  }
  return sim::Error{"no answer from " + address + ", TCP port " + std::to_string(port) + " (" +
                    outcome.message() + ")"};
}

}  // namespace kirkwood::server

#pragma once

// A small HTTP/1.1 server, for the operator's port and the web port alike. A handler turns each
// request into a reply. Every connection is bounded in bytes and in time, so
// slow or large requests can neither take memory nor keep others waiting.

#include <functional>
#include <memory>

#include "protocol/net/web_sockets.hpp"
#include "server/http/message.hpp"
#include "server/http/networks.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

struct HttpOptions {
  const char* thread_name = "kirkwood-http";
  protocol::Address address;  ///< Port 0 picks a free one, and `::` takes IPv4 too.
  /// Beyond this many, the one that has been quiet longest is closed. WebSockets don't count.
  std::size_t max_connections = 64;
  std::size_t clients_per_address =
      0;  ///< Sets an address's limits, as `Visitors` says; 0 for none.
  /// For a whole request to arrive.
  protocol::Time patience = std::chrono::seconds(5);
  /// A client that takes none of a reply for this long, or at most twice that, is cut off.
  protocol::Time reading_patience = std::chrono::seconds(30);
  /// How long a connection stays open for another request; 0 closes it.
  std::chrono::seconds keep_alive{};
  /// The most threads that make the replies of `HttpReply::later`.
  std::size_t helpers = 16;
  std::vector<Network> trusted_proxies;
  /// Takes the connections that the handler answers with 101.
  protocol::WebSockets* web_sockets = nullptr;
};

class HttpServer {
 public:
  /// Called on the server's own thread, for one request at a time.
  using Handler = std::function<HttpReply(const HttpRequest&)>;

  static sim::Result<std::unique_ptr<HttpServer>> open(HttpOptions options, Handler handler);
  ~HttpServer();

  protocol::Address address() const;

 private:
  class Parts;
  explicit HttpServer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::server

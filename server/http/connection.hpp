#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <list>

#include "server/http/helper_threads.hpp"
#include "server/http/http_server.hpp"
#include "server/http/visitors.hpp"

namespace kirkwood::server {

class HttpConnection;

/// What the connections of one server share. It is for that server's thread.
struct HttpConnections {
  /// Answers the socket's requests until it closes, unless its address has too many connections.
  void take(boost::asio::ip::tcp::socket socket, const protocol::Address& peer);

  HttpOptions options;
  HttpServer::Handler handler;
  Visitors visitors{options.clients_per_address};
  std::list<HttpConnection*> open;  ///< Quietest first.
  // Apart, so that no download waits behind a slow reply. They must end before the sockets' loop.
  std::optional<HelperThreads> repliers{std::in_place, "kirkwood-reply", options.helpers};
  std::optional<HelperThreads> file_readers{std::in_place, "kirkwood-send", 2};
};

}  // namespace kirkwood::server

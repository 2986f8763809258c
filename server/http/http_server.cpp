#include "server/http/http_server.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <thread>

#include "protocol/net/endpoints.hpp"
#include "protocol/net/sockets.hpp"
#include "server/http/connection.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::server {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

class HttpServer::Parts {
 public:
  Parts(HttpOptions options, Handler handler)
      : connections_{std::move(options), std::move(handler)} {
    const tcp::endpoint local = protocol::endpoint_of<tcp>(connections_.options.address);
    acceptor_.open(local.protocol());
    protocol::prepare_listener(static_cast<int>(acceptor_.native_handle()));
    if (local.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(local);
    acceptor_.listen();
    address = protocol::address_of(acceptor_.local_endpoint());
    thread_ = std::thread([this] { run(); });
    os::name_thread(thread_, connections_.options.thread_name);
  }

  ~Parts() {
    io_.stop();
    thread_.join();
    connections_.repliers.reset();
    connections_.file_readers.reset();
  }

  protocol::Address address;

 private:
  /// When memory runs out, the request at hand is dropped.
  void run() {
    while (!io_.stopped()) {
      try {
        if (!accepting_) accept();
        io_.run();
      } catch (const std::bad_alloc&) {
        std::this_thread::sleep_for(100ms);
      }
    }
  }

  void accept() {
    accepting_ = false;
    acceptor_.async_accept(peer_, [this](error_code error, tcp::socket socket) {
      accepting_ = false;
      if (error) {  // Out of descriptors, most likely: trying again at once would spin.
        pause_.expires_after(100ms);
        pause_.async_wait([this](error_code) { accept(); });
        accepting_ = true;
        return;
      }
      connections_.take(std::move(socket), protocol::address_of(peer_));
      accept();
    });
    accepting_ = true;
  }

  HttpConnections connections_;  ///< Before `io_`, whose handlers own the connections.
  asio::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  tcp::endpoint peer_;
  asio::steady_timer pause_{io_};
  bool accepting_ = false;  ///< Whether it waits for a connection, or to try again.
  /// Or a failure that left nothing to wait for would count as a stop.
  asio::executor_work_guard<asio::io_context::executor_type> work_{io_.get_executor()};
  std::thread thread_;
};

sim::Result<std::unique_ptr<HttpServer>> HttpServer::open(HttpOptions options, Handler handler) {
  const std::string place = options.address.text();
  try {
    return std::unique_ptr<HttpServer>(
        new HttpServer(std::make_unique<Parts>(std::move(options), std::move(handler))));
  } catch (const boost::system::system_error& error) {
    return sim::Error{"cannot serve HTTP on " + place + " (TCP): " + error.code().message()};
  }
}

HttpServer::HttpServer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
HttpServer::~HttpServer() = default;

protocol::Address HttpServer::address() const {
  return parts_->address;
}

}  // namespace kirkwood::server

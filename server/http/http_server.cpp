#include "server/http/http_server.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fstream>
#include <list>
#include <thread>

#include "protocol/net/boost_addresses.hpp"
#include "protocol/net/sockets.hpp"
#include "server/http/visitors.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/threads.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::server {
namespace {

namespace net = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using boost::system::error_code;
using net::ip::tcp;

constexpr std::size_t kFilePieceBytes = std::size_t{64} * 1024;
/// What is read and thrown away after a refusal, so that closing does not discard the reply.
constexpr std::size_t kMostDrainedBytes = std::size_t{64} * 1024;

class HttpConnection;

/// What the connections of one server share.
struct Listener {
  HttpOptions options;
  HttpServer::Handler handler;
  Visitors visitors{options.max_connections_per_address};
  std::list<HttpConnection*> open;  ///< Quietest first.
};

HttpRequest plain_request(const http::request<http::string_body>& parsed) {
  HttpRequest request{.method = std::string(parsed.method_string()),
                      .target = std::string(parsed.target()),
                      .body = parsed.body()};
  for (const auto& field : parsed) {
    std::string& value = request.headers[sim::lowered(std::string(field.name_string()))];
    value += (value.empty() ? "" : ", ") + std::string(field.value());
  }
  return request;
}

std::string head_of(const HttpReply& reply, std::uint64_t body_bytes, bool keep_alive) {
  std::string head = "HTTP/1.1 " + std::to_string(reply.status) + " " +
                     std::string(http::obsolete_reason(http::int_to_status(reply.status))) +
                     "\r\nContent-Type: " + reply.content_type +
                     "\r\nContent-Length: " + std::to_string(body_bytes) +
                     "\r\nX-Content-Type-Options: nosniff\r\nConnection: " +
                     (keep_alive ? "keep-alive\r\n" : "close\r\n");
  for (const auto& [name, value] : reply.headers)
    head.append(name).append(": ").append(value).append("\r\n");
  return head + "\r\n";
}

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Listener& listener, tcp::socket socket, const protocol::Address& peer,
                 Visitors::Lease lease)
      : listener_(listener),
        socket_(std::move(socket)),
        peer_(peer),
        lease_(std::move(lease)),
        deadline_(socket_.get_executor()),
        place_(listener.open.insert(listener.open.end(), this)) {}
  ~HttpConnection() { close(); }

  void await_request() {
    parser_.emplace();
    parser_->header_limit(HttpServer::kMaxHeaderBytes);
    parser_->body_limit(HttpServer::kMaxBodyBytes);
    request_bytes_ = 0;
    keep_alive_ = false;
    is_head_ = false;
    allow_more_time();
    parse();
  }

  void close() {
    if (std::exchange(closed_, true)) return;
    listener_.open.erase(place_);
    error_code ignored;
    socket_.close(ignored);
    lease_.reset();
  }

 private:
  void allow_more_time() {
    listener_.open.splice(listener_.open.end(), listener_.open, place_);
    deadline_.expires_after(listener_.options.patience);
    deadline_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->close();
    });
  }

  void read_then(void (HttpConnection::*next)()) {
    socket_.async_read_some(net::buffer(piece_),
                            [self = shared_from_this(), next](error_code error, std::size_t size) {
                              if (error || self->closed_) return self->close();
                              self->unparsed_.append(self->piece_.data(), size);
                              (*self.*next)();
                            });
  }

  void parse() {
    error_code error;
    while (!error && !unparsed_.empty() && !parser_->is_done()) {
      const bool in_header = !parser_->is_header_done();
      const std::size_t used = parser_->put(net::buffer(unparsed_), error);
      unparsed_.erase(0, used);
      request_bytes_ += used;
      // The parser's own limit starts afresh with each piece that it is given.
      if (in_header && request_bytes_ > HttpServer::kMaxHeaderBytes)
        error = http::error::header_limit;
    }
    if (error == http::error::need_more) error = {};
    if (!error && parser_->is_done()) return answer(parser_->get());
    if (error == http::error::header_limit) return send({431, "the header is over 8 KiB\n"});
    if (error == http::error::body_limit ||
        request_bytes_ + unparsed_.size() >
            HttpServer::kMaxHeaderBytes + HttpServer::kMaxBodyBytes) {
      return send({413, "the request is too large\n"});
    }
    if (error) return send({400, "not an HTTP/1 request\n"});
    read_then(&HttpConnection::parse);
  }

  void answer(const http::request<http::string_body>& parsed) {
    const HttpOptions& options = listener_.options;
    const protocol::Time now = os::steady_now();
    HttpRequest request = plain_request(parsed);
    is_head_ = request.method == "HEAD";
    request.from = {
        client_behind(peer_.ip, request.header("x-forwarded-for"), options.trusted_proxies),
        peer_.port};
    // A proxy's connection counts against whichever client it is serving.
    if (is_among(peer_.ip, options.trusted_proxies)) {
      lease_.reset();
      lease_ = listener_.visitors.admit(request.from.ip, now);
    }
    if (lease_ == nullptr || !listener_.visitors.allow_request(request.from.ip, now)) {
      return send({.status = 429,
                   .body = "too many requests or connections from your address\n",
                   .headers = {{"Retry-After", "5"}}});
    }
    HttpReply reply = listener_.handler(request);
    if (reply.status == 101) {
      if (boost::beast::websocket::is_upgrade(parsed)) return upgrade(request);
      reply = {
          .status = 426, .body = "this is a WebSocket\n", .headers = {{"Upgrade", "websocket"}}};
    }
    keep_alive_ = options.keep_alive && parsed.keep_alive();
    send(std::move(reply));
  }

  void upgrade(const HttpRequest& request) {
    protocol::WebSocketUpgrade upgrade{.ipv6 = !protocol::is_ipv4(listener_.options.address.ip),
                                       .remote = request.from,
                                       .key = request.header("sec-websocket-key"),
                                       .version = request.header("sec-websocket-version"),
                                       .lease = std::move(lease_)};
    error_code error;
    upgrade.descriptor = socket_.release(error);
    if (!error) listener_.options.web_sockets->accept(std::move(upgrade));
    close();
  }

  void send(HttpReply reply) {
    body_ = reply.shared_body ? reply.shared_body
                              : std::make_shared<const std::string>(std::move(reply.body));
    file_bytes_ = 0;
    if (!reply.file.empty()) {
      file_ = std::ifstream(reply.file, std::ios::binary | std::ios::ate);
      if (!file_) return send({404, "that file has gone\n"});
      file_bytes_ = file_.tellg();
      file_.seekg(0);
    }
    text_ = head_of(reply, body_->size() + file_bytes_, keep_alive_);
    unsent_ = {net::buffer(text_), net::buffer(*body_, is_head_ ? 0 : body_->size())};
    if (is_head_) file_bytes_ = 0;
    write();
  }

  void write() {
    if (net::buffer_size(unsent_) == 0 && file_bytes_ > 0) {
      text_.resize(std::min<std::uint64_t>(file_bytes_, kFilePieceBytes));
      if (!file_.read(text_.data(), static_cast<std::streamsize>(text_.size()))) return close();
      file_bytes_ -= text_.size();
      unsent_ = {net::buffer(text_), {}};
    }
    if (net::buffer_size(unsent_) == 0) return finish_reply();
    allow_more_time();
    socket_.async_write_some(unsent_,
                             [self = shared_from_this()](error_code error, std::size_t size) {
                               if (error || self->closed_) return self->close();
                               for (net::const_buffer& part : self->unsent_) {
                                 const std::size_t taken = std::min(size, part.size());
                                 part += taken;
                                 size -= taken;
                               }
                               self->write();
                             });
  }

  void finish_reply() {
    file_.close();
    body_.reset();
    if (keep_alive_) return await_request();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    drain();
  }

  void drain() {
    if (unparsed_.size() > kMostDrainedBytes) return close();
    read_then(&HttpConnection::drain);
  }

  Listener& listener_;
  tcp::socket socket_;
  const protocol::Address peer_;
  Visitors::Lease lease_;
  net::steady_timer deadline_;
  std::list<HttpConnection*>::iterator place_;
  bool closed_ = false;

  std::array<char, 2048> piece_{};
  std::string unparsed_;
  std::size_t request_bytes_ = 0;  ///< Those that the parser has taken.
  std::optional<http::request_parser<http::string_body>> parser_;

  bool keep_alive_ = false;
  bool is_head_ = false;
  std::string text_;  ///< The reply's head, and then each piece of its file.
  std::shared_ptr<const std::string> body_;
  std::ifstream file_;
  std::uint64_t file_bytes_ = 0;  ///< Still to be read.
  std::array<net::const_buffer, 2> unsent_;
};

}  // namespace

class HttpServer::Parts {
 public:
  Parts(HttpOptions options, Handler handler) : listener_{std::move(options), std::move(handler)} {
    const tcp::endpoint local = protocol::tcp_endpoint(listener_.options.address);
    acceptor_.open(local.protocol());
    protocol::allow_quick_restart(static_cast<int>(acceptor_.native_handle()));
    if (local.address().is_v6()) acceptor_.set_option(net::ip::v6_only(false));
    acceptor_.bind(local);
    acceptor_.listen();
    address = protocol::address_of(acceptor_.local_endpoint());
    thread_ = std::thread([this] { run(); });
    os::name_thread(thread_, listener_.options.thread_name);
  }

  ~Parts() {
    io_.stop();
    thread_.join();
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
      take(std::move(socket), protocol::address_of(peer_));
      accept();
    });
    accepting_ = true;
  }

  void take(tcp::socket socket, const protocol::Address& peer) {
    Visitors::Lease lease;
    if (!is_among(peer.ip, listener_.options.trusted_proxies)) {
      lease = listener_.visitors.admit(peer.ip, os::steady_now());
      if (lease == nullptr) return;
    }
    if (listener_.open.size() == listener_.options.max_connections) listener_.open.front()->close();
    std::make_shared<HttpConnection>(listener_, std::move(socket), peer, std::move(lease))
        ->await_request();
  }

  Listener listener_;  ///< Before `io_`, whose handlers own the connections.
  net::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  tcp::endpoint peer_;
  net::steady_timer pause_{io_};
  bool accepting_ = false;  ///< Whether it waits for a connection, or to try again.
  /// Or a failure that left nothing to wait for would count as a stop.
  net::executor_work_guard<net::io_context::executor_type> work_{io_.get_executor()};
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

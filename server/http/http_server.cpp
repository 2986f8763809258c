#include "server/http/http_server.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <list>
#include <thread>

#include "protocol/net/endpoints.hpp"
#include "protocol/net/sockets.hpp"
#include "server/http/fields.hpp"
#include "server/http/request_reader.hpp"
#include "server/http/slow_replies.hpp"
#include "server/http/visitors.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

/// What is read and thrown away after a refusal, so that closing does not discard the reply.
constexpr std::size_t kMostDrainedBytes = std::size_t{64} * 1024;
/// How long a connection waits for `HttpReply::later`.
constexpr protocol::Time kSlowReplyPatience = 30s;

class HttpConnection;

/// What the connections of one server share.
struct Listener {
  HttpOptions options;
  HttpServer::Handler handler;
  Visitors visitors{options.clients_per_address};
  std::list<HttpConnection*> open;  ///< Quietest first.
  std::optional<SlowReplies> slow_replies{std::in_place};
};

/// A reply on its way out.
template <typename Body>
struct Response {
  explicit Response(typename Body::value_type body)
      : message(std::piecewise_construct, std::forward_as_tuple(std::move(body))) {}

  http::response<Body> message;
  http::response_serializer<Body> serializer{message};
  std::shared_ptr<const std::string> text;  ///< What a `TextBody` points into.
};
using TextBody = http::span_body<const char>;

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
    reader_.start_next();
    keep_alive_ = false;
    is_head_ = false;
    allow_more_time();
    parse({});
  }

  void close() {
    if (std::exchange(closed_, true)) return;
    listener_.open.erase(place_);
    error_code ignored;
    socket_.close(ignored);
    deadline_.cancel();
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

  void read_then(void (HttpConnection::*next)(std::string_view)) {
    socket_.async_read_some(asio::buffer(piece_),
                            [self = shared_from_this(), next](error_code error, std::size_t size) {
                              if (error || self->closed_) return self->close();
                              (*self.*next)({self->piece_.data(), size});
                            });
  }

  void parse(std::string_view bytes) {
    switch (reader_.read(bytes)) {
      case RequestReader::State::NeedsMore:
        return read_then(&HttpConnection::parse);
      case RequestReader::State::NeedsConsent:
        return send({100});
      case RequestReader::State::Whole:
        return answer(reader_.request());
      case RequestReader::State::Refused:
        return send(reader_.refusal());
    }
  }

  void answer(HttpRequest& request) {
    const HttpOptions& options = listener_.options;
    const protocol::Time now = os::steady_now();
    is_head_ = request.method == "HEAD";
    request.from = {
        client_behind(peer_.ip, request.header("x-forwarded-for"), options.trusted_proxies),
        peer_.port};
    request.through_trusted_proxy = is_among(peer_.ip, options.trusted_proxies);
    // A proxy's connection counts against whichever client it is serving.
    if (request.through_trusted_proxy) {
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
      if (reader_.wants_web_socket()) return upgrade(request);
      reply = {
          .status = 426, .body = "this is a WebSocket\n", .headers = {{"Upgrade", "websocket"}}};
    }
    keep_alive_ = options.keep_alive && reader_.keeps_alive();
    reply.later ? send_later(std::move(reply.later)) : send(std::move(reply));
  }

  /// Meanwhile the deadline's handler owns the connection, so no other thread ever does. If `make`
  /// runs out of memory, that deadline ends it.
  void send_later(std::function<HttpReply()> make) {
    deadline_.expires_after(kSlowReplyPatience);
    deadline_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->close();
    });
    auto job = [make = std::move(make), weak = weak_from_this(), own = socket_.get_executor()] {
      asio::post(own, [weak, reply = make()]() mutable {
        if (const auto self = weak.lock(); self && !self->closed_) self->send(std::move(reply));
      });
    };
    if (!listener_.slow_replies->start(std::move(job)))
      send({503, "too many requests are under way, or the server is short of threads\n"});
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
    if (reply.file.empty()) {
      const auto text = reply.shared_body
                            ? reply.shared_body
                            : std::make_shared<const std::string>(std::move(reply.body));
      const auto response =
          std::make_shared<Response<TextBody>>(TextBody::value_type(text->data(), text->size()));
      response->text = text;
      return start_writing(reply, response);
    }
    http::file_body::value_type file;
    error_code error;
    file.open(reply.file.string().c_str(), boost::beast::file_mode::scan, error);
    if (error) return send({404, "that file has gone\n"});
    start_writing(reply, std::make_shared<Response<http::file_body>>(std::move(file)));
  }

  template <typename Body>
  void start_writing(const HttpReply& reply, const std::shared_ptr<Response<Body>>& response) {
    http::response<Body>& message = response->message;
    message.result(reply.status);
    if (reply.status != 100) {
      message.set(http::field::content_type, reply.content_type);
      message.set("X-Content-Type-Options", "nosniff");
      message.set(http::field::connection, keep_alive_ ? "keep-alive" : "close");
      for (const auto& [name, value] : reply.headers) message.insert(name, value);
      message.content_length(Body::size(message.body()));
      allow_more_time();
    }
    response->serializer.split(is_head_);
    write(response);
  }

  template <typename Body>
  void write(const std::shared_ptr<Response<Body>>& response) {
    http::async_write_some(
        socket_, response->serializer,
        [self = shared_from_this(), response](error_code error, std::size_t /*bytes*/) {
          if (error || self->closed_) return self->close();
          auto& serializer = response->serializer;
          if (self->is_head_ ? serializer.is_header_done() : serializer.is_done())
            return self->finish_reply(response->message.result_int());
          self->allow_more_time();
          self->write(response);
        });
  }

  void finish_reply(unsigned status) {
    if (status == 100) return read_then(&HttpConnection::parse);
    if (keep_alive_) return await_request();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    drain({});
  }

  void drain(std::string_view bytes) {
    drained_bytes_ += bytes.size();
    if (drained_bytes_ > kMostDrainedBytes) return close();
    read_then(&HttpConnection::drain);
  }

  Listener& listener_;
  tcp::socket socket_;
  const protocol::Address peer_;
  Visitors::Lease lease_;
  asio::steady_timer deadline_;
  std::list<HttpConnection*>::iterator place_;
  bool closed_ = false;

  std::array<char, 2048> piece_{};
  RequestReader reader_;
  std::size_t drained_bytes_ = 0;
  bool keep_alive_ = false;
  bool is_head_ = false;
};

}  // namespace

class HttpServer::Parts {
 public:
  Parts(HttpOptions options, Handler handler) : listener_{std::move(options), std::move(handler)} {
    const tcp::endpoint local = protocol::endpoint_of<tcp>(listener_.options.address);
    acceptor_.open(local.protocol());
    protocol::allow_quick_restart(static_cast<int>(acceptor_.native_handle()));
    if (local.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(local);
    acceptor_.listen();
    address = protocol::address_of(acceptor_.local_endpoint());
    thread_ = std::thread([this] { run(); });
    os::name_thread(thread_, listener_.options.thread_name);
  }

  ~Parts() {
    io_.stop();
    thread_.join();
    listener_.slow_replies.reset();  // They post to `io_`.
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
    error_code ignored;
    socket.set_option(tcp::no_delay(true), ignored);  // or a file's last piece would wait
    std::make_shared<HttpConnection>(listener_, std::move(socket), peer, std::move(lease))
        ->await_request();
  }

  Listener listener_;  ///< Before `io_`, whose handlers own the connections.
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

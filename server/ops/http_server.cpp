// cpp-httplib's server gives each connection a thread and no overall deadline, so a few slow
// requests would starve /healthz and hold up a shutdown. Four fixed routes need little more than
// this.

#include "server/ops/http_server.hpp"

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <deque>
#include <sstream>
#include <thread>
#include "sim/os/threads.hpp"

namespace kirkwood::server {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t kMaxRequestBytes = 8192;
constexpr std::size_t kMaxConnections = 64;
constexpr auto kConnectionLimit = 5s;

const char* phrase(int status) {
  return status == 200   ? "OK"
         : status == 404 ? "Not Found"
         : status == 405 ? "Method Not Allowed"
         : status == 431 ? "Request Header Fields Too Large"
         : status == 503 ? "Service Unavailable"
                         : "Bad Request";
}

std::string encode(const HttpReply& reply, bool with_body = true) {
  return "HTTP/1.1 " + std::to_string(reply.status) + " " + phrase(reply.status) +
         "\r\nContent-Type: " + reply.content_type +
         "\r\nContent-Length: " + std::to_string(reply.body.size()) +
         "\r\nAllow: GET, HEAD\r\nConnection: close\r\n\r\n" + (with_body ? reply.body : "");
}

std::string answer(const std::string& request, const HttpServer::Handler& handler) {
  std::string method;
  std::string target;
  std::string version;
  std::istringstream(request) >> method >> target >> version;
  if (!version.starts_with("HTTP/1.")) return encode({400, "not an HTTP/1 request\n"});
  if (method != "GET" && method != "HEAD") return encode({405, "only GET and HEAD\n"});
  return encode(handler(target.substr(0, target.find('?'))), method == "GET");
}

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  explicit HttpConnection(tcp::socket socket)
      : socket_(std::move(socket)), deadline_(socket_.get_executor(), kConnectionLimit) {}

  void start(const HttpServer::Handler& handler) {
    deadline_.async_wait([self = shared_from_this()](asio::error_code) { self->close(); });
    asio::async_read_until(
        socket_, asio::dynamic_buffer(text_, kMaxRequestBytes), "\r\n\r\n",
        [self = shared_from_this(), &handler](asio::error_code error, std::size_t /*size*/) {
          if (error == asio::error::not_found) return self->reply(encode({431, "over 8 KiB\n"}));
          if (error) return self->close();
          self->reply(answer(self->text_, handler));
        });
  }

  void close() {
    asio::error_code ignored;
    socket_.close(ignored);
    deadline_.cancel();
  }

 private:
  void reply(std::string response) {
    text_ = std::move(response);
    asio::async_write(
        socket_, asio::buffer(text_),
        [self = shared_from_this()](asio::error_code, std::size_t) { self->close(); });
  }

  tcp::socket socket_;
  asio::steady_timer deadline_;
  std::string text_;
};

}  // namespace

class HttpServer::Parts {
 public:
  Parts(const tcp::endpoint& local, Handler handler)
      : handler_(std::move(handler)), acceptor_(io_, local) {
    thread_ = std::thread([this] { run(); });
    os::name_thread(thread_, "kirkwood-http");
  }

  ~Parts() {
    io_.stop();
    thread_.join();
  }

  tcp::endpoint local() const { return acceptor_.local_endpoint(); }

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
    acceptor_.async_accept([this](asio::error_code error, tcp::socket socket) {
      accepting_ = false;
      if (error) {  // Out of descriptors, most likely: trying again at once would spin.
        pause_.expires_after(100ms);
        pause_.async_wait([this](asio::error_code) { accept(); });
        accepting_ = true;
        return;
      }
      std::erase_if(open_,
                    [](const std::weak_ptr<HttpConnection>& each) { return each.expired(); });
      if (open_.size() == kMaxConnections) {
        open_.front().lock()->close();
        open_.pop_front();
      }
      const auto connection = std::make_shared<HttpConnection>(std::move(socket));
      connection->start(handler_);
      open_.push_back(connection);
      accept();
    });
    accepting_ = true;
  }

  Handler handler_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{io_};
  std::deque<std::weak_ptr<HttpConnection>> open_;
  bool accepting_ = false;  ///< Whether it waits for a connection, or to try again.
  /// Or a failure that left nothing to wait for would count as a stop.
  asio::executor_work_guard<asio::io_context::executor_type> work_{io_.get_executor()};
  std::thread thread_;
};

sim::Result<std::unique_ptr<HttpServer>> HttpServer::open(const std::string& address,
                                                          std::uint16_t port, Handler handler) {
  try {
    const tcp::endpoint local(asio::ip::make_address(address), port);
    return std::unique_ptr<HttpServer>(
        new HttpServer(std::make_unique<Parts>(local, std::move(handler))));
  } catch (const std::system_error& error) {
    return sim::Error{"cannot serve HTTP on " + address + ", TCP port " + std::to_string(port) +
                      ": " + error.code().message()};
  }
}

HttpServer::HttpServer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
HttpServer::~HttpServer() = default;

std::string HttpServer::address() const {
  std::ostringstream text;
  text << parts_->local();
  return text.str();
}

}  // namespace kirkwood::server

#include "server/http/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <fstream>

#include "protocol/net/sockets.hpp"
#include "server/http/fields.hpp"
#include "server/http/request_reader.hpp"
#include "server/http/semantics.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

/// What is read and thrown away after a refusal, so that closing does not discard the reply.
constexpr std::size_t kMostDrainedBytes = std::size_t{64} * 1024;
/// A body is written in pieces of this size.
constexpr std::size_t kPieceBytes = std::size_t{64} * 1024;
/// How long a connection waits for another thread.
constexpr protocol::Time kHelperPatience = std::chrono::seconds(30);

HttpReply no_answer_in_time() {
  return {503, "the server is too busy, or its disk too slow, to answer that now\n"};
}

/// A file on its way out.
struct Download {
  /// Returns its size, or none if it has gone.
  std::optional<std::uint64_t> open(const std::filesystem::path& path) {
    file.open(path, std::ios::binary | std::ios::ate);
    const std::streamoff size = file.tellg();
    return size >= 0 && file.seekg(0) ? std::optional(size) : std::nullopt;
  }

  /// Empty if the file has become shorter.
  std::string read(std::size_t size) {
    std::string bytes(size, '\0');
    return file.read(bytes.data(), static_cast<std::streamsize>(size)) ? bytes : "";
  }

  std::ifstream file;
};

}  // namespace

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpConnections& all, tcp::socket socket, const protocol::Address& peer,
                 Visitors::Lease lease)
      : all_(all),
        socket_(std::move(socket)),
        peer_(peer),
        lease_(std::move(lease)),
        deadline_(socket_.get_executor()),
        place_(all.open.insert(all.open.end(), this)) {}
  ~HttpConnection() { close(); }

  /// `idle` is the time that it has to begin.
  void await_request(protocol::Time idle) {
    reader_.start_next();
    keep_alive_ = {};
    close_after(reader_.has_begun() ? all_.options.patience : idle);
    parse({});
  }

  void close() {
    if (std::exchange(closed_, true)) return;
    all_.open.erase(place_);
    error_code ignored;
    socket_.close(ignored);
    deadline_.cancel();
    lease_.reset();
  }

 private:
  /// Replaces any earlier deadline. Its handler owns the connection, so no other thread ever does.
  void set_deadline(protocol::Time wait, std::function<void()> act) {
    all_.open.splice(all_.open.end(), all_.open, place_);
    deadline_.expires_after(wait);
    deadline_.async_wait([self = shared_from_this(), number = ++deadlines_,
                          expire = std::move(act)](error_code /*cancelled*/) {
      if (!self->closed_ && number == self->deadlines_) expire();
    });
  }

  void close_after(protocol::Time wait) {
    set_deadline(wait, [this] { close(); });
  }

  /// Calls `then` with what `work` returns on one of those threads, or else `give_up`.
  template <class Work, class Then>
  void delegate(HelperThreads& threads, protocol::Time patience, const Work& work, const Then& then,
                const std::function<void()>& give_up) {
    set_deadline(patience, give_up);
    const auto job = [work, then, weak = weak_from_this(), number = deadlines_,
                      loop = socket_.get_executor()] {
      if (weak.expired()) return;
      asio::post(loop, [then, weak, number, result = work()]() mutable {
        const auto self = weak.lock();
        if (self && !self->closed_ && number == self->deadlines_) then(std::move(result));
      });
    };
    if (!threads.post(job)) give_up();
  }

  void read_then(void (HttpConnection::*next)(std::string_view)) {
    socket_.async_read_some(asio::buffer(received_),
                            [self = shared_from_this(), next](error_code error, std::size_t size) {
                              if (error || self->closed_) return self->close();
                              (*self.*next)({self->received_.data(), size});
                            });
  }

  void parse(std::string_view bytes) {
    const bool had_begun = reader_.has_begun();
    switch (reader_.read(bytes)) {
      case RequestReader::State::NeedsMore:
        if (!had_begun && reader_.has_begun()) close_after(all_.options.patience);
        return read_then(&HttpConnection::parse);
      case RequestReader::State::NeedsConsent:
        close_after(all_.options.patience);
        return write("HTTP/1.1 100 Continue\r\n\r\n",
                     [this] { read_then(&HttpConnection::parse); });
      case RequestReader::State::Whole:
        return answer(reader_.request());
      case RequestReader::State::Refused:
        return send(reader_.refusal());
    }
  }

  /// Finds out who really sent it. False if they are over their limits.
  bool admit(HttpRequest& request) {
    const std::vector<Network>& proxies = all_.options.trusted_proxies;
    const protocol::Time now = os::steady_now();
    request.from = {client_behind(peer_.ip, request.header("x-forwarded-for"), proxies),
                    peer_.port};
    request.through_trusted_proxy = is_among(peer_.ip, proxies);
    // A proxy's connection counts against whichever client it is serving.
    if (request.through_trusted_proxy) lease_ = all_.visitors.admit(request.from.ip, now);
    return lease_ != nullptr && all_.visitors.allow_request(request.from.ip, now);
  }

  void answer(HttpRequest& request) {
    if (!admit(request)) {
      return send({.status = 429,
                   .body = "too many requests or connections from your address\n",
                   .headers = {{"Retry-After", "5"}}});
    }
    // What follows a CONNECT may be meant for a tunnel.
    if (reader_.keeps_alive() && request.method != "CONNECT") keep_alive_ = all_.options.keep_alive;
    if (std::optional<HttpReply> reply = reply_without_route(request))
      return send(std::move(*reply));
    HttpReply reply = all_.handler(request);
    if (reply.status == 101) {
      std::optional<HttpReply> refusal = web_socket_refusal(request);
      return refusal ? send(std::move(*refusal)) : upgrade(request);
    }
    apply_conditions(request, reply);
    if (!reply.later) return send(std::move(reply));
    const std::function<HttpReply()> make = std::exchange(reply.later, nullptr);
    delegate(
        *all_.repliers, reply.stands_after ? *reply.stands_after : kHelperPatience, make,
        [this](HttpReply made) { send(std::move(made)); },
        [this, reply] { send(reply.stands_after ? reply : no_answer_in_time()); });
  }

  void upgrade(const HttpRequest& request) {
    protocol::WebSocketUpgrade upgrade{.ipv6 = !protocol::is_ipv4(all_.options.address.ip),
                                       .remote = request.from,
                                       .key = request.header("sec-websocket-key"),
                                       .lease = std::move(lease_)};
    error_code error;
    upgrade.descriptor = socket_.release(error);
    if (!error) all_.options.web_sockets->accept(std::move(upgrade));
    close();
  }

  void send(HttpReply reply) {
    if (!reply.file.empty()) return send_file(reply);
    const auto body = reply.shared_body
                          ? reply.shared_body
                          : std::make_shared<const std::string>(std::move(reply.body));
    send_text(head_text(reply, body->size(), keep_alive_), body,
              reader_.is_head() ? body->size() : 0);
  }

  /// Sends `head`, and then the body from that offset on.
  void send_text(const std::string& head, const std::shared_ptr<const std::string>& body,
                 std::size_t from) {
    await_reading();
    write(head + body->substr(from, kPieceBytes), [this, body, next = from + kPieceBytes] {
      next < body->size() ? send_text("", body, next) : finish_reply();
    });
  }

  void send_file(const HttpReply& reply) {
    const auto download = std::make_shared<Download>();
    const auto begin = [this, reply, download](std::optional<std::uint64_t> size) {
      if (!size) return send({404, "that file has gone\n"});
      send_piece(head_text(reply, *size, keep_alive_), download, reader_.is_head() ? 0 : *size);
    };
    delegate(
        *all_.file_readers, kHelperPatience,
        [download, path = reply.file] { return download->open(path); }, begin,
        [this] { send(no_answer_in_time()); });
  }

  /// Sends `piece`, and then that many more bytes of the file.
  void send_piece(std::string piece, const std::shared_ptr<Download>& download,
                  std::uint64_t left) {
    if (piece.empty()) return close();
    await_reading();
    write(std::move(piece), [this, download, left] {
      if (left == 0) return finish_reply();
      const std::size_t size = std::min<std::uint64_t>(left, kPieceBytes);
      delegate(
          *all_.file_readers, kHelperPatience, [download, size] { return download->read(size); },
          [this, download, rest = left - size](std::string next) {
            send_piece(std::move(next), download, rest);
          },
          [this] { close(); });
    });
  }

  /// The system holds megabytes for a slow client, and takes no more until a third of that has
  /// gone. So a client also counts as reading if what is held has changed.
  void await_reading(std::size_t unsent_before = SIZE_MAX) {
    set_deadline(all_.options.reading_patience, [this, unsent_before] {
      const std::size_t unsent = protocol::unsent_bytes(static_cast<int>(socket_.native_handle()));
      unsent == unsent_before ? close() : await_reading(unsent);
    });
  }

  void write(std::string bytes, std::function<void()> then) {
    sending_ = std::move(bytes);
    asio::async_write(
        socket_, asio::buffer(sending_),
        [self = shared_from_this(), next = std::move(then)](error_code error, std::size_t) {
          error || self->closed_ ? self->close() : next();
        });
  }

  void finish_reply() {
    std::string().swap(sending_);
    if (reader_.request().through_trusted_proxy) lease_.reset();
    if (keep_alive_.count() > 0) return await_request(keep_alive_);
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    close_after(all_.options.patience);
    drain({});
  }

  void drain(std::string_view bytes) {
    drained_bytes_ += bytes.size();
    if (drained_bytes_ > kMostDrainedBytes) return close();
    read_then(&HttpConnection::drain);
  }

  HttpConnections& all_;
  tcp::socket socket_;
  const protocol::Address peer_;
  Visitors::Lease lease_;
  asio::steady_timer deadline_;
  std::uint64_t deadlines_ = 0;  ///< Whatever was begun under an earlier one is void.
  std::list<HttpConnection*>::iterator place_;
  bool closed_ = false;

  std::array<char, 2048> received_{};
  RequestReader reader_;
  std::string sending_;
  std::size_t drained_bytes_ = 0;
  std::chrono::seconds keep_alive_{};  ///< After this reply.
};

void HttpConnections::take(tcp::socket socket, const protocol::Address& peer) {
  Visitors::Lease lease;
  if (!is_among(peer.ip, options.trusted_proxies)) {
    lease = visitors.admit(peer.ip, os::steady_now());
    if (lease == nullptr) return;
  }
  if (open.size() == options.max_connections) open.front()->close();
  error_code ignored;
  socket.set_option(tcp::no_delay(true), ignored);  // or a file's last piece would wait
  std::make_shared<HttpConnection>(*this, std::move(socket), peer, std::move(lease))
      ->await_request(options.patience);
}

}  // namespace kirkwood::server

#include "protocol/net/web_sockets.hpp"

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/core/flat_static_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <boost/circular_buffer.hpp>
#include <thread>
#include <unordered_map>

#include "protocol/net/endpoints.hpp"
#include "protocol/net/limits.hpp"
#include "protocol/net/shared_ring.hpp"
#include "protocol/net/sockets.hpp"
#include "protocol/net/token_bucket.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/threads.hpp"

namespace kirkwood::protocol {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using namespace std::chrono_literals;
using asio::ip::tcp;
using beast::websocket::close_code;
using boost::system::error_code;

constexpr std::size_t kRingDatagrams = 2048;
/// More than a tick sends to one client.
constexpr std::size_t kQueuedPerConnection = 16;
/// With more connections than this, waking for each datagram would cost more than handling it.
constexpr std::size_t kFewConnections = 8;
constexpr Time kPassInterval = 1ms;
constexpr int kMaxEventsPerPass = 4096;
constexpr Time kLastWordsTime = 100ms;
/// For the other end to answer a Close frame.
constexpr Time kClosingTime = 1s;

struct Datagram {
  void assign(Bytes from) {
    size = std::min(from.size(), storage.size());
    std::copy_n(from.begin(), size, storage.begin());
  }
  Bytes bytes() const { return {storage.data(), size}; }

  std::size_t size;
  std::array<std::uint8_t, kMaxDatagramBytes> storage;
};

// These have no initial values, so a ring's memory is not touched until it is used.

struct Outgoing {
  std::uint64_t web_socket;
  Datagram datagram;
};

struct Incoming {
  std::uint64_t web_socket;
  Ip ip;
  std::uint16_t port;
  bool closed;
  Datagram datagram;
};

class Connection;

/// What the connections share. Only the rings and the totals are for other threads.
struct Hub {
  void pass_on(const Path& from, Bytes bytes, bool closed) {
    has_news = true;
    const bool kept = incoming.push([&](Incoming& item) {
      item.web_socket = from.web_socket;
      item.ip = from.remote.ip;
      item.port = from.remote.port;
      item.closed = closed;
      item.datagram.assign(bytes);
    });
    if (!kept) ++totals.skipped_datagrams;
  }

  SharedRing<Outgoing, kRingDatagrams> outgoing;
  SharedRing<Incoming, kRingDatagrams> incoming;
  WebSockets::Totals totals;
  bool has_news = false;
  Time now{};  ///< When this pass of the loop began.
  asio::io_context io{1};
  std::unordered_map<std::uint64_t, std::shared_ptr<Connection>> connections;
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, const Path& path) : hub_(hub), path_(path), stream_(hub.io.get_executor()) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(kMaxDatagramBytes);
    stream_.next_layer().rate_policy().read_limit(WebSockets::kBytesPerSecond);
    stream_.control_callback([this](beast::websocket::frame_type, beast::string_view) {
      if (!messages_.try_take(hub_.now)) refuse(close_code::policy_error);
    });
  }

  void accept(WebSocketUpgrade upgrade) {
    lease_ = std::move(upgrade.lease);
    error_code error;
    socket().assign(upgrade.ipv6 ? tcp::v6() : tcp::v4(), upgrade.descriptor, error);
    if (error) return close(error.message());
    using beast::http::field;
    beast::websocket::request_type request(beast::http::verb::get, "/ws", 11);
    request.set(field::host, "kirkwood");
    request.set(field::connection, "upgrade");
    request.set(field::upgrade, "websocket");
    request.set(field::sec_websocket_key, upgrade.key);
    request.set(field::sec_websocket_version, "13");
    stream_.set_option(beast::websocket::stream_base::decorator(
        [](beast::websocket::response_type& reply) { reply.set(field::server, "Kirkwood"); }));
    stream_.async_accept(request,
                         [self = shared_from_this()](error_code failure) { self->begin(failure); });
  }

  void connect(const std::string& host) {
    is_client_ = true;
    socket().async_connect(endpoint_of<tcp>(path_.remote),
                           [self = shared_from_this(), host](error_code error) {
                             if (error) return self->close(error.message());
                             self->stream_.async_handshake(
                                 host, "/ws", [self](error_code failure) { self->begin(failure); });
                           });
  }

  void send(Bytes bytes) {
    if (close_code_) return;
    sent_at_ = hub_.now;
    if (queue_.full()) ++hub_.totals.skipped_datagrams;  // The oldest makes way.
    Datagram datagram;
    datagram.assign(bytes);
    queue_.push_back(datagram);
    write_next();
  }

  /// Writes what is queued and a Close frame, and waits for the other end's. Closing here with
  /// anything unread would reset the connection, and those last datagrams might never be read.
  void finish(close_code code) {
    if (!begun_) return close("the connection fell silent");
    if (close_code_) return;
    close_code_ = code;
    finished_at_ = hub_.now;
    write_next();
  }

  /// Once a second.
  void check_time() {
    if (close_code_ && hub_.now - finished_at_ >= kClosingTime)
      return close("the connection fell silent");
    if (hub_.now - std::min(heard_at_, sent_at_) > WebSockets::kIdleLimit)
      refuse(close_code::policy_error);
  }

  /// For breaking a limit.
  void refuse(close_code code) {
    if (close_code_) return;
    ++hub_.totals.closed_at_limits;
    queue_.clear();
    finish(code);
  }

  void close(const std::string& cause) {
    if (std::exchange(closed_, true)) return;
    stream_.next_layer().close();
    lease_.reset();
    if (is_client_) {
      hub_.pass_on(path_, {reinterpret_cast<const std::uint8_t*>(cause.data()), cause.size()},
                   true);
    }
    --hub_.totals.open;
    hub_.connections.erase(std::uint64_t{path_.web_socket});  // Last, since it may destroy this.
  }

 private:
  using Stream =
      beast::basic_stream<tcp, asio::io_context::executor_type, beast::simple_rate_policy>;

  Stream::socket_type& socket() { return stream_.next_layer().socket(); }

  void begin(error_code error) {
    if (!error) socket().set_option(tcp::no_delay(true), error);
    if (error) return close(error.message());
    begun_ = can_write_ = true;
    read_next();
    write_next();
  }

  void read_next() {
    message_.clear();
    stream_.async_read(message_, [self = shared_from_this()](error_code error, std::size_t) {
      self->take_message(error);
    });
  }

  void take_message(error_code error) {
    if (closed_) return;
    if (error == beast::websocket::error::message_too_big) ++hub_.totals.closed_at_limits;
    if (error) return close(error.message());
    if (!stream_.got_binary()) return refuse(close_code::unknown_data);
    if (!messages_.try_take(hub_.now)) return refuse(close_code::policy_error);
    heard_at_ = hub_.now;
    hub_.pass_on(path_, {static_cast<const std::uint8_t*>(message_.data().data()), message_.size()},
                 false);
    read_next();
  }

  void write_next() {
    if (closed_ || !can_write_) return;
    if (queue_.empty()) {
      if (!close_code_) return;
      can_write_ = false;
      return stream_.async_close(*close_code_, [self = shared_from_this()](error_code /*error*/) {
        self->close("the connection was closed");
      });
    }
    if (unsent_bytes(static_cast<int>(socket().native_handle())) > WebSockets::kMostUnsentBytes) {
      hub_.totals.skipped_datagrams += queue_.size();
      return queue_.clear();
    }
    writing_.assign(queue_.front().bytes());
    queue_.pop_front();
    can_write_ = false;
    stream_.async_write(asio::const_buffer(writing_.storage.data(), writing_.size),
                        [self = shared_from_this()](error_code error, std::size_t) {
                          if (error) return self->close(error.message());
                          self->can_write_ = true;
                          self->write_next();
                        });
  }

  Hub& hub_;
  const Path path_;
  std::shared_ptr<void> lease_;
  beast::websocket::stream<Stream, false> stream_;
  /// Larger than a datagram, so that an oversized message is seen as such.
  beast::flat_static_buffer<kMaxDatagramBytes + 8> message_;
  boost::circular_buffer<Datagram> queue_{kQueuedPerConnection};
  Datagram writing_{};
  TokenBucket messages_{WebSockets::kMessageBurst, WebSockets::kMessagesPerSecond};
  Time heard_at_ = hub_.now;
  Time sent_at_ = hub_.now;
  bool is_client_ = false;
  bool begun_ = false;
  bool can_write_ = false;
  std::optional<close_code> close_code_;  ///< Once it is closing.
  Time finished_at_{};
  bool closed_ = false;
};

}  // namespace

class WebSockets::Parts : public Hub {
 public:
  explicit Parts(std::function<void()> on_arrival) : on_arrival_(std::move(on_arrival)) {
    const auto [listening, ringing] = open_socket_pair();
    bell_.assign({AF_UNSPEC, 0}, listening);
    bell_push_.assign({AF_UNSPEC, 0}, ringing);
    bell_push_.non_blocking(true);
    thread_ = std::thread([this] { run(); });
    os::name_thread(thread_, "kirkwood-ws");
  }

  /// Wakes the thread. Posting to it would take a lock and allocate.
  void ring() {
    error_code ignored;
    if (!rung_.exchange(true)) bell_push_.send(asio::buffer("", 1), 0, ignored);
  }

  /// Makes a connection on the thread, and hands it to `start`.
  Path open(const Address& remote, std::function<void(Connection&)> start) {
    const Path path{.remote = remote, .web_socket = ++last_number_};
    asio::post(io, [this, path, begin = std::move(start)] {
      now = os::steady_now();
      const auto connection = std::make_shared<Connection>(*this, path);
      connections.emplace(path.web_socket, connection);
      ++totals.open;
      begin(*connection);
    });
    return path;
  }

  std::shared_ptr<Connection> find(std::uint64_t number) const {
    const auto found = connections.find(number);
    return found == connections.end() ? nullptr : found->second;
  }

  void take_outgoing() {
    const auto send = [this](const Outgoing& item) {
      if (const auto connection = find(item.web_socket)) connection->send(item.datagram.bytes());
    };
    // Whatever is put in from here on rings again, so one ringful is enough.
    for (std::size_t i = 0; i < kRingDatagrams && outgoing.pop(send);) ++i;
  }

  void stop() {
    if (!thread_.joinable()) return;
    if (totals.open > 0) {
      try {
        asio::post(io, [this] {
          take_outgoing();
          for_each([](Connection& connection) { connection.finish(close_code::going_away); });
        });
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): they close without a word
      }
      std::this_thread::sleep_for(kLastWordsTime);
    }
    io.stop();
    thread_.join();
  }

 private:
  /// `act` may close the connection.
  void for_each(void (*act)(Connection&)) {
    for (auto each = connections.begin(); each != connections.end();) {
      const std::shared_ptr<Connection> connection = (each++)->second;
      act(*connection);
    }
  }

  void run() {
    while (!io.stopped()) {
      try {
        if (!listening_) listen_for_bell();
        if (!sweeping_ && !connections.empty()) sweep_later();
        pass();
      } catch (const std::bad_alloc&) {
        // The connection at hand has lost a handler, so it falls idle and is swept away.
        std::this_thread::sleep_for(kPassInterval);
      }
    }
  }

  void pass() {
    if (connections.size() > kFewConnections) {
      std::this_thread::sleep_for(now + kPassInterval - os::steady_now());
    }
    io.run_one();
    now = os::steady_now();
    for (int events = 0; events < kMaxEventsPerPass && io.poll_one() > 0;) ++events;
    if (std::exchange(has_news, false)) on_arrival_();
  }

  void listen_for_bell() {
    bell_.async_read_some(asio::buffer(rings_), [this](error_code, std::size_t) {
      listening_ = false;
      rung_ = false;
      take_outgoing();
    });
    listening_ = true;
  }

  void sweep_later() {
    sweeper_.expires_after(1s);
    sweeper_.async_wait([this](error_code) {
      sweeping_ = false;
      now = os::steady_now();
      for_each([](Connection& connection) { connection.check_time(); });
    });
    sweeping_ = true;
  }

  std::function<void()> on_arrival_;
  std::atomic<std::uint64_t> last_number_{0};
  std::atomic<bool> rung_{false};
  asio::generic::stream_protocol::socket bell_{io};
  asio::generic::stream_protocol::socket bell_push_{io};
  std::array<char, 16> rings_{};
  asio::steady_timer sweeper_{io};
  bool listening_ = false;
  bool sweeping_ = false;
  asio::executor_work_guard<asio::io_context::executor_type> work_{io.get_executor()};
  std::thread thread_;
};

WebSockets::WebSockets(std::function<void()> on_arrival)
    : parts_(std::make_unique<Parts>(std::move(on_arrival))) {}

WebSockets::~WebSockets() {
  stop();
}

void WebSockets::accept(WebSocketUpgrade upgrade) {
  const Address remote = upgrade.remote;
  parts_->open(remote, [taken = std::move(upgrade)](Connection& connection) mutable {
    connection.accept(std::move(taken));
  });
}

Path WebSockets::connect(const Address& server, std::string host) {
  return parts_->open(
      server, [name = std::move(host)](Connection& connection) { connection.connect(name); });
}

void WebSockets::close(const Path& path) {
  asio::post(parts_->io, [&parts = *parts_, number = path.web_socket] {
    parts.take_outgoing();
    if (const auto connection = parts.find(number)) connection->finish(close_code::normal);
  });
}

void WebSockets::send(const Path& path, Bytes datagram) {
  const bool kept = parts_->outgoing.push([&](Outgoing& item) {
    item.web_socket = path.web_socket;
    item.datagram.assign(datagram);
  });
  if (!kept) ++parts_->totals.skipped_datagrams;
  parts_->ring();
}

void WebSockets::receive(sim::FunctionRef<void(const Arrival&)> use) {
  const auto hand_over = [&](const Incoming& item) {
    use({.from = {.remote = {item.ip, item.port}, .web_socket = item.web_socket},
         .bytes = item.datagram.bytes(),
         .closed = item.closed});
  };
  // Whatever is put in from here on is announced again, so one ringful is enough.
  for (std::size_t i = 0; i < kRingDatagrams && parts_->incoming.pop(hand_over);) ++i;
}

void WebSockets::stop() {
  parts_->stop();
}

const WebSockets::Totals& WebSockets::totals() const {
  return parts_->totals;
}

}  // namespace kirkwood::protocol

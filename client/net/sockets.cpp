#include "client/net/sockets.hpp"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <unordered_map>
#include "protocol/net/endpoints.hpp"
#include "protocol/net/web_sockets.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;
using boost::system::error_code;
using protocol::Time;

/// Keeps a flood from starving the caller's deadlines.
constexpr int kMaxEventsPerWait = 4096;

}  // namespace

struct SocketLoop::Parts {
  void await_signal() {
    signals.async_wait([this](error_code error, int /*signal*/) {
      if (error) return;
      ++stop_signals;
      await_signal();
    });
  }

  void await_readable() {
    watched.async_wait(asio::socket_base::wait_read, [this](error_code error) {
      if (error || !read_watched) return;
      read_watched();
      await_readable();
    });
  }

  /// Its thread starts with the first WebSocket.
  protocol::WebSockets& web() {
    if (!web_sockets)
      web_sockets.emplace([this] { asio::post(io, [this] { read_web_sockets(); }); });
    return *web_sockets;
  }

  void read_web_sockets() {
    web_sockets->receive([this](const protocol::WebSockets::Arrival& arrival) {
      const auto found = web_owners.find(arrival.from.web_socket);
      if (found == web_owners.end()) return;
      SessionSocket& owner = *found->second;
      if (!arrival.closed) return owner.take(arrival.bytes);
      owner.close();
      owner.note_error({arrival.bytes.begin(), arrival.bytes.end()});
    });
  }

  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{io.get_executor()};
  asio::signal_set signals{io};
  int stop_signals = 0;
  udp::socket watched{io};
  std::function<void()> read_watched;
  std::unordered_map<std::uint64_t, SessionSocket*> web_owners;
  std::optional<protocol::WebSockets> web_sockets;
};

SocketLoop::SocketLoop() : parts_(std::make_unique<Parts>()) {}
SocketLoop::~SocketLoop() {
  unwatch();
}

void SocketLoop::catch_stop_signals() {
  parts_->signals.add(SIGINT);
  parts_->signals.add(SIGTERM);
  parts_->await_signal();
}

int SocketLoop::stop_signals() const {
  return parts_->stop_signals;
}

void SocketLoop::wait(Time deadline) {
  if (deadline == protocol::kNever) {
    parts_->io.run_one();  // With any deadline at all, Asio wakes once a second.
  } else {
    parts_->io.run_one_until(std::chrono::steady_clock::time_point(deadline));
  }
  int events = 0;
  while (events < kMaxEventsPerWait && parts_->io.poll_one() > 0) ++events;
}

void SocketLoop::wake() {
  asio::post(parts_->io, [] {});
}

void SocketLoop::watch(const protocol::UdpSocket& socket, std::function<void()> read) {
  parts_->watched.assign(socket.is_ipv6() ? udp::v6() : udp::v4(), socket.descriptor());
  parts_->read_watched = std::move(read);
  parts_->await_readable();
}

void SocketLoop::unwatch() {
  if (parts_->watched.is_open()) parts_->watched.release();
  parts_->read_watched = nullptr;
}

class SessionSocket::Opened {
 public:
  Opened(asio::io_context& io, SessionSocket& owner) : socket(io), owner_(&owner) {}

  // Asio gives the memory of a finished operation to one that its handler starts.
  static void receive(std::shared_ptr<Opened> opened) {
    Opened& self = *opened;
    self.socket.async_receive(
        asio::buffer(self.buffer_),
        [kept = std::move(opened)](error_code error, std::size_t size_bytes) mutable {
          if (kept->owner_ == nullptr) return;
          kept->hand_over(error, size_bytes);
          receive(std::move(kept));
        });
  }

  /// A receive that has already finished still runs its handler, hence the null owner.
  void close() {
    owner_ = nullptr;
    error_code ignored;
    socket.close(ignored);
  }

  udp::socket socket;

 private:
  void hand_over(error_code error, std::size_t size_bytes) {
    if (error) return owner_->note_error(error.message());
    owner_->take({buffer_.data(), size_bytes});
  }

  SessionSocket* owner_;
  /// Larger than any valid datagram, so that an oversized one is seen as such.
  std::array<std::uint8_t, 2048> buffer_{};
};

SessionSocket::SessionSocket(SocketLoop& loop, ServerAddresses& server, Receiver receiver, Time now)
    : loop_(loop),
      server_(server),
      addresses_(server.known()),
      receiver_(std::move(receiver)),
      choice_(addresses_.size(), now) {
  open();
}

SessionSocket::~SessionSocket() {
  close();
}

void SessionSocket::close() {
  if (opened_) std::exchange(opened_, nullptr)->close();
  if (!web_socket_) return;
  loop_.parts_->web_owners.erase(web_socket_->web_socket);
  loop_.parts_->web().close(*std::exchange(web_socket_, std::nullopt));
}

void SessionSocket::take(protocol::Bytes datagram) {
  const Time now = os::steady_now();
  error_.clear();
  choice_.note_heard(now);
  receiver_(datagram, now);
}

void SessionSocket::open() {
  close();
  if (server_.web_host) {
    web_socket_ = loop_.parts_->web().connect(address(), *server_.web_host);
    loop_.parts_->web_owners[web_socket_->web_socket] = this;
    return;
  }
  opened_ = std::make_shared<Opened>(loop_.parts_->io, *this);
  error_code error;
  // Connected, so that the system discards strangers' datagrams and reports ICMP errors.
  opened_->socket.connect(protocol::endpoint_of<udp>(address()), error);
  if (!error) opened_->socket.non_blocking(true, error);
  if (!error) return Opened::receive(opened_);
  opened_.reset();
  note_error(error.message());
}

void SessionSocket::follow(protocol::SessionState state, bool answered, Time now) {
  if (state == protocol::SessionState::Reconnecting) server_.refresh(now);
  if (!choice_.move_on(state, answered, opened_ || web_socket_, now)) return;
  // Name servers shuffle their answers, which must not keep us from getting round them all.
  if (!std::ranges::is_permutation(addresses_, server_.known())) {
    addresses_ = server_.known();
    choice_ = AddressChoice(addresses_.size(), now);
  }
  open();
}

void SessionSocket::send(protocol::Bytes datagram) {
  if (web_socket_) loop_.parts_->web().send(*web_socket_, datagram);
  if (!opened_) return;
  error_code error;
  opened_->socket.send(asio::buffer(datagram.data(), datagram.size()), 0, error);
  if (error && error != asio::error::would_block) note_error(error.message());
}

std::size_t SessionSocket::header_bytes() const {
  constexpr std::size_t kUdpBytes = 8;
  constexpr std::size_t kTcpAndFrameBytes = 32 + 6;
  return (protocol::is_ipv4(address().ip) ? 20 : 40) +
         (server_.web_host ? kTcpAndFrameBytes : kUdpBytes);
}

void SessionSocket::note_error(std::string error) {
  error_ = std::move(error);
  error_address_ = address();
  choice_.note_error();
}

std::string SessionSocket::trouble() const {
  return error_.empty() ? "" : error_address_.text() + ": " + error_;
}

}  // namespace kirkwood::client

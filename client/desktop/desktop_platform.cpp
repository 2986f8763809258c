#include "client/desktop/desktop_platform.hpp"

#include <atomic>

#include "client/desktop/own_addresses.hpp"
#include "client/net/sockets.hpp"
#include "sim/os/threads.hpp"
#include "sim/os/timed_thread.hpp"

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::Time;

class ThreadDriver final : public Driver {
 public:
  explicit ThreadDriver(const char* name) : name_(name) {}

  Time now() const override { return os::steady_now(); }
  void start(Pollable& target) override {
    thread_.start(name_, [&target] { return target.poll(os::steady_now()); });
  }
  void wake() override { thread_.wake(); }
  void stop() override { thread_.stop(); }

 private:
  const char* name_;
  os::TimedThread thread_;
};

class UdpChannel final : public ServerChannel {
 public:
  UdpChannel(SocketLoop& loop, LookUp look_up, Receiver receiver)
      : loop_(loop),
        look_up_(std::move(look_up)),
        receiver_(std::move(receiver)),
        found_(look_up_in_background(look_up_)) {}

  sim::Result<bool> open(Time now) override {
    if (found_.wait_for(Time::zero()) != std::future_status::ready) return false;
    FoundAddresses addresses = found_.get();
    if (!addresses) return addresses.error();
    server_.emplace(std::move(*addresses), look_up_);
    socket_.emplace(loop_, *server_, receiver_, now);
    return true;
  }

  void follow(protocol::SessionState state, bool answered, Time now) override {
    socket_->follow(state, answered, now);
  }
  void send(Bytes datagram) override { socket_->send(datagram); }
  std::string trouble() const override { return socket_->trouble(); }

 private:
  SocketLoop& loop_;
  LookUp look_up_;
  Receiver receiver_;
  std::future<FoundAddresses> found_;
  std::optional<ServerAddresses> server_;
  std::optional<SessionSocket> socket_;
};

class UdpPort final : public GuestPort {
 public:
  UdpPort(SocketLoop& loop, std::unique_ptr<protocol::UdpSocket> socket)
      : loop_(loop), socket_(std::move(socket)) {}
  ~UdpPort() override { loop_.unwatch(); }

  void receive_with(Receiver receiver) override {
    loop_.unwatch();
    if (!receiver) return;
    loop_.watch(*socket_, [this, receiver = std::move(receiver)] {
      const Time now = os::steady_now();
      socket_->receive(
          [&](Bytes datagram, const protocol::Path& from) { receiver(datagram, from, now); });
    });
  }

  void send(const protocol::Path& path, Bytes datagram) override { socket_->send(path, datagram); }
  void broadcast(std::uint16_t port, Bytes datagram) override {
    socket_->allow_broadcasts();
    for (const protocol::Ip& ip : protocol::broadcast_ips()) socket_->send({{ip, port}}, datagram);
  }
  std::uint16_t port() const override { return socket_->local_address().port; }
  std::vector<std::string> addresses() const override {
    return reachable_addresses(socket_->local_address());
  }

 private:
  SocketLoop& loop_;
  std::unique_ptr<protocol::UdpSocket> socket_;
};

/// The updating thread of a game.
class SocketDriver final : public NetworkDriver {
 public:
  explicit SocketDriver(DesktopPlatform::Resolver resolver) : resolver_(std::move(resolver)) {}

  Time now() const override { return os::steady_now(); }

  void start(Pollable& target) override {
    thread_ = std::thread([this, &target] {
      while (!stopping_) loop_.wait(target.poll(os::steady_now()));
    });
    os::name_thread(thread_, "kirkwood-update");
  }

  void wake() override { loop_.wake(); }

  void stop() override {
    stopping_ = true;
    loop_.wake();
    if (thread_.joinable()) thread_.join();
  }

  std::unique_ptr<ServerChannel> connect(const HostPort& server,
                                         ServerChannel::Receiver receiver) override {
    return std::make_unique<UdpChannel>(
        loop_, [resolver = resolver_, server] { return resolver(server); }, std::move(receiver));
  }

  sim::Result<std::unique_ptr<GuestPort>> listen(const Hosting& hosting) override {
    auto socket = protocol::UdpSocket::open(hosting.bind, hosting.port);
    if (!socket) return socket.error();
    return {std::make_unique<UdpPort>(loop_, std::move(*socket))};
  }

 private:
  DesktopPlatform::Resolver resolver_;
  SocketLoop loop_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace

DesktopPlatform::DesktopPlatform()
    : resolver_([](const HostPort& server) {
        return protocol::look_up_host(server.host, server.port);
      }) {}

std::unique_ptr<Driver> DesktopPlatform::make_driver(const char* name) {
  return std::make_unique<ThreadDriver>(name);
}

std::unique_ptr<NetworkDriver> DesktopPlatform::make_network_driver() {
  return std::make_unique<SocketDriver>(resolver_);
}

}  // namespace kirkwood::client

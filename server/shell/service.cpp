#include "server/shell/service.hpp"

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <deque>

#include "server/host/host.hpp"
#include "server/log.hpp"
#include "server/shell/timed_thread.hpp"
#include "server/shell/udp_socket.hpp"

namespace kirkwood::server {

class Service::Parts {
 public:
  Parts(ServiceSettings settings, std::unique_ptr<UdpSocket> game_socket)
      : socket(std::move(game_socket)),
        archive_([this] { disk_thread_.wake(); }),
        tick_threads_(settings.threads),
        readable_(io_, socket->descriptor()) {
    Facilities facilities{*socket, {}, archive_, counters};
    for (TimedThread& thread : tick_threads_) {
      facilities.workers.push_back(
          &workers_.emplace_back(settings.host.max_rooms, counters, [&thread] { thread.wake(); }));
    }
    host_ = std::make_unique<Host>(std::move(settings.host), std::move(facilities));
    if (settings.stop_on_signals) {
      signals_.add(SIGTERM);
      signals_.add(SIGINT);
    }
  }

  ~Parts() { readable_.release(); }  // The socket closes itself.

  void run() {
    disk_thread_.start("kirkwood-disk", [this] { return archive_.run_due(steady_now()); });
    for (std::size_t i = 0; i < workers_.size(); ++i) {
      tick_threads_[i].start(
          "kirkwood-tick", [this, i] { return workers_[i].run_due([] { return steady_now(); }); });
    }
    signals_.async_wait([this](asio::error_code /*error*/, int /*signal*/) { shut_down(); });
    read_datagrams();
    io_.run();
    for (TimedThread& thread : tick_threads_) thread.stop();
    disk_thread_.stop();
  }

  void stop() {
    asio::post(io_, [this] { shut_down(); });
  }

  Counters counters;
  std::unique_ptr<UdpSocket> socket;

 private:
  // Asio keeps the memory of the last handlers that ran on a thread for the next ones. Each of the
  // two chains below starts its next wait from its handler, so neither allocates.

  void read_datagrams() {
    const protocol::Time now = steady_now();
    socket->receive([&](protocol::Bytes datagram, const protocol::Path& from) {
      host_->receive(datagram, from, now);
    });
    if (!housekeeping_ && !host_->idle()) keep_house();
    // One batch at a time, so that a flood cannot keep timers and signals waiting.
    readable_.async_wait(asio::posix::descriptor_base::wait_read, [this](asio::error_code error) {
      if (!error) read_datagrams();
    });
  }

  void keep_house() {
    const protocol::Time due = host_->run_due(steady_now());
    housekeeping_ = due != protocol::kNever;
    if (stopping_ && host_->rooms() == 0) return io_.stop();
    if (!housekeeping_) return;
    timer_.expires_at(std::chrono::steady_clock::time_point(due));
    timer_.async_wait([this](asio::error_code error) {
      if (!error) keep_house();
    });
  }

  void shut_down() {
    log(LogLevel::Info, "shutting down");
    stopping_ = true;
    host_->shut_down();
    keep_house();
  }

  Archive archive_;
  std::deque<Worker> workers_;
  std::unique_ptr<Host> host_;
  TimedThread disk_thread_;
  std::deque<TimedThread> tick_threads_;

  asio::io_context io_{1};
  asio::posix::stream_descriptor readable_;
  asio::steady_timer timer_{io_};
  asio::signal_set signals_{io_};
  bool housekeeping_ = false;
  bool stopping_ = false;
};

sim::Result<std::unique_ptr<Service>> Service::open(ServiceSettings settings) {
  sim::Result<std::unique_ptr<UdpSocket>> socket = UdpSocket::open(settings.bind, settings.port);
  if (!socket) return socket.error();
  if (const auto& folder = settings.host.record_folder) {
    if (std::optional<sim::Error> error = replays::prepare_record_folder(*folder)) return *error;
  }
  return std::unique_ptr<Service>(
      new Service(std::make_unique<Parts>(std::move(settings), std::move(*socket))));
}

Service::Service(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Service::~Service() = default;

void Service::run() {
  parts_->run();
}

void Service::stop() {
  parts_->stop();
}

protocol::Address Service::address() const {
  return parts_->socket->local_address();
}

const Counters& Service::counters() const {
  return parts_->counters;
}

}  // namespace kirkwood::server

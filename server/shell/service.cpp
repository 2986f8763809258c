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
#include "server/storage/replay_files.hpp"

namespace kirkwood::server {

namespace {

constexpr protocol::Time kPatience = std::chrono::seconds(2);
/// The least time from emptying the socket to reading it again.
constexpr protocol::Time kReadingInterval = std::chrono::milliseconds(1);
constexpr std::uint64_t kOverdueRounds = 10;
constexpr protocol::Time kPruneInterval = std::chrono::seconds(10);

}  // namespace

class Service::Parts {
 public:
  Parts(ServiceSettings settings, std::unique_ptr<UdpSocket> game_socket)
      : socket(std::move(game_socket)),
        on_stopping_(settings.on_stopping),
        record_folder_(settings.host.record_folder.value_or("")),
        record_max_bytes_(settings.host.record_folder ? settings.host.record_max_bytes : 0),
        spared_replays_(settings.spared_replays),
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
    disk_thread_.start("kirkwood-disk", [this] { return use_disk(); });
    for (std::size_t i = 0; i < workers_.size(); ++i) {
      tick_threads_[i].start(
          "kirkwood-tick", [this, i] { return workers_[i].run_due([] { return steady_now(); }); });
    }
    signals_.async_wait([this](asio::error_code /*error*/, int /*signal*/) { shut_down(); });
    read_datagrams();
    io_.run();
    stopped_ = true;
    for (TimedThread& thread : tick_threads_) thread.stop();
    disk_thread_.stop();
  }

  void stop() {
    asio::post(io_, [this] { shut_down(); });
  }

  std::optional<Status> status(protocol::Time deadline) {
    if (stopped_) return Status{.accepting = false};
    const auto answer = std::make_shared<std::promise<Status>>();
    std::future<Status> future = answer->get_future();
    asio::post(io_, [this, answer] { answer->set_value(host_->status()); });
    // In slices, since the socket's thread may finish without having seen the question.
    while (!stopped_ && steady_now() < deadline) {
      if (future.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready)
        return future.get();
    }
    return stopped_ ? status(deadline) : std::nullopt;
  }

  bool healthy(protocol::Time deadline) {
    const std::optional<Status> answer = status(deadline);
    if (!answer || !answer->accepting) return answer.has_value();
    return std::ranges::all_of(tick_threads_,
                               [&](TimedThread& thread) { return thread.responds_by(deadline); });
  }

  void flush_after_crash() { archive_.flush_after_crash(); }

  Counters counters;
  std::unique_ptr<UdpSocket> socket;

 private:
  // Asio keeps the memory of the last handlers that ran on a thread for the next ones. Each of the
  // two chains below starts its next wait from its handler, so neither allocates.

  void read_datagrams() {
    // Waking for each of a thousand clients' datagrams would cost more than reading them.
    std::this_thread::sleep_for(next_reading_ - steady_now());
    const protocol::Time now = steady_now();
    const bool more = socket->receive([&](protocol::Bytes datagram, const protocol::Path& from) {
      host_->receive(datagram, from, now);
    });
    if (!more) next_reading_ = now + kReadingInterval;
    if (!housekeeping_ && !host_->idle()) keep_house();
    // One batch at a time, so that a flood cannot keep timers and signals waiting.
    readable_.async_wait(asio::posix::descriptor_base::wait_read, [this](asio::error_code error) {
      if (!error) read_datagrams();
    });
  }

  protocol::Time use_disk() {
    const protocol::Time now = steady_now();
    const protocol::Time due = archive_.run_due(now);
    if (record_max_bytes_ > 0 && (due == protocol::kNever || now >= next_pruning_)) {
      prune_replays(record_folder_, record_max_bytes_, spared_replays_);
      next_pruning_ = now + kPruneInterval;
    }
    return due;
  }

  /// A thread that waits on the disk cannot say so itself.
  void watch_disk() {
    // It is overdue after a suspension too, but only for a moment.
    overdue_rounds_ = disk_thread_.overdue_for(steady_now()) > kPatience ? overdue_rounds_ + 1 : 0;
    const bool stalled = overdue_rounds_ > kOverdueRounds;
    if (std::exchange(disk_stalled_, stalled) == stalled) return;
    if (!stalled) return log(LogLevel::Info, "the disk responds again");
    ++counters.recording_errors;
    log(LogLevel::Error, "the disk has stalled; play goes on, and recordings wait for up to 10 s");
  }

  void keep_house() {
    watch_disk();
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
    if (std::exchange(stopping_, true)) return;
    log(LogLevel::Info, "shutting down");
    if (on_stopping_) on_stopping_();
    host_->shut_down();
    keep_house();
  }

  std::function<void()> on_stopping_;
  const std::filesystem::path record_folder_;
  const std::uint64_t record_max_bytes_;
  const std::vector<std::filesystem::path> spared_replays_;
  protocol::Time next_pruning_{};
  protocol::Time next_reading_{};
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
  std::uint64_t overdue_rounds_ = 0;
  bool disk_stalled_ = false;
  bool stopping_ = false;
  std::atomic<bool> stopped_{false};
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

bool Service::healthy() {
  return parts_->healthy(steady_now() + kPatience);
}

std::optional<Status> Service::status() {
  return parts_->status(steady_now() + kPatience);
}

void Service::flush_after_crash() {
  parts_->flush_after_crash();
}

protocol::Address Service::address() const {
  return parts_->socket->local_address();
}

const Counters& Service::counters() const {
  return parts_->counters;
}

}  // namespace kirkwood::server

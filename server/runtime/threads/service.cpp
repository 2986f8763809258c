#include "server/runtime/threads/service.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <future>

#include "protocol/net/sockets.hpp"
#include "server/log.hpp"
#include "server/runtime/server.hpp"
#include "server/runtime/threads/folder_keeper.hpp"
#include "server/runtime/threads/job_thread.hpp"
#include "server/runtime/threads/retrying.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/memory.hpp"
#include "sim/os/signals.hpp"

namespace kirkwood::server {

namespace {

namespace asio = boost::asio;
using boost::system::error_code;
constexpr protocol::Time kPatience = std::chrono::seconds(2);
/// For a thread that has been found stuck, and may just have come back.
constexpr protocol::Time kLeastPatience = std::chrono::milliseconds(250);
/// Longer than a start waits for a database that has stalled.
constexpr protocol::Time kStartPatience = std::chrono::seconds(12);
/// The least time from emptying the socket to reading it again.
constexpr protocol::Time kReadingInterval = std::chrono::milliseconds(1);
constexpr std::uint64_t kOverdueRounds = 10;
/// For the threads that lay out levels, which may take many seconds on a busy machine.
constexpr protocol::Time kLongPatience = std::chrono::minutes(1);

std::size_t size_of(std::span<const protocol::AddressedDatagram> datagrams) {
  std::size_t bytes = 0;
  for (const protocol::AddressedDatagram& each : datagrams) bytes += each.datagram.size();
  return bytes;
}

}  // namespace

class Service::Parts final : public protocol::Transport {
 public:
  Parts(ServiceSettings settings, std::unique_ptr<protocol::UdpSocket> game_socket)
      : socket(std::move(game_socket)),
        on_stopping_(settings.on_stopping),
        archive_([this] { disk_thread_.wake(); }),
        scheduler_(settings.threads, settings.server.most_matches_alive(), counters,
                   [this](std::size_t worker) { tick_threads_[worker].wake(); }),
        folder_keeper_(settings.server, settings.resume_folder, counters),
        tick_threads_(scheduler_.size()) {
    server_ = std::make_unique<Server>(
        std::move(settings.server),
        Facilities{
            .transport = *this,
            .scheduler = scheduler_,
            .archive = archive_,
            .counters = counters,
            .builder = [this](auto job) { match_thread_.post(std::move(job)); },
            .loader = [this](auto job) { folder_keeper_.post(std::move(job)); },
            .free_memory = [limit = os::control_group_limit()] { return os::free_memory(limit); },
            .ban_on = std::move(settings.ban_on),
            .store = std::move(settings.store),
            .recording = std::move(settings.recording)});
    if (folder_keeper_.searches()) server_->await_saved_matches();
    if (settings.stop_on_signals) {
      for (const int number : os::stop_signals()) signals_.add(number);
    }
    disk_thread_.start("kirkwood-disk", retrying([this] { return use_disk(); }));
    for (std::size_t i = 0; i < scheduler_.size(); ++i) {
      const char* name = i < scheduler_.homes()    ? "kirkwood-tick"
                         : i == scheduler_.homes() ? "kirkwood-layout"
                                                   : "kirkwood-slow";
      tick_threads_[i].start(name, retrying([this, i] {
                               return scheduler_.run_due(i, [] { return os::steady_now(); });
                             }));
    }
    readable_.assign(socket->is_ipv6() ? asio::ip::udp::v6() : asio::ip::udp::v4(),
                     socket->descriptor());
  }

  ~Parts() override { readable_.release(); }  // The socket closes itself.

  void send(const protocol::Path& path, protocol::Bytes datagram) override {
    (path.web_socket != 0 ? counters.web_socket : counters.udp).sent_bytes += datagram.size();
    if (path.web_socket != 0) return web_sockets_.send(path, datagram);
    socket->send(path, datagram);
  }

  void send_all(std::span<const protocol::AddressedDatagram> datagrams) override {
    const auto by_udp = [](const protocol::AddressedDatagram& each) {
      return each.path->web_socket == 0;
    };
    while (!datagrams.empty()) {
      const std::span run(datagrams.begin(), std::ranges::find_if_not(datagrams, by_udp));
      counters.udp.sent_bytes += size_of(run);
      socket->send_all(run);
      if (run.empty()) send(*datagrams[0].path, datagrams[0].datagram);
      datagrams = datagrams.subspan(std::max<std::size_t>(run.size(), 1));
    }
  }

  protocol::WebSockets& web_sockets() { return web_sockets_; }

  void set_replay_site(std::string site) {
    asio::post(io_, [this, text = std::move(site)]() mutable {
      server_->set_replay_site(std::move(text));
    });
  }

  void run() {
    folder_keeper_.start();
    disk_thread_.wake();
    signals_.async_wait([this](error_code /*error*/, int /*signal*/) { shut_down(); });
    serve();
    stopped_ = true;
    folder_keeper_.stop();
    for (os::TimedThread& thread : tick_threads_) thread.stop();
    disk_thread_.stop();
    archive_.flush();
    web_sockets_.stop();
  }

  void stop() {
    asio::post(io_, [this] { shut_down(); });
  }

  /// One question is asked at a time, so a stuck thread keeps only the first caller waiting long.
  std::optional<Status> status() {
    if (stopped_) return Status{.accepting = false};
    std::unique_lock lock(question_mutex_);
    if (question_ == nullptr || question_->is_answered_within({})) ask_for_status();
    const std::shared_ptr<Question> question = question_;
    lock.unlock();
    const protocol::Time deadline =
        std::max(question->asked + kPatience, os::steady_now() + kLeastPatience);
    // In slices, since the socket's thread may finish without having seen the question.
    while (!stopped_ && os::steady_now() < deadline) {
      if (question->is_answered_within(std::chrono::milliseconds(50)))
        return question->answer.get();
    }
    return stopped_ ? status() : std::nullopt;
  }

  bool with_server(const std::function<void(Server&, protocol::Time)>& act) {
    struct Errand {
      /// By the thread that runs it, or by the one that gives up.
      std::atomic<bool> claimed{false};
      std::promise<bool> done;
    };
    const auto errand = std::make_shared<Errand>();
    std::future<bool> done = errand->done.get_future();
    asio::post(io_, [this, errand, &act] {
      if (errand->claimed.exchange(true)) return;
      bool succeeded = true;
      try {
        act(*server_, os::steady_now());
      } catch (const std::bad_alloc&) {
        ++counters.memory_shortages;
        succeeded = false;
      }
      errand->done.set_value(succeeded);
      if (!housekeeping_) keep_house();
    });
    const bool gives_up =
        done.wait_for(kPatience) != std::future_status::ready && !errand->claimed.exchange(true);
    return !gives_up && done.get();
  }

  void on_reload_signal(std::function<void()> reload) {
    reload_ = std::move(reload);
    if (const std::optional<int> number = os::reload_signal()) reload_signals_.add(*number);
    await_reload_signal();
  }

  bool healthy(protocol::Time deadline) {
    const std::optional<Status> answer = status();
    if (!answer || (!answer->accepting && !answer->draining)) return answer.has_value();
    for (std::size_t i = 0; i < scheduler_.size(); ++i) {
      const bool responds = i < scheduler_.homes()
                                ? tick_threads_[i].responds_by(deadline)
                                : tick_threads_[i].overdue_for(os::steady_now()) < kLongPatience;
      if (!responds) return false;
    }
    return true;
  }

  void rescue(const Match* match) {
    const std::string* name = match != nullptr ? &match->name() : nullptr;
    // Before, in case the recording thread is the one that crashed; and after, since flushing may
    // start the match's newest file.
    folder_keeper_.resumer().note_crash(name);
    archive_.flush();
    folder_keeper_.resumer().note_crash(name);
  }

  Counters counters;
  std::unique_ptr<protocol::UdpSocket> socket;

 private:
  struct Question {
    bool is_answered_within(protocol::Time time) const {
      return answer.wait_for(time) == std::future_status::ready;
    }

    protocol::Time asked = os::steady_now();
    std::promise<std::optional<Status>> promise;
    std::shared_future<std::optional<Status>> answer = promise.get_future();
  };

  void await_reload_signal() {
    reload_signals_.async_wait([this](error_code error, int /*signal*/) {
      if (error) return;
      await_reload_signal();
      reload_();
    });
  }

  void ask_for_status() {
    const auto question = std::make_shared<Question>();
    asio::post(io_, [this, question] {
      try {
        question->promise.set_value(server_->status());
      } catch (const std::bad_alloc&) {
        question->promise.set_value(std::nullopt);
      }
    });
    question_ = question;
  }

  /// Until the service has stopped. Asio itself may run out of memory as it starts a wait, which
  /// ends that chain of waits; then it is started again.
  void serve() {
    while (true) {
      try {
        if (!reading_) read_datagrams();
        if (!housekeeping_) keep_house();
        io_.run();
        return;
      } catch (const std::bad_alloc&) {
        ++counters.memory_shortages;
        std::this_thread::sleep_for(kReadingInterval);
      }
    }
  }

  // Asio keeps the memory of the last handlers that ran on a thread for the next ones. Each of the
  // two chains below starts its next wait from its handler, so neither allocates.

  void read_datagrams() {
    reading_ = false;
    // Waking for each of a thousand clients' datagrams would cost more than reading them.
    std::this_thread::sleep_for(next_reading_ - os::steady_now());
    const protocol::Time now = os::steady_now();
    const bool more = socket->receive_all([&](std::span<const protocol::AddressedDatagram> batch) {
      counters.udp.received_bytes += size_of(batch);
      server_->receive_all(batch, now);
    });
    if (!more) next_reading_ = now + kReadingInterval;
    if (!housekeeping_ && !server_->idle()) keep_house();
    // One batch at a time, so that a flood cannot keep timers and signals waiting.
    readable_.async_wait(asio::socket_base::wait_read, [this](error_code error) {
      if (!error) read_datagrams();
    });
    reading_ = true;
  }

  /// On the WebSockets' thread. At most one reading waits at a time.
  void announce_web_datagrams() {
    if (web_reading_due_.exchange(true)) return;
    try {
      asio::post(io_, [this] { read_web_datagrams(); });
    } catch (const std::bad_alloc&) {
      web_reading_due_ = false;
    }
  }

  void read_web_datagrams() {
    web_reading_due_ = false;
    const protocol::Time now = os::steady_now();
    web_sockets_.receive([&](const protocol::WebSockets::Arrival& arrival) {
      counters.web_socket.received_bytes += arrival.bytes.size();
      server_->receive(arrival.bytes, arrival.from, now);
    });
    if (!housekeeping_ && !server_->idle()) keep_house();
  }

  protocol::Time use_disk() {
    const protocol::Time now = os::steady_now();
    const protocol::Time due = archive_.run_due(now);
    folder_keeper_.prune_if_due(now, due == protocol::kNever);
    return due;
  }

  /// A thread that waits on the disk cannot say so itself.
  void watch_disk() {
    // It is overdue after a suspension too, but only for a moment.
    overdue_rounds_ =
        disk_thread_.overdue_for(os::steady_now()) > kPatience ? overdue_rounds_ + 1 : 0;
    const bool stalled = overdue_rounds_ > kOverdueRounds;
    if (std::exchange(disk_stalled_, stalled) == stalled) return;
    if (!stalled) return log(LogLevel::Info, "the disk responds again");
    ++counters.recording_errors;
    log(LogLevel::Error, "the disk has stalled; play goes on, and recordings wait for up to 10 s");
  }

  void keep_house() {
    housekeeping_ = false;
    watch_disk();
    if (auto matches = folder_keeper_.take_found_matches()) server_->resume(std::move(*matches));
    const protocol::Time now = os::steady_now();
    const protocol::Time due = server_->run_due(now);
    if (server_->is_shutting_down()) begin_stopping();
    if (stopping_ && server_->matches() == 0) return io_.stop();
    if (due == protocol::kNever) return;
    timer_.expires_at(std::chrono::steady_clock::time_point(due));
    timer_.async_wait([this](error_code error) {
      if (!error) keep_house();
    });
    housekeeping_ = true;
  }

  void shut_down() {
    if (stopping_) return;
    begin_stopping();
    keep_house();
  }

  void begin_stopping() {
    if (std::exchange(stopping_, true)) return;
    log(LogLevel::Info, [] { return LogLine{"stopping", "shutting down"}; });
    if (on_stopping_) on_stopping_();
    server_->shut_down();
  }

  std::function<void()> on_stopping_;
  Archive archive_;
  Scheduler scheduler_;
  std::unique_ptr<Server> server_;

  asio::io_context io_{1};
  asio::ip::udp::socket readable_{io_};
  asio::steady_timer timer_{io_};
  asio::signal_set signals_{io_};
  asio::signal_set reload_signals_{io_};
  std::function<void()> reload_;
  protocol::Time next_reading_{};
  bool reading_ = false;
  bool housekeeping_ = false;
  std::uint64_t overdue_rounds_ = 0;
  bool disk_stalled_ = false;
  bool stopping_ = false;
  std::atomic<bool> stopped_{false};
  std::mutex question_mutex_;
  std::shared_ptr<Question> question_;

  std::atomic<bool> web_reading_due_{false};

  // Last, so that they end before all that they use.
  protocol::WebSockets web_sockets_{[this] { announce_web_datagrams(); }};
  JobThread match_thread_{"kirkwood-rooms"};
  FolderKeeper folder_keeper_;
  os::TimedThread disk_thread_;
  std::deque<os::TimedThread> tick_threads_;
};

sim::Result<std::unique_ptr<Service>> Service::open(ServiceSettings settings) {
  sim::Result<std::unique_ptr<protocol::UdpSocket>> socket =
      protocol::UdpSocket::open(settings.bind, settings.port);
  if (!socket) return socket.error();
  if (const auto warning = (*socket)->buffer_warning()) log(LogLevel::Warn, *warning);
  if (const auto& folder = settings.server.record_folder) {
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

void Service::set_replay_site(std::string site) {
  parts_->set_replay_site(std::move(site));
}

void Service::on_reload_signal(std::function<void()> reload) {
  parts_->on_reload_signal(std::move(reload));
}

bool Service::with_server(const std::function<void(Server&, protocol::Time)>& act) {
  return parts_->with_server(act);
}

bool Service::with_started_server(const std::function<void(Server&, protocol::Time)>& act) {
  const protocol::Time deadline = os::steady_now() + kStartPatience;
  bool has_started = false;
  const auto act_if_started = [&](Server& server, protocol::Time now) {
    has_started = server.has_started();
    if (has_started) act(server, now);
  };
  while (with_server(act_if_started)) {
    if (has_started || os::steady_now() >= deadline) return has_started;
    std::this_thread::sleep_for(Server::kHousekeeping);
  }
  return false;
}

void Service::stop() {
  parts_->stop();
}

bool Service::healthy() {
  return parts_->healthy(os::steady_now() + kPatience);
}

std::optional<Status> Service::status() {
  return parts_->status();
}

void Service::rescue(const Match* match) {
  parts_->rescue(match);
}

protocol::Address Service::address() const {
  return parts_->socket->local_address();
}

const protocol::UdpSocket& Service::socket() const {
  return *parts_->socket;
}

protocol::WebSockets& Service::web_sockets() {
  return parts_->web_sockets();
}

const Counters& Service::counters() const {
  return parts_->counters;
}

}  // namespace kirkwood::server

#pragma once

// The part of the Agones sidecar's REST API that the server uses, with the real one's habits:
// - A request for a state is only queued. A later one replaces it, and a restart loses it.
// - /ready leads to RequestReady from any state, even Allocated, and from there to Ready.
// - Nothing leads out of Shutdown or Unhealthy, which is where a server goes if its pings stop.
// The cluster takes one step after each read of the state, so no test depends on the machine's
// speed.

#include <httplib.h>

#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {

class MockSidecar {
 public:
  static constexpr std::chrono::seconds kHealthDeadline{4};

  explicit MockSidecar(const std::string& state = "Scheduled") : states_{state} {
    for (const auto& [path, next] : {std::pair("/ready", "RequestReady"),
                                     {"/allocate", "Allocated"},
                                     {"/shutdown", "Shutdown"},
                                     {"/health", ""}}) {
      http_.Post(path, [this, next = std::string(next)](const httplib::Request& request,
                                                        httplib::Response& response) {
        if (next == "Shutdown" && at_shutdown) at_shutdown();
        answer_post(request, next, response);
      });
    }
    http_.Get("/gameserver", [this](const httplib::Request& request, httplib::Response& response) {
      answer_read(request, response);
    });
    port_ = http_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { http_.listen_after_bind(); });
    eventually([&] { return http_.is_running(); });
  }
  ~MockSidecar() {
    http_.stop();
    thread_.join();
  }

  Words environment() const { return {"AGONES_SDK_HTTP_PORT=" + std::to_string(port_)}; }

  /// A change from outside the Pod, such as an allocation.
  void set_state(const std::string& state) {
    const std::lock_guard lock(mutex_);
    enter(state);
  }
  /// Gives this reply to every request for `path` and does nothing else; or with none, works again.
  void break_path(const std::string& path, std::optional<server::HttpReply> reply) {
    const std::lock_guard lock(mutex_);
    broken_[path] = std::move(reply);
  }
  /// Restarts just after it has answered the next request for `path`.
  void restart_after(const std::string& path) {
    const std::lock_guard lock(mutex_);
    restart_after_ = path;
  }

  /// All that it has been in, in order.
  Words states() {
    const std::lock_guard lock(mutex_);
    check_health();
    return states_;
  }
  bool reaches(const std::string& state) {
    return eventually([&] { return states().back() == state; });
  }
  int requests(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return requests_[path];
  }
  /// Waits until the server has made this many more whole reports, each of which starts with a
  /// ping.
  bool hears_reports(int count) {
    const int goal = requests("/health") + count + 1;
    return eventually([&] { return requests("/health") >= goal; });
  }

  std::function<void()> at_shutdown;

 private:
  using Clock = std::chrono::steady_clock;

  void enter(const std::string& state) {
    const std::string& now = states_.back();
    if (now != "Shutdown" && now != "Unhealthy" && now != state) states_.push_back(state);
  }

  void check_health() {
    if (pinged_ && Clock::now() - *pinged_ > kHealthDeadline) enter("Unhealthy");
  }

  /// Counts the request, and answers it if its path is broken.
  bool fails(const httplib::Request& request, httplib::Response& response) {
    ++requests_[request.path];
    const std::optional<server::HttpReply>& reply = broken_[request.path];
    if (!reply) return false;
    response.status = reply->status;
    response.set_content(reply->body, "application/json");
    return true;
  }

  /// `next` is empty for a health ping.
  void answer_post(const httplib::Request& request, const std::string& next,
                   httplib::Response& response) {
    const std::lock_guard lock(mutex_);
    if (fails(request, response)) return;
    response.status = request.body == "{}" ? 200 : 400;
    if (response.status != 200) return;
    response.set_content("{}", "application/json");
    check_health();
    if (next.empty()) pinged_ = Clock::now();
    if (!next.empty()) queued_ = next;
    if (request.path != restart_after_) return;
    restart_after_.clear();
    queued_.clear();
  }

  void answer_read(const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(mutex_);
    if (fails(request, response)) return;
    response.set_content(R"({"status":{"state":")" + states_.back() + R"("}})", "application/json");
    if (!queued_.empty()) {
      enter(std::exchange(queued_, ""));
    } else if (states_.back() == "RequestReady") {
      enter("Ready");
    }
  }

  httplib::Server http_;
  int port_ = 0;
  std::thread thread_;
  std::mutex mutex_;
  Words states_;
  std::string queued_;
  std::string restart_after_;
  std::map<std::string, std::optional<server::HttpReply>> broken_;
  std::map<std::string, int> requests_;
  std::optional<Clock::time_point> pinged_;
};

}  // namespace kirkwood::tests

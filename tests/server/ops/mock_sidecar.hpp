#pragma once

// The part of the Agones sidecar's REST API that the server uses, with the real one's habits:
// - A request for a state is only queued. A later one replaces it, and a restart loses it.
// - /ready leads to RequestReady from any state, even Allocated, and from there to Ready.
// - Nothing leads out of Shutdown or Unhealthy, which is where a server goes if its pings stop.
// The cluster takes one step after each read of the state, so no test depends on the machine's
// speed.

#include <map>
#include <mutex>
#include <utility>

#include "server/http/http_server.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {

class MockSidecar {
 public:
  static constexpr std::chrono::seconds kHealthDeadline{4};

  explicit MockSidecar(const std::string& state = "Scheduled") : states_{state} {
    http_ = std::move(*server::HttpServer::open(
        {.address = {protocol::ipv4({127, 0, 0, 1}), 0}},
        [this](const server::HttpRequest& request) { return answer(request); }));
  }

  Words environment() const {
    return {"AGONES_SDK_HTTP_PORT=" + std::to_string(http_->address().port)};
  }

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

  server::HttpReply answer(const server::HttpRequest& request) {
    static const std::map<std::string, std::string> next_states = {{"/ready", "RequestReady"},
                                                                   {"/allocate", "Allocated"},
                                                                   {"/shutdown", "Shutdown"},
                                                                   {"/health", ""}};
    const std::string& path = request.url.path;
    if (path == "/shutdown" && at_shutdown) at_shutdown();
    const std::lock_guard lock(mutex_);
    ++requests_[path];
    if (broken_[path]) return *broken_[path];
    if (request.method == "GET" && path == "/gameserver") return answer_read();
    if (request.method != "POST" || !next_states.contains(path)) return {404};
    return answer_post(request, next_states.at(path));
  }

  /// `next` is empty for a health ping.
  server::HttpReply answer_post(const server::HttpRequest& request, const std::string& next) {
    if (request.body != "{}") return {400};
    check_health();
    if (next.empty()) pinged_ = Clock::now();
    if (!next.empty()) queued_ = next;
    if (request.url.path == restart_after_) {
      restart_after_.clear();
      queued_.clear();
    }
    return {200, "{}", "application/json"};
  }

  server::HttpReply answer_read() {
    const std::string body = R"({"status":{"state":")" + states_.back() + R"("}})";
    if (!queued_.empty()) {
      enter(std::exchange(queued_, ""));
    } else if (states_.back() == "RequestReady") {
      enter("Ready");
    }
    return {200, body, "application/json"};
  }

  std::mutex mutex_;
  Words states_;
  std::string queued_;
  std::string restart_after_;
  std::map<std::string, std::optional<server::HttpReply>> broken_;
  std::map<std::string, int> requests_;
  std::optional<Clock::time_point> pinged_;
  std::unique_ptr<server::HttpServer> http_;  ///< Last, so that its thread ends first.
};

}  // namespace kirkwood::tests

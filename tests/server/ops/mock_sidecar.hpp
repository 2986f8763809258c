#pragma once

// The part of the Agones sidecar's REST API that the server uses, with the real one's habits:
// - A request for a state is only queued. A later one replaces it, and a restart loses it.
// - /ready leads to RequestReady from any state, even Allocated, and from there to Ready.
// - Nothing leads out of Shutdown or Unhealthy, which is where a server goes if its pings stop.
// - 64-bit numbers are text, and a List refuses a value that it has, or has no space for.
// - A List's capacity cannot be changed.
// The cluster takes one step after each read of the state, so no test depends on the machine's
// speed.

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

#include "server/http/http_server.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {

class MockSidecar {
 public:
  static constexpr std::chrono::seconds kHealthDeadline{4};

  struct Rooms {
    Words names;
    std::size_t list_capacity = 64;
    std::size_t count = 0;
    std::size_t counter_capacity = 64;
  };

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
  /// As the shipped Fleet does.
  void declare_rooms() {
    const std::lock_guard lock(mutex_);
    rooms_.emplace();
  }
  /// As the shipped allocation does. False if its List has no space.
  bool allocate(const std::string& room) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::count(rooms_->names, room) == 0 && !add_room(room)) return false;
    ++allocations_;
    enter("Allocated");
    return true;
  }
  Rooms rooms() {
    const std::lock_guard lock(mutex_);
    return rooms_.value();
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
    if (path.starts_with("/v1beta1/"))
      return rooms_ ? answer_about_rooms(request) : server::HttpReply{500};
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

  bool add_room(const std::string& name) {
    Words& names = rooms_->names;
    if (names.size() >= rooms_->list_capacity || std::ranges::count(names, name) > 0) return false;
    names.push_back(name);
    return true;
  }

  server::HttpReply answer_about_rooms(const server::HttpRequest& request) {
    const std::string call = request.method + ' ' + request.url.path + '?' + request.url.query;
    if (call == "GET /v1beta1/lists/rooms?")
      return {200, nlohmann::json{{"values", rooms_->names}}.dump()};
    const nlohmann::json body = nlohmann::json::parse(request.body);
    if (call == "POST /v1beta1/lists/rooms:addValue?")
      return {add_room(body.at("value")) ? 200 : 500};
    if (call == "POST /v1beta1/lists/rooms:removeValue?")
      return {std::erase(rooms_->names, body.at("value").get<std::string>()) > 0 ? 200 : 500};
    if (call != "PATCH /v1beta1/counters/rooms?" || body.at("count") > body.at("capacity"))
      return {500};
    rooms_->count = body.at("count");
    rooms_->counter_capacity = body.at("capacity");
    return {200};
  }

  nlohmann::json game_server() const {
    auto server =
        R"({"status": {"address": "192.0.2.7", "ports": [{"name": "game-udp", "port": 7123},
                                                                   {"name": "game-tcp", "port": 7123}]}})"_json;
    server["object_meta"]["annotations"]["agones.dev/last-allocated"] =
        std::to_string(allocations_);
    nlohmann::json& status = server["status"];
    status["state"] = states_.back();
    if (!rooms_) return server;
    status["lists"]["rooms"] = {{"capacity", std::to_string(rooms_->list_capacity)},
                                {"values", rooms_->names}};
    status["counters"]["rooms"] = {{"count", std::to_string(rooms_->count)},
                                   {"capacity", std::to_string(rooms_->counter_capacity)}};
    return server;
  }

  server::HttpReply answer_read() {
    const std::string body = game_server().dump();
    if (!queued_.empty()) {
      enter(std::exchange(queued_, ""));
    } else if (states_.back() == "RequestReady") {
      enter("Ready");
    }
    return {200, body, "application/json"};
  }

  std::mutex mutex_;
  Words states_;
  std::optional<Rooms> rooms_;
  int allocations_ = 0;
  std::string queued_;
  std::string restart_after_;
  std::map<std::string, std::optional<server::HttpReply>> broken_;
  std::map<std::string, int> requests_;
  std::optional<Clock::time_point> pinged_;
  std::unique_ptr<server::HttpServer> http_;  ///< Last, so that its thread ends first.
};

}  // namespace kirkwood::tests

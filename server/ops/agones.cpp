#include "server/ops/agones.hpp"

#include <nlohmann/json.hpp>

#include "server/log.hpp"
#include "server/runtime/threads/retrying.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kInterval = 500ms;
constexpr auto kTimeout = 500ms;
/// The state that the sidecar tells can lag, and a /ready that comes late undoes an allocation. So
/// a queued request gets this long to show before it is repeated.
constexpr auto kRepeatAfter = 2s;
/// Well within the 8 s that a stop may take.
constexpr auto kShutdownLimit = 3s;
constexpr const char* kSidecar = "localhost";
constexpr const char* kStatePath = "/gameserver";

/// The sidecar's mode for local development starts with no state if it is given a file.
bool is_starting(const std::string& state) {
  return state.empty() || state == "PortAllocation" || state == "Creating" || state == "Starting" ||
         state == "Scheduled";
}

}  // namespace

Agones::Agones(Service& service, const AgonesSettings& settings)
    : service_(service), settings_(settings) {
  thread_.start("kirkwood-agones", retrying([this] {
                  try {
                    if (!stopped_) report();
                  } catch (const std::bad_alloc&) {
                    return os::steady_now() +
                           kRepeatAfter;  // The match goes on, and memory may be free by then.
                  }
                  return os::steady_now() + kInterval;
                }));
}

void Agones::report() {
  // Silence is how the sidecar learns that a server is stuck.
  if (!service_.healthy()) return;
  post("/health");
  if (const std::optional<std::string> state = read_state()) follow_state(*state);
  stop_if_over();
}

void Agones::follow_state(const std::string& state) {
  if (state != last_state_) {
    if (state == "Ready") log(LogLevel::Info, "Agones: ready");
    if (state == "Allocated") log(LogLevel::Info, "Agones: allocated");
    if (state == "Unhealthy") log(LogLevel::Warn, "Agones: marked as unhealthy");
    last_state_ = state;
  }
  if (state == "Allocated" && !allocated_at_) allocated_at_ = os::steady_now();

  if (allocated_at_) {
    // A late /ready has undone the allocation, and Agones could give the server to a second match.
    if (state == "RequestReady" || state == "Ready") request_state("/allocate");
  } else if (is_starting(state)) {
    request_state("/ready");
  } else if ((state == "Ready" || state == "Reserved") && service_.counters().joins > 0) {
    request_state("/allocate");
  }
}

void Agones::stop_if_over() {
  // The whole wait is kept even if someone has come and gone, as the others may be on their way.
  if (over_ || !allocated_at_ || os::steady_now() - *allocated_at_ < settings_.patience) return;
  const std::optional<Status> status = service_.status();
  if (!status || status->room_count > 0) return;
  log(LogLevel::Info,
      service_.counters().joins > 0 ? "Agones: the last player has gone" : "Agones: nobody came");
  over_ = true;
  service_.stop();
}

void Agones::report_shutdown() {
  stopped_ = true;
  thread_.stop();
  const protocol::Time deadline = os::steady_now() + kShutdownLimit;
  post("/shutdown");
  // After a signal the Pod is going anyway, and the sidecar may have gone first.
  if (!over_) return;
  while (read_state() != "Shutdown" && os::steady_now() < deadline) {
    std::this_thread::sleep_for(kInterval);
    post("/shutdown");
  }
}

std::optional<std::string> Agones::read_state() {
  const std::optional<std::string> body = call(HttpMethod::Get, kStatePath);
  if (!body) return std::nullopt;
  const auto server = nlohmann::json::parse(*body, nullptr, /*allow_exceptions=*/false);
  const nlohmann::json::json_pointer state("/status/state");
  if (!server.is_object() || !server.contains(state) || !server.at(state).is_string()) {
    note_failure(kStatePath, "the reply holds no state");
    return std::nullopt;
  }
  failing_.erase(kStatePath);
  return server.at(state).get<std::string>();
}

void Agones::request_state(const std::string& path) {
  if (path == queued_path_ && os::steady_now() - queued_at_ < kRepeatAfter) return;
  if (!post(path)) return;
  queued_path_ = path;
  queued_at_ = os::steady_now();
}

bool Agones::post(const std::string& path) {
  if (!call(HttpMethod::Post, path)) return false;
  failing_.erase(path);
  return true;
}

std::optional<std::string> Agones::call(HttpMethod method, const std::string& path) {
  const sim::Result<HttpReply> reply =
      http_request(method, kSidecar, settings_.port, path, kTimeout);
  if (reply && reply->status == 200) return reply->body;
  note_failure(path, reply ? "status " + std::to_string(reply->status) : reply.error().message);
  return std::nullopt;
}

void Agones::note_failure(const std::string& path, const std::string& cause) {
  if (!failing_.insert(path).second) return;
  log(LogLevel::Warn, "Agones: " + path + " failed, and will be tried again: " + cause);
}

}  // namespace kirkwood::server

#include "server/ops/agones.hpp"

#include <nlohmann/json.hpp>

#include "server/log.hpp"
#include "server/ops/http_client.hpp"

namespace kirkwood::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kInterval = 500ms;
constexpr auto kTimeout = 500ms;
constexpr int kShutdownTries = 6;
constexpr const char* kSidecar = "localhost";

}  // namespace

Agones::Agones(Service& service, const AgonesSettings& settings)
    : service_(service), settings_(settings) {
  thread_.start("kirkwood-agones", [this] {
    if (!stopped_) report();
    return steady_now() + kInterval;
  });
}

bool Agones::post(const char* path) {
  const auto reply =
      http_request(HttpMethod::PostEmptyJson, kSidecar, settings_.port, path, kTimeout);
  const bool taken = reply && reply->status == 200;
  if (taken) {
    failing_.erase(path);
  } else if (failing_.insert(path).second) {
    log(LogLevel::Warn,
        std::string("Agones: ") + path + " failed, and will be tried again: " +
            (reply ? "status " + std::to_string(reply->status) : reply.error().message));
  }
  return taken;
}

bool Agones::sidecar_says_allocated() const {
  const auto reply =
      http_request(HttpMethod::Get, kSidecar, settings_.port, "/gameserver", kTimeout);
  if (!reply || reply->status != 200) return false;
  const auto server = nlohmann::json::parse(reply->body, nullptr, /*allow_exceptions=*/false);
  const nlohmann::json::json_pointer state("/status/state");
  return server.is_object() && server.contains(state) && server.at(state) == "Allocated";
}

void Agones::report() {
  // Silence is how the sidecar learns that a server is stuck.
  if (!service_.healthy()) return;
  post("/health");
  const bool was_allocated = allocated_at_.has_value();
  const bool visited = service_.counters().joins > 0;
  // After a restart within its Pod the server may be allocated already, and Ready would undo that.
  if (!was_allocated && (sidecar_says_allocated() || (ready_ && visited && post("/allocate")))) {
    allocated_at_ = steady_now();
    log(LogLevel::Info, "Agones: allocated");
  }
  if (!allocated_at_) {
    if (ready_ || !post("/ready")) return;
    ready_ = true;
    return log(LogLevel::Info, "Agones: ready");
  }
  const std::optional<Status> status = service_.status();
  if (over_ || !status || status->room_count > 0) return;
  if (!visited && steady_now() - *allocated_at_ < settings_.patience) return;
  log(LogLevel::Info, visited ? "Agones: the last player has gone" : "Agones: nobody came");
  over_ = true;
  service_.stop();
}

void Agones::report_shutdown() {
  stopped_ = true;
  thread_.stop();
  // After a signal the Pod is going anyway, and the sidecar may have gone first.
  for (int tries = over_ ? kShutdownTries : 1; !post("/shutdown") && --tries > 0;) {
    std::this_thread::sleep_for(kInterval);
  }
}

}  // namespace kirkwood::server

#include "server/ops/agones.hpp"

#include "server/log.hpp"
#include "server/runtime/threads/retrying.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kInterval = 500ms;
/// The state that the sidecar tells can lag, and a /ready that comes late undoes an allocation. So
/// a queued request gets this long to show before it is repeated.
constexpr auto kRepeatAfter = 2s;
/// Well within the 8 s that a stop may take.
constexpr auto kShutdownLimit = 3s;
/// For the cluster to learn that a server takes no more rooms, before it stops all the same.
constexpr auto kClosingLimit = 10s;
/// In one report, so that a slow sidecar does not hold up the next ping for long.
constexpr std::size_t kMostListChanges = 4;

/// The sidecar's mode for local development starts with no state if it is given a file.
bool is_starting(const std::string& state) {
  return state.empty() || state == "PortAllocation" || state == "Creating" || state == "Starting" ||
         state == "Scheduled";
}

/// By the shipped allocation, once it is in use.
bool can_be_allocated(const GameServer& server) {
  return (server.list && server.list->count > 0) ||
         (server.counter && server.counter->capacity > 0);
}

}  // namespace

Agones::Agones(Service& service, const AgonesSettings& settings, Follower follower)
    : service_(service), settings_(settings), follower_(std::move(follower)) {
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
  sidecar_.post("/health");
  const std::optional<GameServer> server = sidecar_.read();
  if (server) follow(*server);
  const std::optional<Status> status = service_.status();
  if (!status || over_) return;

  // The whole wait is kept even if someone has come and gone, as the others may be on their way.
  const protocol::Time now = os::steady_now();
  const bool is_unused =
      status->room_count == 0 && allocated_at_ && now - *allocated_at_ >= settings_.patience;
  unused_since_ = is_unused ? std::optional(unused_since_.value_or(now)) : std::nullopt;
  // It stops once no allocation can choose it, or one might send players to a server that has gone.
  if (unused_since_ && (!can_be_allocated(last_seen_) || now - *unused_since_ >= kClosingLimit))
    return stop();
  if (server) report_rooms(*server, *status);
}

void Agones::follow(const GameServer& server) {
  const std::string& state = server.state;
  if (state != last_seen_.state) {
    if (state == "Ready") log(LogLevel::Info, "Agones: ready");
    if (state == "Allocated") log(LogLevel::Info, "Agones: allocated");
    if (state == "Unhealthy") log(LogLevel::Warn, "Agones: marked as unhealthy");
  }
  if (server.address != last_seen_.address && !server.address.host.empty())
    follower_(server.address);
  if (state == "Allocated" &&
      (!allocated_at_ || server.last_allocated != last_seen_.last_allocated))
    allocated_at_ = os::steady_now();
  last_seen_ = server;

  if (allocated_at_) {
    // A late /ready has undone the allocation, and Agones could scale the server down in mid-play.
    if (state == "RequestReady" || state == "Ready") request_state("/allocate");
  } else if (is_starting(state)) {
    request_state("/ready");
  } else if ((state == "Ready" || state == "Reserved") && service_.counters().joins > 0) {
    request_state("/allocate");
  }
}

void Agones::report_rooms(const GameServer& server, const Status& status) {
  const std::size_t count = status.rooms.size();
  const bool takes_more = status.accepting && !status.overloaded && !unused_since_ &&
                          (!server.list || server.list->count < settings_.max_rooms);
  const GameServer::Counter counter{count, std::max(count, takes_more ? settings_.max_rooms : 0)};
  if (server.counter && *server.counter != counter && !sidecar_.set_counter(counter)) return;

  // Its capacity stays the Fleet's: some sidecars refuse to set that of a List with our name.
  if (!server.list) return;
  const std::size_t capacity = server.list->capacity;
  const std::optional<std::vector<std::string>> listed = sidecar_.read_list();
  if (!listed) return;
  std::vector<std::string> open(count);
  std::ranges::transform(status.rooms, open.begin(), &RoomStatus::name);
  RoomClaims::Changes changes = claims_.compare(*listed, open, os::steady_now());
  if (unused_since_) changes.to_remove = *listed;
  for (std::size_t i = 0; i < std::min(changes.to_remove.size(), kMostListChanges); ++i) {
    if (!sidecar_.remove_from_list(changes.to_remove[i])) return;
  }
  const std::size_t space = capacity - std::min(capacity, listed->size());
  for (std::size_t i = 0; i < std::min({changes.to_add.size(), space, kMostListChanges}); ++i) {
    if (!sidecar_.add_to_list(changes.to_add[i])) return;
  }
}

void Agones::stop() {
  log(LogLevel::Info,
      service_.counters().joins > 0 ? "Agones: the last player has gone" : "Agones: nobody came");
  over_ = true;
  service_.stop();
}

void Agones::report_shutdown() {
  stopped_ = true;
  thread_.stop();
  const protocol::Time deadline = os::steady_now() + kShutdownLimit;
  sidecar_.post("/shutdown");
  // After a signal the Pod is going anyway, and the sidecar may have gone first.
  if (!over_) return;
  while (sidecar_.read().value_or(GameServer()).state != "Shutdown" &&
         os::steady_now() < deadline) {
    std::this_thread::sleep_for(kInterval);
    sidecar_.post("/shutdown");
  }
}

void Agones::request_state(const std::string& path) {
  if (path == queued_path_ && os::steady_now() - queued_at_ < kRepeatAfter) return;
  if (!sidecar_.post(path)) return;
  queued_path_ = path;
  queued_at_ = os::steady_now();
}

}  // namespace kirkwood::server

#include <gtest/gtest.h>
#include <httplib.h>

#include <csignal>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// The part of the sidecar's REST API that the server uses. As the real one does, it marks the
/// server Unhealthy for good when health pings stop.
class MockSidecar {
 public:
  static constexpr auto kHealthDeadline = 4s;

  MockSidecar() {
    for (const auto& [path, next] : {std::pair("/ready", "Ready"),
                                     {"/allocate", "Allocated"},
                                     {"/shutdown", "Shutdown"},
                                     {"/health", ""}}) {
      http_.Post(path, [this, next = std::string(next)](const httplib::Request& request,
                                                        httplib::Response& response) {
        response.status = request.body != "{}" ? 400 : starting ? 503 : 200;
        if (response.status != 200) return;
        if (next == "Shutdown" && at_shutdown) at_shutdown();
        enter(next);
        response.set_content("{}", "application/json");
      });
    }
    http_.Get("/gameserver", [this](const httplib::Request&, httplib::Response& response) {
      response.set_content(R"({"status":{"state":")" + states().back() + R"("}})",
                           "application/json");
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

  /// An empty state is a health ping.
  void enter(const std::string& state) {
    const bool unhealthy = states().back() == "Unhealthy";
    const std::lock_guard lock(mutex_);
    if (state.empty()) pinged_ = Clock::now();
    if (!state.empty() && !unhealthy) states_.push_back(state);
  }

  Words states() {
    const std::lock_guard lock(mutex_);
    const bool watched = states_.back() == "Ready" || states_.back() == "Allocated";
    if (watched && Clock::now() - pinged_ > kHealthDeadline) states_.emplace_back("Unhealthy");
    return states_;
  }
  bool reaches(const std::string& state) {
    return eventually([&] { return states().back() == state; });
  }

  std::atomic<bool> starting = false;
  std::function<void()> at_shutdown;

 private:
  httplib::Server http_;
  int port_ = 0;
  std::thread thread_;
  std::mutex mutex_;
  Words states_ = {"Scheduled"};
  Clock::time_point pinged_ = Clock::now();
};

TEST(Agones, GoesFromReadyThroughAllocatedToShutdownWithItsRecordingClosed) {
  const TempFolder folder;
  MockSidecar sidecar;
  std::atomic<bool> recording_was_closed = false;
  sidecar.at_shutdown = [&] {
    const auto status = replays::verify_replay(replays_in(folder.path()).at(0)).status;
    recording_was_closed = status == replays::VerifyStatus::Ok;
  };
  sidecar.starting = true;
  RunningServer server({"--agones", "--record-dir", folder.path()}, sidecar.environment());
  ASSERT_TRUE(server.process().wait_for_line("will be tried again"));
  sidecar.starting = false;
  ASSERT_TRUE(sidecar.reaches("Ready"));
  std::this_thread::sleep_for(MockSidecar::kHealthDeadline + 500ms);  // empty, and still healthy

  const auto bots = server.start_bots(2);
  ASSERT_TRUE(sidecar.reaches("Allocated"));
  bots->signal(SIGTERM);
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.states(), (Words{"Scheduled", "Ready", "Allocated", "Shutdown"}));
  EXPECT_TRUE(recording_was_closed);
}

TEST(Agones, ShutsDownWhenNobodyComesAfterAnAllocation) {
  MockSidecar sidecar;
  RunningServer server({"--agones", "--agones-wait-seconds=1", "--no-record"},
                       sidecar.environment());
  ASSERT_TRUE(sidecar.reaches("Ready"));
  std::this_thread::sleep_for(2s);
  ASSERT_TRUE(server.process().running());
  sidecar.enter("Allocated");
  EXPECT_EQ(server.process().wait().exit_code, 0);
  EXPECT_EQ(sidecar.states(), (Words{"Scheduled", "Ready", "Allocated", "Shutdown"}));
}

TEST(Agones, AStuckServerMissesTheHealthDeadline) {
  MockSidecar sidecar;
  RunningServer server({"--agones", "--no-record"}, sidecar.environment());
  ASSERT_TRUE(sidecar.reaches("Ready"));
  const FrozenThread stuck(server.thread_named("kirkwood-tick"));
  if (!stuck.frozen()) GTEST_SKIP() << "tracing is not allowed here";
  EXPECT_TRUE(sidecar.reaches("Unhealthy"));
}

}  // namespace
}  // namespace kirkwood::tests

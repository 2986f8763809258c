// A session whose server has no snapshots to send for a while.

#include <gtest/gtest.h>

#include "protocol/replication/replicator.hpp"
#include "protocol/session/session.hpp"
#include "protocol/wire/farewell.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::SessionState;
using protocol::Time;

constexpr std::string_view kReason = "the room is being made";

/// One spectator's session, joined without delay to a room that the test can hold still.
class Waiting : public testing::Test {
 protected:
  Waiting() {
    simulation_.start();
    replicator_.welcome(tracker_, "main", {});
    update_session();
    session_.receive(protocol::to_bytes(accept_), now_);
  }

  void wait_for(Time duration) {
    for (std::uint64_t tick = 0; tick < protocol::ticks_within(duration); ++tick) {
      update_session();
      if (tick % 15 == 0) send_notice();
    }
  }

  void play_for(Time duration) {
    for (std::uint64_t tick = 0; tick < protocol::ticks_within(duration); ++tick) {
      update_session();
      simulation_.step();
      if (tick % 2 != 0) continue;
      tracker_.prepare();
      replicator_.send(tracker_, tracker_.builder(), sealer_,
                       [&](Bytes datagram) { forward(datagram); });
    }
  }

  std::int32_t lead_ticks() const {
    return static_cast<std::int32_t>(session_.replica().view().tick - simulation_.world().tick());
  }

  Time now_{};
  protocol::Session session_{{}, now_};
  int joins_ = 0;

 private:
  void send_notice() {
    protocol::Builder builder;
    const Bytes notice = protocol::write_wait_notice(builder, kReason);
    protocol::DatagramBuffer buffer;
    forward(sealer_.seal(notice, buffer));
  }

  /// The puppet keeps the connection's keys to itself, so each datagram is sealed a second time.
  void forward(Bytes datagram) {
    protocol::DatagramBuffer buffer;
    const std::optional<protocol::Opened> opened = opener_.open(datagram, buffer);
    if (opened) session_.receive(server_.seal(opened->plain), now_);
  }

  void update_session() {
    now_ += protocol::duration_of_ticks(1);
    const auto pilot = [](const protocol::View&, sim::SeatId, std::size_t) { return sim::Input{}; };
    EXPECT_GT(session_.update(now_, pilot, [&](Bytes datagram) { hear(datagram); }), now_);
  }

  void hear(Bytes datagram) {
    if (const auto hello = protocol::read_layout<protocol::Hello>(datagram)) {
      accept_ = server_.accept(*hello);
    }
    const std::optional<Packet> plain = server_.open(datagram);
    if (!plain) return;
    const auto* report = protocol::verified_root<wire::Report>(*plain);
    joins_ += report->join() != nullptr ? 1 : 0;
    if (report->ack_bits() == 0) return;
    const auto early = static_cast<std::int16_t>(report->tick() - simulation_.world().tick() - 1);
    replicator_.note_timing({report->tick(), early});
    replicator_.acknowledge({report->ack(), report->ack_bits()});
  }

  sim::Simulation simulation_{field_rules(100)};
  protocol::ChangeTracker tracker_{simulation_};
  protocol::Replicator replicator_{sim::capacities_of(simulation_.world().rules)};
  protocol::Sealer sealer_{{}, 0};
  protocol::Opener opener_{{}};
  PuppetServer server_;
  protocol::Accept accept_;
};

TEST_F(Waiting, AClientWaitsMinutesForItsRoomAndThenPlays) {
  wait_for(120s);
  EXPECT_EQ(session_.state(), SessionState::Connecting);
  EXPECT_EQ(session_.wait_reason(), kReason);
  EXPECT_GT(joins_, 1000);
  play_for(1s);
  EXPECT_EQ(session_.state(), SessionState::Playing);
  EXPECT_EQ(session_.wait_reason(), "");
  EXPECT_NEAR(lead_ticks(), 2, 2);
}

TEST_F(Waiting, AClientWaitsForTheNextLevelWithoutReconnecting) {
  play_for(2s);
  wait_for(30s);
  EXPECT_EQ(session_.wait_reason(), kReason);
  play_for(1s);
  EXPECT_EQ(session_.state(), SessionState::Playing);
  EXPECT_EQ(session_.stats().reconnections, 0U);
  EXPECT_EQ(session_.replica().view().asteroids.size(), 100U);
  EXPECT_NEAR(lead_ticks(), 2, 2);
}

TEST(WaitNotice, IsWrittenWithoutAllocatingAndReadAsPlainText) {
  protocol::Builder builder;
  const std::string reason = "\x1b[2J" + std::string(5000, 'a');
  const AllocationCounter allocations;
  const Bytes notice = protocol::write_wait_notice(builder, reason);
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_LE(notice.size(), protocol::kMaxPlainBytes);
  const auto* snapshot = protocol::verified_root<wire::Snapshot>(notice);
  ASSERT_NE(snapshot, nullptr);
  const std::string shown = protocol::read_wait_reason(protocol::text_of(snapshot->wait_reason()));
  EXPECT_EQ(shown.find('\x1b'), std::string::npos);
  EXPECT_TRUE(shown.ends_with("aaaa")) << shown;
}

}  // namespace
}  // namespace kirkwood::tests

#include "protocol/autopilot/autopilot.hpp"
#include "protocol/session/session.hpp"
#include "sim/base/text.hpp"
#include "tests/fuzz/script.hpp"

namespace kirkwood::tests {
namespace {

using protocol::Bytes;
using protocol::Time;

class ClientUnderFire {
 public:
  ClientUnderFire() { update(); }

  void play(Step& step) {
    if (step.route == Route::Addressed && step.bytes.size() > echo_.size()) {
      std::ranges::copy(echo_, step.bytes.begin() + 1);
    }
    if (step.route <= Route::Addressed) session_.receive(step.bytes, now_);
    if (step.route == Route::Sealed) send_sealed(step.bytes);
    if (step.route == Route::Other) send_message(step.bytes);
    now_ +=
        step.wait == kLongWait ? std::chrono::seconds(3) : protocol::duration_of_ticks(step.wait);
    update();
  }

  Reach reach;

 private:
  void send_sealed(Bytes plain) {
    if (hello_) {
      session_.receive(protocol::to_bytes(server_.accept(*hello_)), now_);
      hello_.reset();
    }
    session_.receive(server_.seal(plain), now_);
    read_as_listing(plain);
  }

  /// A `Lister` has the same connection as a session, so only its reading of a page is new.
  void read_as_listing(Bytes plain) {
    const Packet aligned = packet_of(plain);
    const auto* snapshot = protocol::verified_root<wire::Snapshot>(aligned);
    if (snapshot == nullptr || snapshot->listing() == nullptr) return;
    protocol::read_listing_page(*snapshot->listing(), listing_);
    KIRKWOOD_ASSERT(sim::is_plain_text(listing_.server_name + listing_.motd));
    for (const protocol::ListedRoom& room : listing_.rooms)
      KIRKWOOD_ASSERT(sim::is_plain_text(room.name + room.level_name) && is_known(room.mode));
  }

  void send_message(Bytes message) {
    Packet framed = {static_cast<std::uint8_t>(message.size()),
                     static_cast<std::uint8_t>(message.size() >> 8)};
    framed.insert(framed.end(), message.begin(), message.end());
    if (hello_) segments_ = 0;
    const auto tick = static_cast<std::uint32_t>(session_.replica().snapshot_tick());
    for (Bytes rest = framed; !rest.empty(); ++segments_) {
      const std::size_t size = std::min(rest.size(), protocol::kSegmentBytes);
      send_sealed(segment_snapshot(tick, segments_, rest.first(size)));
      rest = rest.subspan(size);
    }
  }

  void update() {
    const auto pilot = [&](const protocol::View& view, sim::SeatId seat, std::size_t index) {
      ++reach.ticks;
      return autopilots_.at(index).fly(view, seat);
    };
    const Time due = session_.update(now_, pilot, [&](Bytes datagram) {
      KIRKWOOD_ASSERT(datagram.size() <= protocol::kMaxDatagramBytes);
      const auto hello = protocol::read_layout<protocol::Hello>(datagram);
      if (hello) hello_ = hello;
      echo_ = protocol::echo_of(hello ? hello->ephemeral : datagram.last(protocol::kTagBytes));
    });
    KIRKWOOD_ASSERT(due > now_);  // or a real client would spin
    KIRKWOOD_ASSERT(sim::is_plain_text(session_.explanation()));
    const protocol::ChatLog& chat = session_.chat();
    for (std::uint64_t i = chat.begin(); i < chat.end(); ++i) {
      KIRKWOOD_ASSERT(sim::is_plain_text(chat[i].text.view()));
      KIRKWOOD_ASSERT(chat[i].seat < sim::kMaxSeats || chat[i].seat == sim::kNoSeat);
    }
    reach.joined |= session_.state() == protocol::SessionState::Playing;
    session_.clear_events();
  }

  Time now_{};
  protocol::Session session_{{.join = {.names = {"One", "Two"}}}, now_};
  std::array<autopilot::Autopilot, protocol::kMaxSeatsPerClient> autopilots_;
  PuppetServer server_;
  protocol::Listing listing_;
  std::optional<protocol::Hello> hello_;  ///< Not yet answered.
  protocol::Echo echo_{};
  std::uint16_t segments_ = 0;
};

}  // namespace

Reach play_to_client(Bytes input) {
  ClientUnderFire client;
  for (Step& step : read_script(input)) client.play(step);
  return client.reach;
}

}  // namespace kirkwood::tests

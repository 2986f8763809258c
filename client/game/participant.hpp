#pragma once

// The half of a game that local and remote play share. They differ only in where the session's
// datagrams go and in whose clock it runs by.

#include "client/game/shared_state.hpp"
#include "protocol/autopilot/autopilot.hpp"
#include "protocol/session/session.hpp"

namespace kirkwood::client {

/// This screen's session, on the updating thread: flies its seats from the controls, and turns its
/// replica into frames. Times are by the session's clock, which may be one that can stop.
class Participant {
 public:
  /// Only a `remote` one ever reports a poor connection.
  Participant(const PlayOptions& options, SharedState& shared, bool remote, protocol::Time now);

  protocol::Session& session() { return session_; }

  /// As `Session::update`. Here and below, `steady` is the same moment as `now` by the driver's
  /// clock.
  protocol::Time update(protocol::Time now, protocol::Time steady, protocol::SendDatagram send);
  /// Publishes a frame if there is anything new.
  void publish(protocol::Time now, protocol::Time steady, bool running);

 private:
  /// What makes a new frame when it changes.
  struct Published {
    sim::Tick tick = 0;
    std::uint32_t epoch = 0;
    bool running = false;
    bool poor = false;
    bool reconnecting = false;
    bool catching_up = false;
    std::string wait_reason;
    bool operator==(const Published&) const = default;
  };

  void pass_on_wishes(protocol::Time now);
  bool connection_is_poor(protocol::Time now);
  void publish_wait_reason(const std::string& reason);
  void fill(Frame& frame) const;

  SharedState& shared_;
  const bool remote_;
  protocol::Session session_;
  std::vector<autopilot::Autopilot> autopilots_;  ///< Empty while people fly.

  Published published_;
  std::uint32_t remakes_ = 0;  ///< As of when it last played.
  std::uint32_t stages_ = 0;
  protocol::SessionStats stats_;
  protocol::Time judged_at_;
  protocol::Time snapshot_at_;
  double mishaps_ = 0;  ///< Lost snapshots and late inputs, fading with time.
};

}  // namespace kirkwood::client

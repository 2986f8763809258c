#pragma once

#include "client/app/app.hpp"
#include "client/app/screens/campaign_log.hpp"
#include "client/scene/camera_rig.hpp"
#include "client/scene/layout.hpp"

namespace kirkwood::client {

/// A match being played or watched, here or on a server: a pane for each seat at this screen.
class MatchScreen : public Screen {
 public:
  MatchScreen(App& app, MatchPlan plan, std::unique_ptr<Game> game, PageSource origin);

  Status update() override;
  void draw(float seconds) override;
  void act(const Action& action) override;

 private:
  bool hands_on() const { return !plan_.options.play.autopilot && !spectating(); }
  bool spectating() const { return plan_.options.play.session.join.names.empty(); }
  protocol::Choices& choices() { return plan_.options.play.choices; }
  /// Whose ship a pane follows: its own, or another for a spectator or a player out of lives.
  sim::SeatId seat_shown(const Frame& frame, std::size_t pane) const;

  void pause();
  void leave_with_explanation();
  void follow_match(const Frame& frame);
  void offer_results(const Frame& frame);
  void draw_guidance(const Frame& frame, const Pane& pane, std::size_t index);

  App& app_;
  MatchPlan plan_;
  std::unique_ptr<Game> game_;
  PageSource origin_;
  std::optional<CampaignLog> campaign_;

  std::array<CameraRig, kMaxPanes> rigs_;
  std::array<CameraMode, kMaxPanes> cameras_{};
  sim::SeatId watched_ = sim::kNoSeat;
  bool greeted_ = false;  ///< The page that precedes play has been opened.
  bool began_ = false;
  std::size_t guests_ = 0;
  sim::Phase phase_ = sim::Phase::Countdown;
  sim::Tick phase_began_ = 0;
  bool results_offered_ = false;
};

}  // namespace kirkwood::client

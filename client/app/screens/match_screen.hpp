#pragma once

#include "client/app/pages/pages.hpp"
#include "client/app/screens/campaign_log.hpp"
#include "client/app/screens/chat_view.hpp"
#include "client/app/screens/free_camera.hpp"
#include "client/app/screens/pilot.hpp"
#include "client/draw/appearance.hpp"
#include "client/scene/layout.hpp"

namespace kirkwood::client {

/// A match being played or watched, here or on a server: a pane for each seat at this screen.
class MatchScreen : public Screen {
 public:
  MatchScreen(App& app, MatchPlan plan, std::unique_ptr<Game> game, PageSource origin);

  Status update() override;
  void draw(float seconds) override;
  void act(const Action& action) override;
  void rename(const std::string& name) override;

 private:
  bool hands_on() const { return !plan_.options.play.autopilot && !spectating(); }
  bool spectating() const { return plan_.options.play.session.join.names.empty(); }
  protocol::Choices& choices() { return plan_.options.play.choices; }
  /// Whose ship a pane follows: its own, or another for a spectator or a player out of lives.
  sim::SeatId seat_shown(const Frame& frame, std::size_t pane) const;

  RunningMatch running() { return {app_, plan_, *game_, chat_, origin_}; }
  /// Whether chat, votes and the lobby are to be had.
  bool is_social(const Frame& frame) const { return plan_.is_networked() && frame.knows_room(); }

  void pause();
  void show_connecting(const HostPort& server);
  void leave_with_explanation();
  void follow_match(const Frame& frame);
  void offer_results(const Frame& frame);
  /// For fingers. A spectator's are in their bar.
  bool has_buttons() const { return appearance().touch && !spectating(); }
  void draw_buttons(const Frame& frame, Rect window);

  // match_room.cpp
  void follow_room(const Frame& frame);
  void remember_server();
  /// For whatever leads back to the room: the page's address, or a spectator's taking a seat.
  void remember_privacy(const protocol::RoomFacts& facts);
  void open_chat(const Frame& frame, const Action& action);
  /// The pixels that `draw_room` needs at the window's foot.
  float room_inset(const Frame& frame, Rect window) const;
  void draw_room(const Frame& frame, Rect window);
  void draw_beside_menu(const Frame& frame, Rect window);
  void draw_spectators_bar(const Frame& frame, Rect window);

  App& app_;
  MatchPlan plan_;
  std::unique_ptr<Game> game_;
  PageSource origin_;
  std::optional<CampaignLog> campaign_;

  std::array<Pilot, kMaxPanes> pilots_;
  std::array<CameraRig, kMaxPanes> rigs_;
  std::array<CameraMode, kMaxPanes> cameras_{};
  sim::SeatId watched_ = sim::kNoSeat;
  bool first_page_opened_ = false;  ///< "Connecting", or for a host "Hosting".
  std::string wait_reason_;
  bool began_ = false;
  std::size_t guests_ = 0;
  sim::Phase phase_ = sim::Phase::Countdown;
  sim::Tick phase_began_ = 0;
  bool results_offered_ = false;

  ChatView chat_;
  std::uint32_t remakes_ = 0;
  bool lobby_offered_ = false;
  protocol::ReplayLink replay_link_;
  Clock::time_point menu_refresh_due_;
  std::optional<QrCode> lobby_code_;  ///< Of the room's link.

  // For a spectator.
  FreeCamera free_camera_;
  std::optional<sim::Position> free_eye_;  ///< While the camera is free.
  bool shows_scores_ = false;
};

}  // namespace kirkwood::client

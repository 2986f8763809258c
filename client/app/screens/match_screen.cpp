#include "client/app/screens/match_screen.hpp"

#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/app/screens/room_overlays.hpp"

namespace kirkwood::client {
namespace {

/// Long enough to let go of the trigger, which would otherwise choose from the results' menu.
constexpr sim::Tick kResultsDelayTicks = sim::Tick{2} * sim::kTicksPerSecond;

}  // namespace

MatchScreen::MatchScreen(App& app, MatchPlan plan, std::unique_ptr<Game> game, PageSource origin)
    : app_(app), plan_(std::move(plan)), game_(std::move(game)), origin_(std::move(origin)) {
  cameras_.fill(first_camera(app.profile().settings));
  if (plan_.saves_progress(app.profile())) campaign_.emplace();
}

sim::SeatId MatchScreen::seat_shown(const Frame& frame, std::size_t pane) const {
  if (pane >= frame.seats.size()) return watched_;
  const sim::SeatId own = frame.seats[pane];
  const bool out = frame.roster[own].score.status == sim::ShipStatus::Out;
  return out && watched_ != sim::kNoSeat ? watched_ : own;
}

void MatchScreen::pause() {
  if (!app_.menu().open()) app_.menu().push(pause_page(running()));
}

void MatchScreen::show_connecting(const HostPort& server) {
  if (!std::exchange(first_page_opened_, true))
    app_.menu().push(connecting_page(app_, server, wait_reason_));
  const std::string reason = game_->wait_reason();
  if (std::exchange(wait_reason_, reason) != reason) app_.menu().refresh();
}

void MatchScreen::leave_with_explanation() {
  const char* title = began_ ? "The game has ended" : "Cannot join";
  app_.later([&app = app_, title, plan = plan_, origin = origin_, ending = game_->ending()] {
    app.give_up(title, ending, plan, origin);
  });
}

void MatchScreen::offer_results(const Frame& frame) {
  const protocol::MatchStatus& match = frame.view.match;
  const bool over = sim::shows_results(match.phase) && match.phase != sim::Phase::LevelCleared;
  // With others in the game it cannot wait for a choice, and the HUD shows the results.
  if (!over || results_offered_ || !hands_on() || plan_.is_networked() || app_.menu().open()) {
    return;
  }
  // The tally of a victory or a round takes a while to read.
  const sim::Tick half = (match.phase_ends - phase_began_) / 2;
  const sim::Tick delay =
      match.phase == sim::Phase::GameOver ? std::min(kResultsDelayTicks, half) : half;
  if (frame.view.tick < phase_began_ + delay) return;
  results_offered_ = true;
  app_.menu().push(results_page(running()));
}

void MatchScreen::follow_match(const Frame& frame) {
  if (!std::exchange(began_, true)) {
    phase_began_ = frame.view.tick;
    if (plan_.server) {
      app_.menu().clear();
      remember_server();
    }
  }
  if (std::exchange(phase_, frame.view.match.phase) != frame.view.match.phase) {
    phase_began_ = frame.view.tick;
    results_offered_ = shows_scores_ = false;
    if (phase_ == sim::Phase::Playing) choices() = {.teams = choices().teams};
  }
  if (is_social(frame)) follow_room(frame);
  if (plan_.options.hosting && is_social(frame) && !std::exchange(first_page_opened_, true))
    app_.menu().push(hosting_page(running()));
  game_->choose(choices(), remakes_);
  if (const std::size_t guests = game_->guests(); std::exchange(guests_, guests) != guests) {
    app_.menu().refresh();
  }
  if (campaign_ && campaign_->note(frame, app_.profile().progress(plan_.difficulty())))
    app_.save_profile();
  offer_results(frame);

  // Stays on the watched seat for as long as that is in the game.
  const sim::SeatId before =
      watched_ == 0 || watched_ == sim::kNoSeat ? sim::kNoSeat : watched_ - 1;
  watched_ = next_seat(frame.roster, before, 1);
  game_->watch(watched_, free_eye_);
  std::span<const sim::SeatId> listeners = frame.seats.span();
  if (spectating() && watched_ != sim::kNoSeat) listeners = {&watched_, 1};
  if (app_.menu().covers() || free_eye_) listeners = {};
  app_.presenter().take_events(game_->feed(), listeners);
}

Screen::Status MatchScreen::update() {
  if (const std::optional<std::string> notice = game_->take_notice()) app_.notify(*notice);
  if (game_->state() == GameState::Ended) {
    leave_with_explanation();
    return {};
  }
  const bool minimised = app_.presenter().window->minimised();
  const Frame* frame = game_->feed().refresh();
  if (frame == nullptr) {
    if (plan_.server) show_connecting(*plan_.server);
    return {.title = "Starting", .ready = false};
  }
  follow_match(*frame);
  if (minimised && hands_on()) pause();
  // A lobby is worked through its menu, so a hosted game has to run behind that.
  const bool in_lobby =
      plan_.is_networked() && (phase_ == sim::Phase::WarmUp || frame->reconnecting);
  const bool paused = (app_.menu().covers() && !in_lobby) || minimised;
  game_->set_paused(paused);
  if (spectating()) free_camera_.take_controls(app_.devices(), free_eye_.has_value());
  for (std::size_t seat = 0; seat < frame->seats.size() && hands_on(); ++seat) {
    const Steering steering = pilots_[seat].take_steering(app_, *frame, seat);
    game_->steer(seat, steering.input, steering.aim_rad);
  }
  return {.title = frame->level.name,
          .context = spectating() ? InputContext::Viewer : InputContext::Flight,
          .still = paused && game_->stopped(),
          .captures_mouse = hands_on() || free_eye_.has_value()};
}

void MatchScreen::act(const Action& action) {
  const Frame* frame = game_->feed().frame();
  if (frame == nullptr) return;
  switch (action.kind) {
    case ActionKind::Pause:
    case ActionKind::Back:
      return pause();
    // A spectator has the replay viewer's keys, with the meanings of `kSpectatorHelp`.
    case ActionKind::TakeOver:
      return take_free_seat(running());
    case ActionKind::Chat:
    case ActionKind::TeamChat:
    case ActionKind::PlayPause:
      return open_chat(*frame, action);
    case ActionKind::Clip:
    case ActionKind::Scores:
      shows_scores_ = !shows_scores_;
      return;
    case ActionKind::Vote:
      choices().next_level = action.value;
      return;
    case ActionKind::FreeCamera:
      free_eye_ = free_eye_ ? std::nullopt : std::optional(sim::Position{});
      if (const protocol::ShipView* ship = frame->view.ship(watched_); ship != nullptr && free_eye_)
        free_eye_ = ship->flight.position;
      return;
    case ActionKind::FocusLost:
    case ActionKind::SeatUnplugged:
      if (hands_on() && app_.launch().frames == 0) pause();
      return;
    case ActionKind::Camera:
      if (const std::size_t pane = spectating() ? 0 : action.seat; pane < kMaxPanes) {
        if (!std::exchange(free_eye_, std::nullopt)) cameras_[pane] = other_camera(cameras_[pane]);
      }
      return;
    case ActionKind::Ready:
      if (phase_ == sim::Phase::WarmUp && action.seat < kMaxPanes)
        choices().ready[action.seat] = !choices().ready[action.seat];
      if (is_social(*frame) && is_voting(*frame))
        choices().next_level = next_vote(*frame, choices().next_level);
      return;
    case ActionKind::PreviousShip:
    case ActionKind::NextShip:
      free_eye_.reset();
      watched_ = next_seat(frame->roster, watched_, action.kind == ActionKind::NextShip ? 1 : -1);
      return;
    default:
      return;
  }
}

void MatchScreen::rename(const std::string& name) {
  protocol::JoinRequest& join = plan_.options.play.session.join;
  if (plan_.options.resume) return;  // It is somebody else's seat.
  (spectating() ? join.spectator_name : join.names[0]) = name;
  game_->rename(0, name);
}

void MatchScreen::draw_buttons(const Frame& frame, Rect window) {
  Presenter& presenter = app_.presenter();
  const float height = theme::target(0);
  std::size_t seat = 0;
  while (seat + 1 < frame.seats.size() && app_.devices().seat(seat).device != DeviceKind::Touch)
    ++seat;
  Rect place{window.width, 0, 1.3F * height, height};
  const auto add = [&](std::string_view label, ActionKind kind, bool lit = false) {
    place.x -= place.width;
    presenter.buttons.draw(*presenter.canvas, place, label, {kind, seat, DeviceKind::Touch}, lit);
  };
  add("Menu", ActionKind::Pause);
  if (is_social(frame)) add("Chat", ActionKind::Chat);
  if (phase_ == sim::Phase::WarmUp) {
    add("Ready", ActionKind::Ready, choices().ready[seat]);
  } else if (phase_ == sim::Phase::Playing &&
             (rules_of(frame.view.mode).rivals || plan_.is_networked())) {
    add("Scores", ActionKind::Scores, shows_scores_);
  }
}

void MatchScreen::draw(float seconds) {
  Presenter& presenter = app_.presenter();
  const Frame* frame = game_->feed().frame();
  if (frame == nullptr) return presenter.draw_nothing();
  const float fraction = game_->feed().fraction(game_->now());
  const Rect window = presenter.window->area();
  const Layout layout = split_screen(frame->seats.size(), window.width, window.height);

  std::array<Pane, kMaxPanes> all_panes;
  const std::span<Pane> panes(all_panes.data(), layout.count);
  HudOptions hud{.spare = layout.spare,
                 .scoreboard = shows_scores_,
                 .news = campaign_ ? campaign_->news() : chat_.result(),
                 .bottom_inset = room_inset(*frame, window),
                 .buttons_height = has_buttons() ? theme::target(0) : 0};
  for (std::size_t index = 0; index < panes.size(); ++index) {
    panes[index] = free_eye_ ? free_camera_.fly(rigs_[index], *frame, seconds, window)
                             : rigs_[index].follow(*frame, fraction, seconds, layout.panes[index],
                                                   seat_shown(*frame, index), cameras_[index]);
    hud.scoreboard = hud.scoreboard || app_.devices().wants_scoreboard(index);
  }
  presenter.draw_world(*frame, fraction, panes, app_.profile().settings.field_of_view_deg);
  if (free_eye_) free_eye_ = panes[0].camera.position;
  if (!app_.menu().covers()) {
    presenter.hud.draw(*presenter.canvas, window, *frame, fraction, panes, hud);
    const float bottom = window.height - hud.bottom_inset;
    for (std::size_t index = 0; index < frame->seats.size() && hands_on(); ++index) {
      Rect area = panes[index].area;
      area.height = std::min(area.height, bottom - area.y);
      pilots_[index].draw(app_, *frame, index, area);
    }
    if (free_eye_)
      FreeCamera::draw_controls(app_.devices(), *presenter.canvas, {0, 0, window.width, bottom});
    if (has_buttons()) draw_buttons(*frame, window);
  }
  if (plan_.is_networked()) draw_room(*frame, window);
}

}  // namespace kirkwood::client

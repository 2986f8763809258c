#include "client/app/screens/match_screen.hpp"

#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/hud/words.hpp"

namespace kirkwood::client {
namespace {

/// Long enough to let go of the trigger, which would otherwise choose from the results' menu.
constexpr sim::Tick kResultsDelayTicks = sim::Tick{2} * sim::kTicksPerSecond;
/// The page stops the game, so it waits until there is a world to see behind it.
constexpr sim::Tick kHostingPageTick = 15;
constexpr float kControlsSeconds = 25;
constexpr sim::Count kFirstLevelWithMissiles = 3;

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
  if (!app_.menu().open()) app_.menu().push(pause_page(app_, plan_, *game_, choices()));
}

void MatchScreen::leave_with_explanation() {
  const char* title = began_ ? "The game has ended" : "Cannot join";
  app_.later([&app = app_, title, origin = origin_, explanation = game_->explanation()] {
    app.give_up(title, explanation, origin);
  });
}

void MatchScreen::offer_results(const Frame& frame) {
  const protocol::MatchStatus& match = frame.view.match;
  const bool over = sim::shows_results(match.phase) && match.phase != sim::Phase::LevelCleared;
  // With others in the game it cannot wait for a choice, and the HUD shows the results.
  if (!over || results_offered_ || !hands_on() || plan_.server || guests_ > 0 ||
      app_.menu().open()) {
    return;
  }
  // The tally of a victory or a round takes a while to read.
  const sim::Tick half = (match.phase_ends - phase_began_) / 2;
  const sim::Tick delay =
      match.phase == sim::Phase::GameOver ? std::min(kResultsDelayTicks, half) : half;
  if (frame.view.tick < phase_began_ + delay) return;
  results_offered_ = true;
  app_.menu().push(results_page(app_, plan_, frame, choices()));
}

void MatchScreen::follow_match(const Frame& frame) {
  if (!std::exchange(began_, true)) {
    phase_began_ = frame.view.tick;
    if (plan_.server) app_.menu().clear();
  }
  if (plan_.options.hosting && frame.view.tick >= kHostingPageTick &&
      !std::exchange(greeted_, true)) {
    app_.menu().push(hosting_page(app_, plan_, *game_));
  }
  if (std::exchange(phase_, frame.view.match.phase) != frame.view.match.phase) {
    phase_began_ = frame.view.tick;
    results_offered_ = false;
    if (phase_ == sim::Phase::Playing) choices() = {.teams = choices().teams};
  }
  game_->choose(choices());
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
  game_->watch(watched_);
  std::span<const sim::SeatId> listeners = frame.seats.span();
  if (spectating() && watched_ != sim::kNoSeat) listeners = {&watched_, 1};
  if (app_.menu().open()) listeners = {};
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
    if (plan_.server && !std::exchange(greeted_, true)) {
      app_.menu().push(connecting_page(app_, *plan_.server));
    }
    return {.title = "Starting", .ready = false};
  }
  follow_match(*frame);
  if (minimised && hands_on()) pause();
  const bool paused = app_.menu().open() || minimised;
  game_->set_paused(paused);
  for (std::size_t seat = 0; seat < frame->seats.size(); ++seat) {
    const Steering steering = app_.devices().take_steering(seat);
    game_->steer(seat, steering.input, steering.aim_rad);
  }
  return {.title = frame->level.name,
          .context = spectating() ? InputContext::Viewer : InputContext::Flight,
          .still = paused && game_->stopped(),
          .captures_mouse = hands_on()};
}

void MatchScreen::act(const Action& action) {
  const Frame* frame = game_->feed().frame();
  if (frame == nullptr) return;
  switch (action.kind) {
    case ActionKind::Pause:
    case ActionKind::Back:
    case ActionKind::TakeOver:
      return pause();
    case ActionKind::FocusLost:
    case ActionKind::SeatUnplugged:
      if (hands_on() && app_.launch().frames == 0) pause();
      return;
    case ActionKind::Camera:
      if (const std::size_t pane = spectating() ? 0 : action.seat; pane < kMaxPanes) {
        cameras_[pane] = other_camera(cameras_[pane]);
      }
      return;
    case ActionKind::Ready:
      if (phase_ == sim::Phase::WarmUp && action.seat < kMaxPanes)
        choices().ready[action.seat] = !choices().ready[action.seat];
      return;
    case ActionKind::PreviousShip:
    case ActionKind::NextShip:
      watched_ = next_seat(frame->roster, watched_, action.kind == ActionKind::NextShip ? 1 : -1);
      return;
    default:
      return;
  }
}

void MatchScreen::draw_guidance(const Frame& frame, const Pane& pane, std::size_t index) {
  Presenter& presenter = app_.presenter();
  const Rect& area = pane.area;
  const auto say = [&](std::string_view text) {
    presenter.caption({area.x + area.width / 2, area.y + area.height * 0.22F}, text,
                      std::max(18 * theme::unit(area), 12.0F), area.width * 0.8F);
  };
  if (index >= frame.seats.size()) {
    if (pane.seat == sim::kNoSeat) say("Nobody is flying yet");
    return;
  }
  if (!hands_on()) return;
  const SeatStatus seat = app_.devices().seat(index);
  if (!seat.connected) {
    return say(app_.devices().waiting_seat() == index ? "Press a button on a pad to fly this ship"
                                                      : "Waiting for a pad");
  }
  if (pane.seat != frame.seats[index]) return say("Out of lives: watching a friend");

  const Bindings& bindings = app_.profile().settings.of(seat.device).bindings;
  if (phase_ == sim::Phase::WarmUp) {
    if (frame.roster[pane.seat].ready) return say("Ready, and waiting for the others");
    return say(Words() << "Press " << binding_label(bindings[Control::Ready]).view()
                       << " when you are ready");
  }
  if (frame.view.mode != sim::Mode::Campaign || sim::shows_results(phase_)) return;
  const float played_s =
      phase_ == sim::Phase::Playing ? (frame.view.tick - phase_began_) * sim::kTickSeconds : 0;
  if (frame.level.number == kFirstLevelWithMissiles && played_s > 1 &&
      played_s < kControlsSeconds / 2) {
    return say(Words() << binding_label(bindings[Control::Missile]).view()
                       << " fires a missile at the ringed target");
  }
  if (frame.level.number != 1 || played_s >= kControlsSeconds) return;
  draw_controls(*presenter.canvas, area, app_.profile().settings, seat.device,
                std::min(kControlsSeconds - played_s, 1.0F));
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
  HudOptions hud{.spare = layout.spare, .news = campaign_ ? campaign_->news() : ""};
  for (std::size_t index = 0; index < panes.size(); ++index) {
    panes[index] = rigs_[index].follow(*frame, fraction, seconds, layout.panes[index],
                                       seat_shown(*frame, index), cameras_[index]);
    hud.scoreboard = hud.scoreboard || app_.devices().wants_scoreboard(index);
  }
  presenter.draw_world(*frame, fraction, panes, app_.profile().settings.field_of_view_deg);
  if (app_.menu().open()) return;
  presenter.hud.draw(*presenter.canvas, window, *frame, fraction, panes, hud);
  for (std::size_t index = 0; index < panes.size(); ++index) {
    draw_guidance(*frame, panes[index], index);
  }
}

}  // namespace kirkwood::client

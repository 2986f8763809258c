#include "client/app/screens/viewer_screen.hpp"

#include <SDL.h>

#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/app/screens/timeline.hpp"

namespace kirkwood::client {
namespace {

constexpr std::int64_t kSeekTicks = std::int64_t{5} * sim::kTicksPerSecond;
constexpr std::chrono::milliseconds kCameraSettleTime{700};
/// Turns an angle of mouse motion into the rate that the free camera takes.
constexpr float kFreeTurnRadPerSecond = 2.4F;

template <class T>
sim::Vec3 fraction_of(const std::array<T, 3>& axes, float full) {
  return sim::Vec3(axes[0], axes[1], axes[2]) / full;
}

}  // namespace

ViewerScreen::ViewerScreen(App& app, std::unique_ptr<ReplayViewer> viewer)
    : app_(app), viewer_(std::move(viewer)), camera_(first_camera(app.profile().settings)) {}

void ViewerScreen::follow(sim::SeatId seat) {
  followed_ = seat;
  free_ = false;
  if (seat != sim::kNoSeat) viewer_->follow(seat);
}

void ViewerScreen::seek_by(std::int64_t ticks) {
  viewer_->seek(
      std::max<std::int64_t>(static_cast<std::int64_t>(viewer_->target_tick()) + ticks, 0));
}

void ViewerScreen::take_over() {
  if (flying_freely()) return app_.notify("follow a ship to take it over");
  viewer_->take_over(followed_, protocol::token_hash(token_, 0));
}

void ViewerScreen::play_on(sim::Result<replays::Resumption> resumption) {
  if (!resumption) return app_.report("Cannot take over", resumption.error().message);
  MatchPlan plan;
  plan.options.play.session.join = {
      .room = resumption->room, .names = {app_.profile().settings.names[0]}, .token = token_};
  plan.options.resume = std::move(*resumption);
  app_.later([&app = app_, plan] {
    app.devices().clear_seats();
    app.devices().assign_seats(1);
    app.play(plan);
  });
}

void ViewerScreen::act(const Action& action) {
  const Frame* frame = viewer_->feed().frame();
  if (frame == nullptr) return;
  settled_at_ = Clock::now() + kCameraSettleTime;
  switch (action.kind) {
    case ActionKind::PlayPause:
      return viewer_->set_paused(!viewer_->paused());
    case ActionKind::StepBack:
      return viewer_->step(-1);
    case ActionKind::StepForward:
      return viewer_->step(1);
    case ActionKind::SeekBack:
      return seek_by(-kSeekTicks);
    case ActionKind::SeekForward:
      return seek_by(kSeekTicks);
    case ActionKind::SeekStart:
      return viewer_->seek(viewer_->first_tick());
    case ActionKind::SeekEnd:
      return viewer_->seek(viewer_->last_tick());
    case ActionKind::Slower:
      return viewer_->set_speed(viewer_->speed() / 2);
    case ActionKind::Faster:
      return viewer_->set_speed(viewer_->speed() * 2);
    case ActionKind::PreviousShip:
      return follow(next_seat(frame->roster, followed_, -1));
    case ActionKind::NextShip:
      return follow(next_seat(frame->roster, followed_, 1));
    case ActionKind::Camera:
      if (!free_) camera_ = other_camera(camera_);
      return follow(followed_);
    case ActionKind::FreeCamera:
      if (free_) return follow(followed_);
      free_ = true;
      return;
    case ActionKind::TakeOver:
      return take_over();
    case ActionKind::Back:
      return app_.later([&app = app_] {
        app.show_title();
        app.menu().push(replays_page(app));
      });
    default:
      return;
  }
}

void ViewerScreen::handle(const SDL_Event& event, Point pointer) {
  if (free_) return;
  const TimelinePlaces places(app_.presenter().window->area());
  const bool click = event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
  if (click && theme::contains(places.button, pointer)) viewer_->set_paused(!viewer_->paused());
  if (click) dragging_ = theme::contains(places.track, pointer);
  if (event.type == SDL_MOUSEBUTTONUP) dragging_ = false;
  if (dragging_ && (click || event.type == SDL_MOUSEMOTION)) {
    viewer_->seek(tick_at(places, *viewer_, pointer.x));
  }
}

Screen::Status ViewerScreen::update() {
  if (const std::optional<std::string> notice = viewer_->take_notice()) app_.notify(*notice);
  if (auto match = viewer_->take_match()) play_on(std::move(*match));
  const Frame* frame = viewer_->feed().refresh();
  if (frame == nullptr) return {.title = "Starting", .ready = false};
  if (app_.presenter().window->minimised() && !viewer_->paused()) viewer_->set_paused(true);
  if (!free_ && (followed_ == sim::kNoSeat || !frame->roster[followed_].present)) {
    follow(next_seat(frame->roster, followed_, 1));
  }
  app_.presenter().take_events(viewer_->feed(), {&followed_, flying_freely() ? 0U : 1U});

  const Steering steering = app_.devices().take_free_steering();
  steering_ = {steering.input, free_ ? steering_.aim_rad + steering.aim_rad : sim::Vec3(0)};
  const bool steered = flying_freely() && (steering_.input.thrust != sim::Input{}.thrust ||
                                           steering_.input.turn != sim::Input{}.turn ||
                                           steering_.aim_rad != sim::Vec3(0));
  const Clock::time_point now = Clock::now();
  if (std::exchange(shown_tick_, frame->view.tick) != frame->view.tick || steered) {
    settled_at_ = now + kCameraSettleTime;
  }
  if (Browser* browser = app_.browser(); browser != nullptr && !viewer_->seeking()) {
    browser->show_replay(frame->view.tick, viewer_->paused(), viewer_->verified());
  }
  return {.title = viewer_->paused() ? "Replay, paused" : "Replay",
          .context = InputContext::Viewer,
          .still = viewer_->paused() && !viewer_->seeking() && now >= settled_at_,
          .captures_mouse = free_};
}

void ViewerScreen::draw(float seconds) {
  Presenter& presenter = app_.presenter();
  const Frame* frame = viewer_->feed().frame();
  if (frame == nullptr) return presenter.draw_nothing();
  const float fraction = viewer_->feed().fraction(viewer_->now());
  const Rect window = presenter.window->area();
  Pane pane;
  if (flying_freely()) {
    const sim::Input& input = steering_.input;
    const sim::Vec3 aim = std::exchange(steering_.aim_rad, sim::Vec3(0));
    pane = rig_.fly(*frame, seconds, window, fraction_of(input.thrust, sim::Input::kFullThrust),
                    fraction_of(input.turn, sim::Input::kFullTurn) +
                        aim / (kFreeTurnRadPerSecond * std::max(seconds, 0.001F)),
                    input.holds(sim::Input::kBoost));
    viewer_->look_from(pane.camera.position);
  } else {
    pane = rig_.follow(*frame, fraction, seconds, window, followed_, camera_);
  }
  presenter.draw_world(*frame, fraction, {&pane, 1}, app_.profile().settings.field_of_view_deg);
  if (app_.menu().open()) return;
  presenter.hud.draw(*presenter.canvas, window, *frame, fraction, {&pane, 1},
                     {.bottom_inset = TimelinePlaces(window).bar.height});
  draw_timeline(*presenter.canvas, window, *viewer_, app_.devices().last_device());
}

}  // namespace kirkwood::client

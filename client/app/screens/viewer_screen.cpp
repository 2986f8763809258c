#include "client/app/screens/viewer_screen.hpp"

#include <SDL.h>

#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/screens/overlays.hpp"

namespace kirkwood::client {
namespace {

constexpr std::int64_t kSeekTicks = std::int64_t{5} * sim::kTicksPerSecond;
constexpr std::chrono::milliseconds kCameraSettleTime{700};
/// A jump lands this long before a kill or the end of a round, to show how it came about.
constexpr sim::Tick kLeadInTicks = sim::Tick{3} * sim::kTicksPerSecond;

}  // namespace

ViewerScreen::ViewerScreen(App& app, std::unique_ptr<ReplayViewer> viewer,
                           std::filesystem::path path, const ReplayStart& start)
    : app_(app),
      viewer_(std::move(viewer)),
      path_(std::move(path)),
      // Not the app's, which may be busy with a whole list.
      scanner_(std::make_shared<ReplayScanner>(app.platform().make_driver("kirkwood-scan"),
                                               wake_main_thread)),
      linked_highlight_(start.highlight),
      camera_(first_camera(app.profile().settings)) {
  if (start.tick || start.highlight) viewer_->set_paused(true);
  if (start.tick) viewer_->seek(*start.tick);
  follow(start.seat.value_or(viewer_->first_seat()));
}

void ViewerScreen::follow(sim::SeatId seat) {
  wanted_ = followed_ = seat;
  free_ = false;
  if (seat != sim::kNoSeat) viewer_->follow(seat);
}

void ViewerScreen::choose_seat(const Frame& frame) {
  const sim::SeatId wanted = wanted_;
  const sim::SeatId seat = seat_to_follow(frame.roster, wanted, followed_);
  if (seat != followed_) follow(seat);
  if (wanted != sim::kNoSeat) wanted_ = wanted;
}

std::span<const ReplayMark> ViewerScreen::marks() const {
  return summary_ != nullptr ? summary_->marks : std::span<const ReplayMark>();
}

std::span<const replays::Highlight> ViewerScreen::highlights() const {
  return summary_ != nullptr ? summary_->highlights : std::span<const replays::Highlight>();
}

void ViewerScreen::play_highlight(const replays::Highlight& highlight) {
  viewer_->seek(highlight.from);
  if (highlight.seat != sim::kNoSeat) follow(highlight.seat);
  app_.notify(describe(highlight));
}

void ViewerScreen::open_linked_highlight() {
  if (summary_ == nullptr || !linked_highlight_) return;
  const std::size_t rank = *std::exchange(linked_highlight_, std::nullopt);
  if (rank <= highlights().size()) {
    play_highlight(highlights()[rank - 1]);
  } else {
    app_.notify("there is no such highlight in this replay, so here is all of it");
  }
  viewer_->set_paused(false);
}

ReplayVerdict ViewerScreen::verdict() const {
  if (!viewer_->verified() || (summary_ != nullptr && summary_->is_damaged))
    return ReplayVerdict::Damaged;
  return summary_ != nullptr && summary_->is_simulated ? ReplayVerdict::Verified
                                                       : ReplayVerdict::VerifiedSoFar;
}

void ViewerScreen::jump_to_mark(int step) {
  const auto landing = [&](const ReplayMark& mark) {
    const sim::Tick lead_in = mark.kind == ReplayMark::Kind::RoundStart ? 0 : kLeadInTicks;
    return mark.tick - std::min(lead_in, mark.tick - viewer_->first_tick());
  };
  // Going back while it plays must get past the mark that was just jumped to.
  const sim::Tick now = viewer_->target_tick();
  const sim::Tick slack = viewer_->paused() ? 0 : sim::kTicksPerSecond;
  std::optional<sim::Tick> nearest;
  const auto takes = [&](sim::Tick tick) {
    const bool is_that_way = step > 0 ? tick > now : tick + slack < now;
    if (!is_that_way || (nearest && (step > 0 ? tick > *nearest : tick < *nearest))) return false;
    nearest = tick;
    return true;
  };
  sim::SeatId seat = sim::kNoSeat;
  for (const ReplayMark& mark : marks()) {
    if (takes(landing(mark))) seat = mark.seat;
  }
  const replays::Highlight* highlight = nullptr;
  for (const replays::Highlight& each : highlights()) {
    if (takes(each.from)) highlight = &each;
  }
  if (highlight != nullptr) return play_highlight(*highlight);
  if (!nearest)
    return app_.notify(summary_ == nullptr ? "the marks are still being found"
                                           : "there is no mark that way");
  viewer_->seek(*nearest);
  if (seat != sim::kNoSeat) follow(seat);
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
  if (clipping_.is_recording()) {
    if (action.kind == ActionKind::Back) clipping_.cancel_video();
    return;
  }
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
    case ActionKind::PreviousMark:
      return jump_to_mark(-1);
    case ActionKind::NextMark:
      return jump_to_mark(1);
    case ActionKind::Clip:
      return clipping_.mark(followed_, camera_);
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
  if (free_ || clipping_.is_recording()) return;
  const TimelinePlaces places(app_.presenter().window->area());
  const bool click = event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
  if (click && contains(places.button, pointer)) viewer_->set_paused(!viewer_->paused());
  if (click) dragging_ = contains(places.track, pointer);
  if (event.type == SDL_MOUSEBUTTONUP) dragging_ = false;
  if (dragging_ && (click || event.type == SDL_MOUSEMOTION)) {
    viewer_->seek(tick_at(places, *viewer_, pointer.x));
  }
}

bool ViewerScreen::touch(const Finger& finger) {
  if (clipping_.is_recording()) return true;
  const TimelinePlaces places(app_.presenter().window->area());
  if (finger.phase == Finger::Phase::Down && contains(places.track, finger.at))
    seeking_finger_ = finger.id;
  if (seeking_finger_ != finger.id) return false;
  viewer_->seek(tick_at(places, *viewer_, finger.at.x));
  if (finger.phase == Finger::Phase::Up) seeking_finger_.reset();
  return true;
}

Screen::Status ViewerScreen::update() {
  if (const std::optional<std::string> notice = viewer_->take_notice()) app_.notify(*notice);
  if (auto match = viewer_->take_match()) play_on(std::move(*match));
  const Frame* frame = viewer_->feed().refresh();
  if (frame == nullptr) return {.title = "Starting", .ready = false};
  if (app_.presenter().window->minimised() && !viewer_->paused()) viewer_->set_paused(true);
  clipping_.update();
  if (summary_ == nullptr) summary_ = scanner_->summary_of(path_);
  open_linked_highlight();
  if (!free_) choose_seat(*frame);
  app_.presenter().take_events(viewer_->feed(), {&followed_, flying_freely() ? 0U : 1U});

  const bool steered = free_camera_.take_controls(app_.devices(), free_) && flying_freely();
  const Clock::time_point now = Clock::now();
  if (std::exchange(shown_tick_, frame->view.tick) != frame->view.tick || steered) {
    settled_at_ = now + kCameraSettleTime;
  }
  if (Browser* browser = app_.browser(); browser != nullptr && !viewer_->seeking()) {
    browser->show_replay(
        frame->view.tick, viewer_->paused(), followed_,
        Words() << verdict_text(verdict()) << ", " << provenance_text(summary_, *frame, followed_));
  }
  return {.title = viewer_->paused() ? "Replay, paused" : "Replay",
          .context = InputContext::Viewer,
          .still = viewer_->paused() && !viewer_->seeking() && now >= settled_at_ &&
                   !clipping_.is_recording(),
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
    pane = free_camera_.fly(rig_, *frame, seconds, window);
    viewer_->look_from(pane.camera.position);
  } else {
    pane = rig_.follow(*frame, fraction, seconds, window, followed_, camera_);
  }
  presenter.draw_world(*frame, fraction, {&pane, 1}, app_.profile().settings.field_of_view_deg);
  if (app_.menu().open()) return;
  if (clipping_.is_recording()) {
    if (clipping_.wants_hud())
      presenter.hud.draw(*presenter.canvas, window, *frame, fraction, {&pane, 1});
    return;
  }
  const float bottom = TimelinePlaces(window).bar.y;
  presenter.hud.draw(*presenter.canvas, window, *frame, fraction, {&pane, 1},
                     {.bottom_inset = window.height - bottom});
  if (flying_freely())
    free_camera_.draw_controls(app_.devices(), *presenter.canvas, {0, 0, window.width, bottom});
  draw_timeline(
      presenter, window, *viewer_,
      {marks(), highlights(), clipping_.marked(), verdict(),
       provenance_text(summary_, *frame, followed_), has_caveat(summary_, *frame, followed_)},
      app_.devices().last_device());
}

}  // namespace kirkwood::client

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
                           std::filesystem::path path, sim::SeatId seat)
    : app_(app),
      viewer_(std::move(viewer)),
      path_(std::move(path)),
      // Not the app's, which may be busy with a whole list.
      scanner_(std::make_shared<ReplayScanner>(app.platform().make_driver("kirkwood-scan"),
                                               wake_main_thread)),
      camera_(first_camera(app.profile().settings)) {
  follow(seat);
}

void ViewerScreen::follow(sim::SeatId seat) {
  wanted_ = followed_ = seat;
  free_ = false;
  if (seat != sim::kNoSeat) viewer_->follow(seat);
}

void ViewerScreen::choose_seat(const Frame& frame) {
  const auto is_taken = [&](sim::SeatId seat) {
    return seat != sim::kNoSeat && frame.roster[seat].present;
  };
  const sim::SeatId wanted = wanted_;
  const sim::SeatId seat = is_taken(wanted)      ? wanted
                           : is_taken(followed_) ? followed_
                                                 : next_seat(frame.roster, followed_, 1);
  if (seat != followed_) follow(seat);
  if (wanted != sim::kNoSeat) wanted_ = wanted;
}

std::span<const ReplayMark> ViewerScreen::marks() {
  if (summary_ == nullptr) summary_ = scanner_->summary_of(path_);
  return summary_ != nullptr ? summary_->marks : std::span<const ReplayMark>();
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
  const ReplayMark* best = nullptr;
  for (const ReplayMark& mark : marks()) {
    if (step > 0 ? landing(mark) <= now : landing(mark) + slack >= now) continue;
    if (best == nullptr || (landing(mark) < landing(*best)) == (step > 0)) best = &mark;
  }
  if (best == nullptr)
    return app_.notify(summary_ == nullptr ? "the marks are still being found"
                                           : "there is no mark that way");
  viewer_->seek(landing(*best));
  if (best->seat != sim::kNoSeat) follow(best->seat);
}

void ViewerScreen::mark_clip() {
  const sim::Tick here = viewer_->target_tick();
  if (clip_writer_) return app_.notify("the last clip is still being saved");
  if (!clip_from_) {
    clip_from_ = here;
    return app_.notify(
        "a clip starts here; play or seek to its end, and press that again to save it");
  }
  const sim::Tick other = *std::exchange(clip_from_, std::nullopt);
  if (other == here) return app_.notify("no clip was saved");
  clip_writer_ =
      std::make_unique<ClipWriter>(Clip{path_, std::min(here, other), std::max(here, other),
                                        app_.profile().files.replays, followed_},
                                   app_.platform().make_driver("kirkwood-clip"), wake_main_thread);
}

void ViewerScreen::announce_clip() {
  if (!clip_writer_ || clip_writer_->result() == nullptr) return;
  const sim::Result<std::filesystem::path> file = *clip_writer_->result();
  clip_writer_.reset();
  if (!file) return app_.notify("the clip was not saved: " + file.error().message);
  if (app_.browser() != nullptr) app_.browser()->save_file(*file);
  app_.notify("the clip is in Replays, as " + sim::to_plain_text(file->filename().string()));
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
    case ActionKind::PreviousMark:
      return jump_to_mark(-1);
    case ActionKind::NextMark:
      return jump_to_mark(1);
    case ActionKind::Clip:
      return mark_clip();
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
  if (click && contains(places.button, pointer)) viewer_->set_paused(!viewer_->paused());
  if (click) dragging_ = contains(places.track, pointer);
  if (event.type == SDL_MOUSEBUTTONUP) dragging_ = false;
  if (dragging_ && (click || event.type == SDL_MOUSEMOTION)) {
    viewer_->seek(tick_at(places, *viewer_, pointer.x));
  }
}

bool ViewerScreen::touch(const Finger& finger) {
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
  announce_clip();
  marks();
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
    pane = free_camera_.fly(rig_, *frame, seconds, window);
    viewer_->look_from(pane.camera.position);
  } else {
    pane = rig_.follow(*frame, fraction, seconds, window, followed_, camera_);
  }
  presenter.draw_world(*frame, fraction, {&pane, 1}, app_.profile().settings.field_of_view_deg);
  if (app_.menu().open()) return;
  const float bottom = TimelinePlaces(window).bar.y;
  presenter.hud.draw(*presenter.canvas, window, *frame, fraction, {&pane, 1},
                     {.bottom_inset = window.height - bottom});
  if (flying_freely())
    free_camera_.draw_controls(app_.devices(), *presenter.canvas, {0, 0, window.width, bottom});
  draw_timeline(presenter, window, *viewer_,
                {marks(), clip_from_, verdict(), provenance_text(summary_, *frame, followed_),
                 has_caveat(summary_, *frame, followed_)},
                app_.devices().last_device());
}

}  // namespace kirkwood::client

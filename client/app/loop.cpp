// One turn of the app's loop: events, the screen's update, and then a frame or sleep.

#include <SDL.h>

#include <utility>

#include "client/app/app.hpp"
#include "client/app/menu/theme.hpp"
#include "client/app/screens/backdrop.hpp"
#include "client/app/screenshot.hpp"
#include "client/browser_build.hpp"

namespace kirkwood::client {
namespace {

/// The sound device stays open this long after a menu's sound, as another is likely to follow.
constexpr std::chrono::seconds kMenuSoundTime{2};
/// Cameras move no further than this in one frame, as after a sleep.
constexpr float kLongestFrameSeconds = 0.1F;

/// A resting stick keeps sending events, so those of pads count only once they cause an action.
bool may_change_picture(const SDL_Event& event) {
  return event.type < SDL_JOYAXISMOTION || event.type >= SDL_FINGERDOWN;
}

std::optional<MenuSound> menu_sound_of(ActionKind kind) {
  using enum ActionKind;
  if (kind == Up || kind == Down || kind == Left || kind == Right) return MenuSound::Move;
  if (kind == Confirm || kind == Back || kind == Start || kind == SeatTaken || kind == SeatLeft) {
    return MenuSound::Confirm;
  }
  return std::nullopt;
}

}  // namespace

bool App::turn() {
  const Need need = take_events();
  if (!running_) return false;
  if (need.frame) {
    draw();
    limiter_.wait(*presenter_->window, profile_.settings.frame_cap);
  } else {
    await_event(need.deadline);
  }
  return running_;
}

App::Need App::take_events() {
  SDL_Event event;
  while (SDL_PollEvent(&event) != 0) handle(event);
  take_actions();
  if (const std::optional<std::string> pad = devices_.take_unknown_pad()) {
    notify("the pad " + sim::in_quotes(*pad) + " has an unknown layout, so it cannot be used" +
           (browser_ != nullptr
                ? ""
                : "; SDL_GAMECONTROLLERCONFIG can describe it, as playing.md says"));
  }
  if (menu_stale_.exchange(false)) {
    menu_.refresh();
    stale_ = true;
  }
  update();

  const Clock::time_point now = Clock::now();
  if (!notice_.empty() && now >= notice_ends_) {
    notice_.clear();
    stale_ = true;
  }
  const bool counting = launch_.frames > 0;
  const bool hidden = presenter_->window->minimised() && !counting;
  const bool quiet = hidden || (status_.still && now >= quiet_from_);
  presenter_->sound.set_volume(profile_.settings.volume);
  presenter_->sound.set_paused(quiet);
  if (!hidden && (stale_ || counting || !status_.still)) return {.frame = true};

  std::optional<Clock::time_point> deadline = devices_.next_repeat();
  const auto wake_by = [&](Clock::time_point time) {
    deadline = std::min(deadline.value_or(time), time);
  };
  if (!notice_.empty()) wake_by(notice_ends_);
  if (!quiet) wake_by(quiet_from_);
  return {.deadline = deadline};
}

void App::handle(const SDL_Event& event) {
  stale_ = stale_ || may_change_picture(event);
  if (event.type == SDL_QUIT) quit();
  if (event.type == SDL_WINDOWEVENT) {
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) focused_ = true;
    if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) focused_ = false;
  }
  const float scale = presenter_->window->pixels_per_point();
  if (event.type == SDL_MOUSEMOTION) pointer_ = Point(event.motion.x, event.motion.y) * scale;
  if (event.type == SDL_MOUSEBUTTONDOWN) pointer_ = Point(event.button.x, event.button.y) * scale;

  const bool rebinding = devices_.capturing();
  devices_.handle(event, Clock::now());
  if (!menu_.open()) {
    screen_->handle(event, pointer_);
  } else if (!rebinding) {
    menu_.handle(event, pointer_, presenter_->window->area());
    if (event.type == SDL_MOUSEBUTTONDOWN) update();
  }
  take_actions();
}

void App::take_actions() {
  while (const std::optional<Action> action = devices_.next_action(Clock::now())) perform(*action);
}

void App::perform(const Action& action) {
  act(action);
  // The next event must mean what it does on the page that this one led to.
  update();
  stale_ = true;
}

void App::paste(std::string_view text) {
  menu_.paste(text);
  stale_ = true;
}

void App::act(const Action& action) {
  if (action.kind == ActionKind::Fullscreen) {
    toggle_fullscreen();
    return menu_.refresh();
  }
  if (!menu_.open()) return screen_->act(action);
  if (const std::optional<MenuSound> sound = menu_sound_of(action.kind)) {
    presenter_->sound.set_paused(false);
    presenter_->sound.play(*sound);
    quiet_from_ = Clock::now() + kMenuSoundTime;
  }
  menu_.act(action);
}

void App::update() {
  const bool was_still = status_.still;
  do {
    if (later_) std::exchange(later_, nullptr)();
    if (!screen_) screen_ = std::make_unique<Backdrop>(*this);
    status_ = screen_->update();
  } while (later_);
  stale_ = stale_ || status_.still != was_still;

  const InputContext context = menu_.open() ? menu_.context() : status_.context;
  if (context != context_) {
    context_ = context;
    devices_.set_context(context);
    if (context == InputContext::Text) {
      SDL_StartTextInput();
    } else {
      SDL_StopTextInput();
    }
  }
  const bool captured = status_.captures_mouse && !menu_.open();
  if (captured != std::exchange(mouse_captured_, captured)) {
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    if (browser_ != nullptr) browser_->want_mouse(captured);
  }
  const bool may_sleep = menu_.open() || status_.still;
  if (std::exchange(screen_may_sleep_, may_sleep) != may_sleep)
    may_sleep ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
  apply_settings();
  name_window();
}

void App::apply_settings() {
  const Settings& settings = profile_.settings;
  appearance() = {settings.colour_blind, settings.calm, settings.text_size};
  presenter_->render_scale = settings.render_scale;
  if (std::exchange(vsync_wanted_, settings.vsync) != settings.vsync)
    presenter_->window->set_vsync(settings.vsync);
}

void App::name_window() {
  std::string_view subject = status_.title;
  if (menu_.open())
    subject = menu_.page().logo ? "Main menu" : std::string_view(menu_.page().title);
  if (menu_.entry() != nullptr) subject = menu_.entry()->label();
  if (subject == window_subject_) return;
  window_subject_ = subject;
  SDL_SetWindowTitle(presenter_->window->handle(), (window_subject_ + " - Kirkwood").c_str());
}

void App::draw() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<float> elapsed = now - std::exchange(drawn_at_, now);
  screen_->draw(std::min(elapsed.count(), kLongestFrameSeconds));
  Window& window = *presenter_->window;
  const Rect area = window.area();
  if (menu_.open()) menu_.draw(*presenter_->canvas, area, devices_.last_device());
  if (!notice_.empty()) {
    const float u = theme::unit(area);
    presenter_->caption({area.width / 2, 130 * u}, notice_, 18 * u, 800 * u);
  }
  presenter_->canvas->end();

  if (status_.ready && ++frames_ == launch_.frames) {
    quit();
    if constexpr (!kBrowserBuild) {
      const std::string& file = launch_.screenshot;
      if (const auto error = file.empty() ? std::nullopt : save_screenshot(window, file)) {
        report("Cannot save the screenshot", error->message);
      }
    }
  }
  window.swap();
  stale_ = false;
}

}  // namespace kirkwood::client

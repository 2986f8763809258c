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

std::optional<Finger> finger_in(const SDL_Event& event, Rect window) {
  using enum Finger::Phase;
  if (event.type != SDL_FINGERDOWN && event.type != SDL_FINGERMOTION && event.type != SDL_FINGERUP)
    return std::nullopt;
  // A laptop's trackpad reports its fingers too.
  if (SDL_GetTouchDeviceType(event.tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT) return std::nullopt;
  return Finger{event.type == SDL_FINGERDOWN ? Down
                : event.type == SDL_FINGERUP ? Up
                                             : Move,
                event.tfinger.fingerId,
                {event.tfinger.x * window.width, event.tfinger.y * window.height}};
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
  drawing_steadily_ = false;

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
  if (const std::optional<Finger> finger = finger_in(event, presenter_->window->area()))
    return touch(*finger);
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

void App::touch(const Finger& finger) {
  const bool lands = finger.phase == Finger::Phase::Down;
  if (lands) devices_.use_touch();
  if (menu_.open()) {
    if (!typing_on_page_) menu_.touch(finger, presenter_->window->area());
  } else if (const std::optional<Action> action =
                 lands ? presenter_->buttons.at(finger.at) : std::nullopt) {
    return perform(*action);
  } else if (!screen_->touch(finger)) {
    return devices_.touch_controls().handle(finger);
  }
  update();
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

void App::finish_text(const std::optional<std::string>& text) {
  typing_on_page_ = false;
  menu_.finish_entry(text);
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
  const bool captured =
      status_.captures_mouse && !menu_.open() && devices_.last_device() != DeviceKind::Touch;
  if (captured != std::exchange(mouse_captured_, captured)) {
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    if (browser_ != nullptr) browser_->want_mouse(captured);
  }
  const bool may_sleep = menu_.open() || status_.still;
  if (std::exchange(screen_may_sleep_, may_sleep) != may_sleep)
    may_sleep ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
  apply_settings();
  offer_phones_keyboard();
  name_window();
}

void App::offer_phones_keyboard() {
  const TextEntry* entry = menu_.entry();
  if (typing_on_page_ && entry == nullptr) {
    typing_on_page_ = false;
    browser_->stop_asking_for_text();
  } else if (!typing_on_page_ && entry != nullptr && browser_ != nullptr && appearance().touch) {
    typing_on_page_ = true;
    browser_->ask_for_text(entry->label(), entry->field());
  }
}

TextStyle App::notice_style() const {
  const Rect area = presenter_->window->area();
  const float u = theme::unit(area);
  return {.size = 17 * u,
          .colour = theme::kOnAccent,
          .align = Align::Centre,
          .max_width = area.width - 24 * u};
}

void App::apply_settings() {
  const Settings& settings = profile_.settings;
  appearance() = {settings.colour_blind,
                  settings.calm,
                  settings.text_size,
                  presenter_->window->pixels_per_point(),
                  devices_.last_device() == DeviceKind::Touch,
                  appearance().notice_height};
  // A run that counts its frames is to draw the same picture on any machine.
  const bool adapts = settings.auto_render_scale && launch_.frames == 0;
  presenter_->render_scale =
      std::max(settings.render_scale * (adapts ? auto_scale_.scale() : 1), kRenderScaleRange.least);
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
  if (std::exchange(drawing_steadily_, true))
    auto_scale_.note_frame(elapsed.count(), profile_.settings.frame_cap);
  Window& window = *presenter_->window;
  Canvas& canvas = *presenter_->canvas;
  const Rect area = window.area();
  // All else makes way for the notice, so that it covers nothing.
  const TextStyle notice = notice_style();
  appearance().notice_height =
      notice_.empty() ? 0 : std::ceil(canvas.paragraph_height(notice_, notice) + notice.size / 2);

  presenter_->buttons.clear();
  screen_->draw(std::min(elapsed.count(), kLongestFrameSeconds));
  if (menu_.open()) menu_.draw(canvas, area, devices_.last_device());
  if (!typing_on_page_) menu_.draw_entry(canvas, area, devices_.last_device());
  if (!notice_.empty()) {
    const float top = theme::bottom_of(area);
    canvas.rect({0, top, area.width, area.height - top}, theme::kAccent);
    canvas.paragraph({area.width / 2, top + 0.92F * notice.size}, notice_, notice);
  }
  canvas.end();
  if (const std::optional<LevelShown> level = menu_.level_shown())
    presenter_->level_picture.draw(presenter_->scene, canvas, *level, menu_.aside(area), area);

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

#include "client/web/tab.hpp"

#include <SDL.h>

#include "client/draw/fonts.hpp"
#include "client/web/page_calls.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {
namespace {

using protocol::Time;

/// Pads send no events in a browser, and have to be asked. While frames are slow, this also keeps
/// the controls from lapsing.
constexpr Time kPollInterval = std::chrono::milliseconds(25);

GlyphImage paint_text(const std::string& text, int size) {
  const int advance = page_measure_text(text.c_str(), size);
  const int margin = size / 4;
  GlyphImage image{.left = -margin,
                   .top = -size - margin,
                   .width = advance + 2 * margin,
                   .height = size + 3 * margin,
                   .advance = advance};
  image.coverage.resize(static_cast<std::size_t>(image.width) * image.height);
  page_paint_text(text.c_str(), size, -image.left, -image.top, image.width, image.height,
                  image.coverage.data());
  return image;
}

}  // namespace

std::optional<sim::Error> Tab::open(const std::string& name, const std::string& password) {
  text_painter() = paint_text;
  sim::Result<std::unique_ptr<App>> opened = App::open({.password = password}, platform(), this);
  if (!opened) return opened.error();
  app_ = std::move(*opened);
  name_on_page_ = name;
  if (!name.empty()) app_->set_name(name);
  const auto on_event = [](void* context, SDL_Event* event) {
    if (event->type == SDL_POLLSENTINEL) return 0;
    Tab& tab = *static_cast<Tab*>(context);
    if (std::exchange(tab.app_due_, {}) != Time{}) tab.wake_at(tab.app_due_);
    return 0;
  };
  SDL_AddEventWatch(on_event, this);
  return std::nullopt;
}

bool Tab::turn_app() {
  const App::Need need = app_->take_events();
  app_due_ = need.deadline ? Time(need.deadline->time_since_epoch()) : protocol::kNever;
  if (need.frame || SDL_NumJoysticks() > 0)
    app_due_ = std::min(app_due_, os::steady_now() + kPollInterval);
  if (need.frame) page_request_frame();
  return need.frame;
}

void Tab::run_due() {
  platform().poll_due();
  if (os::steady_now() >= app_due_) turn_app();
  wake_at(app_due_);
}

void Tab::refresh() {
  app_due_ = {};
  run_due();
}

void Tab::draw_frame() {
  platform().poll_due();
  if (turn_app() && app_->take_frame()) app_->draw();
  wake_at(app_due_);
}

void Tab::show_menu() {
  page_show_menu();
}

void Tab::show_room(const protocol::SessionOptions& session) {
  const protocol::JoinRequest& join = session.join;
  page_show_room(join.room.c_str(), session.password.c_str(), join.room_password.c_str(),
                 static_cast<int>(join.names.size()),
                 join.spec.options && join.spec.options->warm_up, join.unlisted, join.was_locked);
}

void Tab::show_replay(sim::Tick tick, bool paused, sim::SeatId seat, std::string_view claims) {
  page_show_replay(static_cast<double>(tick), paused, seat, std::string(claims).c_str());
}

void Tab::offer_retry(const std::string& title, const protocol::Ending& ending) {
  tell_page_of_failure(title, ending);
}

void Tab::want_mouse(bool wanted) {
  page_want_mouse(wanted);
}

void Tab::ask_for_text(const std::string& label, const TextField& field) {
  page_ask_for_text(label.c_str(), field.text.c_str(), static_cast<int>(field.max_bytes),
                    field.secret);
}

void Tab::stop_asking_for_text() {
  page_stop_asking_for_text();
}

void Tab::keep_profile() {
  page_keep_profile();
  if (!app_ || !app_->profile().settings.knows_name()) return;
  const std::string& name = app_->profile().settings.names[0];
  if (std::exchange(name_on_page_, name) != name) page_show_name(name.c_str());
}

void Tab::save_file(const std::filesystem::path& file) {
  page_save_file(file.c_str());
}

bool Tab::start_video() {
  return page_start_video();
}

void Tab::show_video_progress(int percent) {
  page_show_video_progress(percent);
}

void Tab::end_video(const std::string& name) {
  page_end_video(name.c_str());
}

bool Tab::copy_text(const std::string& text) {
  return page_copy_text(text.c_str());
}

void Tab::choose_replay() {
  page_choose_replay();
}

void Tab::go_to_front_page() {
  page_go_to_front_page();
}

}  // namespace kirkwood::client

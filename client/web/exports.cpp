// The functions that the web page calls. `kirkwood_open` comes first, or on the front page
// `kirkwood_make_room`. Text is UTF-8, as it stands in the page's address or was typed, and is
// empty for a value that was not given.

#include "client/app/pages/pages.hpp"
#include "client/web/room_maker.hpp"
#include "client/web/tab.hpp"
#include "sim/typed/values.hpp"

namespace {

using namespace kirkwood;
using namespace kirkwood::client;

Program* program = nullptr;  ///< It lasts as long as the page.
Tab* tab = nullptr;          ///< The same, unless this is the front page.

sim::Result<Destination> destination_on(const HostPort& server, const char* query) {
  return typed_destination("http://" + text_of(server) + "/" + query);
}

std::string players_name(const char* typed) {
  return sim::typed_name(sim::to_plain_text(typed), sim::Name::kMaxBytes);
}

}  // namespace

extern "C" {

bool kirkwood_open(const char* host, std::uint16_t port, std::uint16_t game_port,
                   const char* menu_url, const char* typed_name, const char* password,
                   bool by_touch) {
  program = tab = new Tab({host, port}, game_port, menu_url);
  if (const std::optional<sim::Error> error = tab->open(players_name(typed_name), password)) {
    tell_page_of_failure("The game cannot start", {.explanation = error->message});
    return false;
  }
  if (by_touch) tab->app().devices().use_touch();
  tab->refresh();
  return true;
}

void kirkwood_make_room(const char* host, std::uint16_t port, const char* query,
                        const char* typed_name, const char* password, const char* room_password) {
  const sim::Result<Destination> link = destination_on({host, port}, query);
  if (!link)
    return tell_page_of_failure("Cannot make the room", {.explanation = link.error().message});
  auto* maker = new RoomMaker;
  program = maker;
  maker->make({host, port}, *link, players_name(typed_name), password, room_password);
}

void kirkwood_join(const char* query, const char* room_password) {
  App& app = tab->app();
  const sim::Result<Destination> link = destination_on(tab->server(), query);
  if (!link) return tell_page_of_failure("Cannot join", {.explanation = link.error().message});
  Launch launch = app.launch();
  launch.go_to(*link);
  launch.server = tab->server();
  MatchPlan plan = plan_for(launch, app.profile().settings);
  plan.options.play.session.join.room_password = room_password;
  app.devices().assign_seats(launch.seat_count());
  app.play(plan);
  tab->refresh();
}

void kirkwood_offer_identity(const char* link) {
  offer_identity(tab->app(), link);
  tab->refresh();
}

void kirkwood_watch(const char* path, const char* tick, const char* seat, const char* highlight) {
  tab->app().watch_replay(
      path, {sim::typed_whole(tick, 0, UINT64_MAX), sim::typed_whole(seat, 0, sim::kMaxSeats - 1),
             sim::typed_whole(highlight, 1, UINT32_MAX)});
  tab->refresh();
}

/// For Esc, which a browser keeps to itself while the mouse is captured.
void kirkwood_pause() {
  if (!tab->app().menu().open()) tab->app().perform({ActionKind::Pause});
  tab->refresh();
}

/// For the page's own button that cancels a video.
void kirkwood_go_back() {
  tab->app().perform({ActionKind::Back});
  tab->refresh();
}

/// Takes a tap while the browser still counts it as the player's own doing, which opening the
/// phone's keyboard and copying need.
void kirkwood_take_events() {
  tab->refresh();
}

void kirkwood_finish_text(const char* text, bool accepted) {
  tab->app().finish_text(accepted ? std::optional<std::string>(text) : std::nullopt);
  tab->refresh();
}

void kirkwood_notify(const char* message) {
  tab->app().notify(message);
  tab->refresh();
}

void kirkwood_paste(const char* text) {
  tab->app().paste(text);
  tab->refresh();
}

void kirkwood_save_profile() {
  tab->app().save_profile();
}

void kirkwood_frame() {
  tab->draw_frame();
}

void kirkwood_timer() {
  program->run_due();
}

void kirkwood_receive(const std::uint8_t* bytes, std::size_t size) {
  program->platform().receive({bytes, size});
  program->run_due();
}

void kirkwood_note_socket(bool open) {
  program->platform().note_socket(open);
  program->run_due();
}
}

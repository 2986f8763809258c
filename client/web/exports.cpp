// The functions that the web page calls. `kirkwood_open` comes first. Text is UTF-8, as it stands
// in the page's address or was typed, and is empty for a value that was not given.

#include "client/web/page_calls.hpp"
#include "client/web/tab.hpp"
#include "sim/typed/values.hpp"

namespace {

using namespace kirkwood;
using namespace kirkwood::client;

Tab* tab = nullptr;  ///< It lasts as long as the page.

}  // namespace

extern "C" {

bool kirkwood_open(const char* host, std::uint16_t port, const char* typed_name,
                   const char* password) {
  const std::string name = sim::typed_name(sim::to_plain_text(typed_name), sim::Name::kMaxBytes);
  tab = new Tab({host, port});
  if (const std::optional<sim::Error> error = tab->open(name, password)) {
    page_offer_retry("The game cannot start", error->message.c_str());
    return false;
  }
  tab->refresh();
  return true;
}

void kirkwood_join(const char* query, const char* room_password) {
  App& app = tab->app();
  const sim::Result<Destination> link =
      typed_destination("http://" + text_of(tab->server()) + "/" + query);
  if (!link) return page_offer_retry("Cannot join", link.error().message.c_str());
  Launch launch = app.launch();
  launch.go_to(*link);
  launch.server = tab->server();
  MatchPlan plan = plan_for(launch, app.profile().settings);
  plan.options.play.session.join.room_password = room_password;
  app.devices().assign_seats(launch.seat_count());
  app.play(plan);
  tab->refresh();
}

void kirkwood_watch(const char* path, const char* tick) {
  tab->app().show_title();  // which leaves any match
  tab->app().watch_replay(path, sim::typed_whole(tick, 0, UINT64_MAX));
  tab->refresh();
}

/// For the page's own buttons, and for Esc, which a browser keeps to itself while the mouse is
/// captured.
void kirkwood_act(const char* name) {
  const std::string_view wanted = name;
  App& app = tab->app();
  if (wanted == "back") app.perform({ActionKind::Back});
  if (!app.menu().open()) {
    if (wanted == "pause") app.perform({ActionKind::Pause});
    if (wanted == "camera") app.perform({ActionKind::Camera});
    if (wanted == "next-ship") app.perform({ActionKind::NextShip});
  }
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
  tab->run_due();
}

void kirkwood_receive(const std::uint8_t* bytes, std::size_t size) {
  tab->platform().receive({bytes, size});
  tab->run_due();
}

void kirkwood_note_socket(bool open) {
  tab->platform().note_socket(open);
  tab->run_due();
}
}

#include "client/app/menu/items.hpp"
#include "client/app/menu/theme.hpp"
#include "client/app/pages/pages.hpp"
#include "client/hud/wording.hpp"

namespace kirkwood::client {
namespace {

Item seat_item(App& app, std::size_t seat) {
  const SeatStatus status = app.devices().seat(seat);
  if (!status.taken)
    return {.label = "Free seat", .value = "Press Space or A", .mark = theme::kDim.faded(0.3F)};
  std::string& name = app.profile().settings.names[seat];
  const auto rename = [&app, &name, seat](const std::string& typed) {
    if (seat == 0) return app.set_name(typed);
    if (!typed.empty()) name = typed;
  };
  return {.label = name,
          .value = status.connected ? std::string(status.device_name) : "Unplugged",
          .hint = "Choose to change this name.",
          .field = TextField{.text = name, .max_bytes = sim::Name::kMaxBytes, .accept = rename},
          .mark = colour_of(seat_colour(seat))};
}

using Teams = std::array<int, kLocalSeats>;

Item team_item(App& app, std::size_t seat, Teams& teams) {
  const auto team = static_cast<sim::Team>(teams[seat]);
  Item item =
      choice(app.profile().settings.names[seat] + "'s team", teams[seat], 0, 2,
             std::string(name_of(team)), "Bots, and whoever takes any team, even out the sides.");
  item.mark = colour_of(team_colour(team));
  return item;
}

void start(App& app, MatchPlan plan, const Teams& teams, const PageSource& origin) {
  Devices& devices = app.devices();
  if (devices.seats_taken() == 0) devices.assign_seats(1);
  for (std::size_t seat = 0; seat < kLocalSeats; ++seat) {
    if (!devices.seat(seat).taken) continue;
    plan.options.play.choices.teams[plan.options.play.session.join.names.size()] =
        static_cast<sim::Team>(teams[seat]);
    plan.options.play.session.join.names.push_back(app.profile().settings.names[seat]);
  }
  devices.close_seat_gaps();
  app.play(plan, origin);
}

PageSource seats_page(App& app, const MatchPlan& plan, const PageSource& origin) {
  return [&app, plan, origin, teams = std::make_shared<Teams>()] {
    Page page{.title = "Who is playing?",
              .note =
                  "Up to four share this screen, on the keyboard and on "
                  "pads. Esc or B gives up a seat.",
              .first_choice = kLocalSeats,
              .start = [&app, plan, origin, teams] { start(app, plan, *teams, origin); },
              .takes_seats = true};
    for (std::size_t seat = 0; seat < kLocalSeats; ++seat)
      page.items.push_back(seat_item(app, seat));
    page.items.push_back(button("Start", page.start));
    for (std::size_t seat = 0; seat < kLocalSeats && plan.has_teams(); ++seat) {
      if (app.devices().seat(seat).taken) page.items.push_back(team_item(app, seat, *teams));
    }
    return page;
  };
}

}  // namespace

void choose_seats(App& app, const MatchPlan& plan, const PageSource& origin) {
  app.devices().clear_seats();
  // Fingers have the screen to themselves, so there is nobody else to seat.
  const auto go_on = [&app, plan, origin,
                      alone = app.devices().last_device() == DeviceKind::Touch] {
    alone ? start(app, plan, {}, origin) : app.menu().push(seats_page(app, plan, origin));
  };
  if (app.profile().settings.knows_name()) return go_on();
  const auto accept = [&app, go_on](const std::string& typed) {
    app.set_name(typed);
    go_on();
  };
  app.menu().ask("Your name", {.max_bytes = sim::Name::kMaxBytes, .accept = accept});
}

Item name_item(App& app) {
  Item item = text_field("Your name", app.profile().settings.names[0], sim::Name::kMaxBytes,
                         "What the others see.");
  item.field->accept = [&app](const std::string& typed) { app.set_name(typed); };
  return item;
}

}  // namespace kirkwood::client

// The pages that open over a match.

#include "client/app/menu/items.hpp"
#include "client/app/menu/theme.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/hud/standings.hpp"
#include "client/hud/wording.hpp"
#include "sim/typed/counted.hpp"

namespace kirkwood::client {
namespace {

constexpr std::size_t kMostAddressesShown = 3;
constexpr std::size_t kMostStandings = 8;

Item restart_button(App& app, const char* label, MatchPlan plan, const Frame& frame) {
  if (plan.campaign_level() > 0)
    plan.options.match.levels = sim::LevelChoice::from(frame.level.number);
  plan.options.play.choices = {.teams = plan.options.play.choices.teams};
  return button(label, [&app, plan] {
    app.show_title();  // so that a hosted game frees its port
    app.play(plan);
  });
}

Item asking_first_if_guests(const RunningMatch& match, const Item& action) {
  if (match.game.guests() == 0) return action;
  const std::string note =
      "This ends the game for your " + sim::counted(match.game.guests(), "guest") + " too.";
  return button(
      action.label,
      [&app = match.app, note, action] {
        app.menu().push(confirm_page(app, "End the game?", note, action));
      },
      note);
}

std::string text_of(const Words& words) {
  return std::string(std::string_view(words));
}

std::string wait_note(const std::string& reason) {
  return "Please wait: " + reason + ".";
}

Item next_arena_item(const std::vector<protocol::RoomFacts::Level>& arenas, std::uint8_t in_turn,
                     protocol::Choices& choices) {
  const std::size_t count = arenas.size();
  const std::size_t next = (choices.next_level < count ? choices.next_level : in_turn) % count;
  return {.label = "Next arena",
          .value = arenas[next].name,
          .adjust = [&choices, next,
                     count](int step) { choices.next_level = (next + count + step) % count; },
          .level = arena_shown(arenas[next])};
}

std::vector<Item> standings(const Frame& frame) {
  std::vector<Item> items;
  const Standings best = Standings(frame.roster).shortened(kMostStandings, frame.seats.span());
  for (const Standing& row : best.rows()) {
    const sim::SeatId seat = row.seat;
    const protocol::Player& player = frame.roster[seat];
    std::string value = sim::counted(player.score.points, "point");
    if (rules_of(frame.view.mode).rivals) value += ", " + sim::counted(player.score.kills, "kill");
    items.push_back({.label = text_of(Words() << row.place << "  " << sign_of(player.team)
                                              << player.name.view()),
                     .value = value,
                     .mark = colour_of(seat_colour(frame.view, seat))});
  }
  return items;
}

}  // namespace

Item exit_button(App& app) {
  if (app.browser() == nullptr) return button("Quit", [&app] { app.quit(); });
  return button(
      "Rooms",
      [&app] {
        app.show_title();  // which gives up any seats
        app.browser()->go_to_front_page();
      },
      "Back to the server's front page.");
}

PageSource message_page(App& app, const std::string& title, const std::string& message) {
  return [&app, title, message] {
    return Page{
        .title = title, .note = message, .items = {button("OK", [&app] { app.menu().pop(); })}};
  };
}

PageSource password_page(App& app, const std::string& title, const protocol::Ending& ending,
                         const MatchPlan& plan, const PageSource& origin) {
  const bool of_room = ending.cause == protocol::EndCause::RoomPassword;
  const auto try_again = [&app, of_room, plan, origin](const std::string& typed) {
    MatchPlan retry = plan;
    protocol::SessionOptions& session = retry.options.play.session;
    (of_room ? session.join.room_password : session.password) = typed;
    app.play(retry, origin);
  };
  const Item field{
      .label = of_room ? "Room's password" : "Server's password",
      .hint = "Choose this to type it.",
      .field = TextField{.max_bytes = of_room ? protocol::kMaxRoomPasswordBytes : kMaxPasswordBytes,
                         .secret = true,
                         .accept = try_again}};
  return [&app, title, note = ending.explanation, field] {
    return Page{.title = title,
                .note = note,
                .items = {field, button("Cancel", [&app] { app.menu().pop(); })}};
  };
}

PageSource full_room_page(App& app, const std::string& title, const protocol::Ending& ending,
                          const MatchPlan& plan, const PageSource& origin) {
  MatchPlan watching = plan;
  protocol::JoinRequest& join = watching.options.play.session.join;
  if (!join.names.empty()) join.spectator_name = join.names[0];
  join.names.clear();
  return [&app, title, note = ending.explanation, plan, watching, origin] {
    return Page{.title = title,
                .note = note,
                .items = {button("Watch", [&app, watching, origin] { app.play(watching, origin); }),
                          button("Try again", [&app, plan, origin] { app.play(plan, origin); }),
                          button("Cancel", [&app] { app.menu().pop(); })}};
  };
}

PageSource confirm_page(App& app, const std::string& title, const std::string& note,
                        const Item& action) {
  return [&app, title, note, action] {
    return Page{.title = title,
                .note = note,
                .items = {button("Cancel", [&app] { app.menu().pop(); }), action}};
  };
}

Item leave_button(const RunningMatch& match) {
  return asking_first_if_guests(match,
                                button("Main menu", [&app = match.app] { app.show_title(); }));
}

std::string standstill_note(const Frame& frame) {
  if (!frame.wait_reason.empty()) return wait_note(frame.wait_reason);
  return frame.reconnecting ? "The connection was lost. Reconnecting…" : "";
}

PageSource connecting_page(App& app, const HostPort& server, const std::string& wait_reason) {
  return [&app, server, &wait_reason] {
    const auto cancel = [&app] { app.show_title(); };
    const std::string port =
        app.browser() != nullptr ? "" : " on UDP port " + std::to_string(server.port);
    return Page{.title = "Connecting",
                .note = wait_reason.empty() ? "Calling " + server.host + port + "."
                                            : wait_note(wait_reason),
                .items = {button("Cancel", cancel)},
                .back = cancel,
                .back_label = "cancel"};
  };
}

PageSource hosting_page(const RunningMatch& match) {
  return [match] {
    const std::string port = std::to_string(match.game.port());
    Page page{.title = "Hosting", .start = [&app = match.app] { app.menu().pop(); }};
    page.note =
        !match.plan.options.hosting->bind.empty()
            ? "Only games on this computer can join, on UDP port " + port + "."
            : "Friends on your network find this game under \"Join a game\", or enter an address "
              "below. For friends elsewhere, forward UDP port " +
                  port + " on your router to this computer, and give them your public address.";
    for (const std::string& address : match.game.addresses()) {
      if (page.items.size() == kMostAddressesShown) break;
      page.items.push_back({.label = address, .mark = theme::kGood});
    }
    page.items.push_back({.label = "Guests", .value = std::to_string(match.game.guests())});
    page.items.push_back(button("Continue", page.start, "The pause menu shows this page again."));
    return page;
  };
}

PageSource pause_page(const RunningMatch& match) {
  return [match] {
    App& app = match.app;
    const MatchPlan& plan = match.plan;
    const Frame& frame = match.frame();
    const bool shared = plan.server || match.game.guests() > 0;
    Page page{.title = shared ? "Menu" : "Paused",
              .note = shared ? standstill_note(frame) : "",
              .start = [&app] { app.menu().clear(); },
              .back_label = "resume"};
    page.shows_room = plan.is_networked();
    if (shared && page.note.empty())
      page.note = "The game goes on in the room " + sim::in_quotes(frame.room) + ".";
    const std::vector<std::string>& names = plan.options.play.session.join.names;
    const std::optional<std::size_t> waiting = app.devices().waiting_seat();
    if (waiting && *waiting < names.size() && !plan.options.play.autopilot) {
      page.note += (shared ? "\n" : "") + names[*waiting] +
                   " has no pad. Plug it back in, or resume and press a button on another.";
    }
    page.items.push_back(button("Resume", page.start));
    const bool warming_up = frame.view.match.phase == sim::Phase::WarmUp;
    if (plan.is_networked() && frame.knows_room()) {
      page.items.push_back(button(
          warming_up ? "Lobby" : "Room", [match] { match.app.menu().push(room_page(match)); },
          "Chat, the players and the match."));
    } else if (!plan.server && warming_up) {
      const auto start = [match] {
        match.choices().start = true;
        match.app.menu().clear();
      };
      page.items.push_back(button("Start now", start, "Ends the warm-up, whoever is ready."));
    }
    if (plan.server && names.empty())
      page.items.push_back(button(
          "Take a seat", [match] { take_free_seat(match); }, "Stop watching, and fly."));
    // A hosted game may have been set up anew since its plan was made.
    if (!shared && frame.remakes == 0)
      page.items.push_back(restart_button(app, "Restart", plan, frame));
    if (plan.options.hosting) {
      page.items.push_back(button(
          "Hosting", [match] { match.app.menu().push(hosting_page(match)); },
          "The address that guests need."));
    }
    page.items.push_back(button("Settings", [&app] { app.menu().push(settings_page(app)); }));
    page.items.push_back(button(
        "Symbols", [&app] { app.menu().push(symbols_page()); },
        "What the marks on the screen mean."));
    page.items.push_back(leave_button(match));
    page.items.push_back(asking_first_if_guests(match, exit_button(app)));
    return page;
  };
}

PageSource results_page(const RunningMatch& match) {
  App& app = match.app;
  const Frame& frame = match.frame();
  const sim::Phase phase = frame.view.match.phase;
  Page page{
      .items = standings(frame), .back = [&app] { app.show_title(); }, .back_label = "main menu"};
  if (phase == sim::Phase::Victory) {
    page.title = "Victory";
    page.note = frame.level.debriefing.empty() ? "The last level is clear. Well flown."
                                               : frame.level.debriefing;
  } else if (phase == sim::Phase::GameOver) {
    page.title = "Game over";
    page.note = frame.level.name + ". " + text_of(cause_of_defeat(frame)) + ".";
    page.items.push_back(restart_button(app, "Try again", match.plan, frame));
  } else {
    page.title = "Round over";
    page.note = text_of(winner_text(frame)) + ".";
    page.items.push_back(button("Next round", [&app] { app.menu().clear(); }));
  }
  return [match, page, phase, in_turn = frame.view.match.results.next_level] {
    Page whole = page;
    const auto& arenas = match.frame().facts.levels;
    if (phase == sim::Phase::RoundOver && arenas.size() > 1)
      whole.items.push_back(next_arena_item(arenas, in_turn, match.choices()));
    whole.items.push_back(leave_button(match));
    return whole;
  };
}

}  // namespace kirkwood::client

// The pages that open over a match.

#include <algorithm>

#include "client/app/menu/items.hpp"
#include "client/app/menu/theme.hpp"
#include "client/app/pages/pages.hpp"
#include "client/hud/standings.hpp"
#include "client/hud/wording.hpp"

namespace kirkwood::client {
namespace {

constexpr std::size_t kMostAddressesShown = 3;
constexpr std::size_t kMostStandings = 8;

std::string counted(std::size_t count, const char* thing) {
  return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

Item restart_button(App& app, const char* label, MatchPlan plan, const Frame& frame) {
  if (plan.campaign_level() > 0) plan.options.match.level = std::to_string(frame.level.number);
  plan.options.play.choices = {.teams = plan.options.play.choices.teams};
  return button(label, [&app, plan] {
    app.show_title();  // so that a hosted game frees its port
    app.play(plan);
  });
}

Item leave_button(App& app, const char* hint = "") {
  return button(
      "Main menu", [&app] { app.show_title(); }, hint);
}

std::string text_of(const Words& words) {
  return std::string(std::string_view(words));
}

/// The names of a local match's arenas.
std::vector<std::string> arenas_of(const MatchPlan& plan) {
  const sim::Result<sim::Rules> rules =
      plan.options.resume ? plan.options.resume->rules : sim::rules_for(plan.options.match, 1);
  std::vector<std::string> names;
  for (std::size_t i = 0; rules && i < rules->levels.size(); ++i)
    names.push_back(rules->levels[i].name);
  return names;
}

Item next_arena_item(const std::vector<std::string>& arenas, std::uint8_t in_turn,
                     protocol::Choices& choices) {
  const std::size_t count = arenas.size();
  const std::size_t next = (choices.next_level < count ? choices.next_level : in_turn) % count;
  return {
      .label = "Next arena", .value = arenas[next], .adjust = [&choices, next, count](int step) {
        choices.next_level = (next + count + step) % count;
      }};
}

std::vector<Item> standings(const Frame& frame) {
  std::vector<Item> items;
  const Standings best = Standings(frame.roster).shortened(kMostStandings, {});
  for (const Standing& row : best.rows()) {
    const sim::SeatId seat = row.seat;
    const protocol::Player& player = frame.roster[seat];
    std::string value = counted(player.score.points, "point");
    if (rules_of(frame.view.mode).rivals) value += ", " + counted(player.score.kills, "kill");
    items.push_back({.label = std::string(player.name.view()),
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

PageSource connecting_page(App& app, const HostPort& server) {
  return [&app, server] {
    const auto cancel = [&app] { app.show_title(); };
    return Page{
        .title = "Connecting",
        .note = "Calling " + server.host +
                (app.browser() != nullptr ? "" : " on UDP port " + std::to_string(server.port)) +
                ".",
        .items = {button("Cancel", cancel)},
        .back = cancel};
  };
}

PageSource hosting_page(App& app, const MatchPlan& plan, const Game& game) {
  const bool local_only = plan.options.hosting && !plan.options.hosting->bind.empty();
  return [&app, &game, local_only] {
    const std::string port = std::to_string(game.port());
    Page page{.title = "Hosting", .start = [&app] { app.menu().clear(); }};
    page.note = local_only
                    ? "Only games on this computer can join, on UDP port " + port + "."
                    : "Friends on your network choose \"Join a game\" and enter an address below. "
                      "For friends elsewhere, forward UDP port " +
                          port +
                          " on your router to this computer, and give them your public address.";
    for (const std::string& address : game.addresses()) {
      if (page.items.size() == kMostAddressesShown) break;
      page.items.push_back({.label = address, .mark = theme::kGood});
    }
    page.items.push_back({.label = "Guests", .value = std::to_string(game.guests())});
    page.items.push_back(button("Play", page.start, "The pause menu shows this page again."));
    return page;
  };
}

PageSource pause_page(App& app, const MatchPlan& plan, Game& game, protocol::Choices& choices) {
  return [&app, &plan, &game, &choices] {
    const bool shared = plan.server || game.guests() > 0;
    Page page{.title = shared ? "Menu" : "Paused",
              .note = shared ? "Others are playing, so the game goes on." : "",
              .start = [&app] { app.menu().clear(); }};
    const std::vector<std::string>& names = plan.options.play.session.join.names;
    const std::optional<std::size_t> waiting = app.devices().waiting_seat();
    if (waiting && *waiting < names.size() && !plan.options.play.autopilot) {
      page.note += (shared ? "\n" : "") + names[*waiting] +
                   " has no pad. Plug it back in, or resume and press a button on another.";
    }
    page.items.push_back(button("Resume", page.start));
    const Frame* frame = game.feed().frame();
    if (!plan.server && frame != nullptr && frame->view.match.phase == sim::Phase::WarmUp) {
      const auto start = [&app, &choices] {
        choices.start = true;
        app.menu().clear();
      };
      page.items.push_back(button("Start now", start, "Ends the warm-up, whoever is ready."));
    }
    if (!shared) page.items.push_back(restart_button(app, "Restart", plan, *game.feed().frame()));
    if (plan.options.hosting) {
      page.items.push_back(button(
          "Hosting", [&] { app.menu().push(hosting_page(app, plan, game)); },
          "The address that guests need."));
    }
    page.items.push_back(button("Settings", [&app] { app.menu().push(settings_page(app)); }));
    page.items.push_back(
        leave_button(app, game.guests() > 0 ? "This ends the game for your guests too." : ""));
    page.items.push_back(exit_button(app));
    return page;
  };
}

PageSource results_page(App& app, const MatchPlan& plan, const Frame& frame,
                        protocol::Choices& choices) {
  const protocol::MatchStatus& match = frame.view.match;
  Page page{.items = standings(frame), .back = [&app] { app.show_title(); }};
  std::vector<std::string> arenas;
  if (match.phase == sim::Phase::Victory) {
    page.title = "Victory";
    page.note = frame.level.debriefing.empty() ? "The last level is clear. Well flown."
                                               : frame.level.debriefing;
  } else if (match.phase == sim::Phase::GameOver) {
    page.title = "Game over";
    page.note = frame.level.name + ". " + text_of(cause_of_defeat(frame)) + ".";
    page.items.push_back(restart_button(app, "Try again", plan, frame));
  } else {
    page.title = "Round over";
    page.back = nullptr;
    page.note = text_of(winner_text(frame)) + ".";
    page.items.push_back(button("Next round", [&app] { app.menu().clear(); }));
    arenas = arenas_of(plan);
  }
  return [&app, &choices, page, arenas, in_turn = match.results.next_level] {
    Page whole = page;
    if (arenas.size() > 1) whole.items.push_back(next_arena_item(arenas, in_turn, choices));
    whole.items.push_back(leave_button(app));
    return whole;
  };
}

}  // namespace kirkwood::client

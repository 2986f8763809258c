// The lobby and the pages below it: chat, the players, and the owner's settings for the match.

#include <algorithm>

#include "client/app/menu/items.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/screens/chat_view.hpp"
#include "client/hud/wording.hpp"
#include "client/net/destination.hpp"

namespace kirkwood::client {
namespace {

using Kind = protocol::Request::Kind;

constexpr std::array kQuickPhrases{"Ready when you are", "Wait for me", "Nice shot!", "Help!",
                                   "Follow me",          "Sorry!",      "Good game",  "One more?"};

void send(const RunningMatch& match, const protocol::Request& request) {
  if (!match.game.request(request))
    match.app.notify("that was not sent: the server has yet to answer");
}

void say(const RunningMatch& match, std::size_t speaker, bool to_team, const std::string& text) {
  if (text.empty()) return;
  send(match, {to_team ? Kind::SayToTeam : Kind::Say, protocol::ChatText(text),
               static_cast<std::uint8_t>(speaker)});
}

TextField chat_field(const RunningMatch& match, std::size_t speaker, bool to_team) {
  return {.max_bytes = protocol::ChatText::kMaxBytes,
          .accept = [=](const std::string& text) { say(match, speaker, to_team, text); }};
}

/// A spectator's team is the other spectators.
bool has_team(const Frame& frame) {
  return frame.view.setup.teams || frame.seats.empty();
}

Item mute_item(const RunningMatch& match, const sim::Name& name, std::string label) {
  return {.label = std::move(label),
          .value = match.chat.is_muted(name) ? "Muted" : "Heard",
          .hint = "Muting hides their chat from this screen, until you leave the room.",
          .adjust = [match, name](int /*step*/) { match.chat.toggle_mute(name); }};
}

PageSource player_page(const RunningMatch& match, const sim::Name& name) {
  return [match, name] {
    const auto remove = [match, name] {
      send(match, {Kind::Remove, protocol::ChatText(name.view())});
      match.app.menu().pop();
    };
    return Page{.title = std::string(name.view()),
                .items = {mute_item(match, name, "Chat"),
                          button("Remove from the room", remove,
                                 "Everyone at their screen goes, and cannot come back.")}};
  };
}

/// `state` is empty for one who is flying.
Item person_item(const RunningMatch& match, const sim::Name& name, const char* state) {
  Item item = mute_item(match, name, std::string(name.view()) + state);
  if (!match.frame().facts.owned || !match.is_owner()) return item;
  return button_with(
      item.label, item.value, [match, name] { match.app.menu().push(player_page(match, name)); },
      "Mute or remove them.");
}

PageSource players_page(const RunningMatch& match) {
  return [match] {
    const Frame& frame = match.frame();
    Page page{.title = "Players",
              .items = {toggle("Show chat", match.app.profile().settings.show_chat,
                               "If off, only the server's notices are shown."),
                        mute_item(match, {}, "All spectators")}};
    for (std::size_t seat = 0; seat < frame.roster.size(); ++seat) {
      const protocol::Player& player = frame.roster[seat];
      if (!player.present || player.bot || frame.is_own(seat)) continue;
      page.items.push_back(person_item(match, player.name, player.away ? " (away)" : ""));
    }
    for (const sim::Name& name : frame.people.spectator_names) {
      if (!name.view().empty()) page.items.push_back(person_item(match, name, " (watching)"));
    }
    return page;
  };
}

PageSource set_up_page(const RunningMatch& match) {
  return [match, form = std::make_shared<MatchForm>(MatchForm::of_room(match.frame()))] {
    const auto apply = [match, form] {
      send(match, {.kind = Kind::SetUp, .spec = form->spec()});
      match.app.menu().clear();
    };
    Page page{.title = "Match",
              .note = "Applying ends this match, and takes everyone to a new lobby.",
              .start = apply};
    page.items = {mode_item(*form), level_item(*form, level_count()),
                  bots_item(*form, match.frame().facts.max_bots), options_button(match.app, form),
                  button("Apply", apply)};
    page.level = form->level_shown();
    return page;
  };
}

std::string summary_of(const Frame& frame) {
  const protocol::RoomFacts& facts = frame.facts;
  const sim::ModeRules& mode = rules_of(frame.view.mode);
  std::string text = "Room " + sim::in_quotes(frame.room) + (facts.unlisted ? ", unlisted" : "") +
                     (facts.locked ? ", with a password" : "") + "\n" + std::string(mode.title) +
                     " · " + frame.level.name;
  const auto add = [&](bool applies, std::string_view part) {
    if (applies) text.append(" · ").append(part);
  };
  add(mode.goal == sim::Goal::Objective, name_of(facts.options.difficulty));
  add(mode.rivals && facts.options.score_limit > 0, Words() << "To " << facts.options.score_limit);
  add(mode.rivals && facts.options.time_limit_s > 0, clock_text(facts.options.time_limit_s));
  if (const std::string note = standstill_note(frame); !note.empty()) text += "\n" + note;
  return text;
}

Item ready_item(const RunningMatch& match) {
  auto& ready = match.choices().ready;
  return {
      .label = "Ready",
      .value = ready[0] ? "Yes" : "Not yet",
      .hint = "The match starts when everyone is. A minute of doing nothing counts as ready too.",
      .adjust = [&ready](int /*step*/) { ready.fill(!ready[0]); }};
}

Item team_item(const RunningMatch& match, std::size_t index) {
  const Frame& frame = match.frame();
  const protocol::Player& player = frame.roster[frame.seats[index]];
  sim::Team& chosen = match.choices().teams[index];
  const sim::Team team = chosen == sim::Team::None ? player.team : chosen;
  return {.label = frame.seats.size() > 1 ? std::string(player.name.view()) + "'s team" : "Team",
          .value = std::string(sign_of(team)).append(name_of(team)),
          .hint = "Bots move over to even the sides out.",
          .adjust = [&chosen, team](int /*step*/) {
            chosen = team == sim::Team::Blue ? sim::Team::Orange : sim::Team::Blue;
          }};
}

Item vote_item(const RunningMatch& match) {
  const auto& arenas = match.frame().facts.levels;
  std::uint8_t& vote = match.choices().next_level;
  const std::size_t choices = arenas.size() + 1;  // The last is no vote.
  const std::size_t place = std::min<std::size_t>(vote, arenas.size());
  return {.label = "Your vote",
          .value = place < arenas.size() ? arenas[place].name : "None",
          .hint = "For the next arena. A tie goes to the one whose turn comes first.",
          .adjust =
              [&vote, place, choices](int step) {
                const std::size_t next = (place + choices + step) % choices;
                vote = next + 1 < choices ? next : sim::kNoLevel;
              },
          .level = place < arenas.size() ? arena_shown(arenas[place]) : std::nullopt};
}

PageSource invite_page(const RunningMatch& match) {
  const std::string link = link_to_room(match);
  const bool is_local = is_only_for_this_computer(link);
  std::string advice = is_local ? "This link works only on this computer. For friends, join by the "
                                  "address that they would use."
                                : "Send this link, or let them point a phone's camera at the code.";
  if (match.frame().facts.locked) advice += " They need the room's password too.";
  return [&app = match.app, link, advice,
          code = is_local ? nullptr : std::make_shared<const QrCode>(link)] {
    return Page{.title = "Invite friends",
                .note = link + '\n' + advice,
                .items = {button("Copy the link", [&app, link] { app.copy_to_clipboard(link); })},
                .qr_code = code};
  };
}

void add_choices(const RunningMatch& match, Page& page) {
  const Frame& frame = match.frame();
  const sim::Phase phase = frame.view.match.phase;
  if (frame.seats.empty()) return;
  if (phase == sim::Phase::WarmUp) page.items.push_back(ready_item(match));
  if (phase == sim::Phase::RoundOver && frame.facts.levels.size() > 1)
    page.items.push_back(vote_item(match));
  for (std::size_t i = 0;
       i < frame.seats.size() && frame.view.setup.teams && phase != sim::Phase::Playing; ++i)
    page.items.push_back(team_item(match, i));
}

}  // namespace

std::string link_to_room(const RunningMatch& match) {
  if (!match.plan.server) return "";
  const Frame& frame = match.frame();
  HostPort server = *match.plan.server;
  std::string site = match.plan.site;
  if (const Browser* browser = match.app.browser()) {
    site = site_of(browser->menu_url());
    server.port = browser->game_port();
  }
  return room_link(server, site, frame.room, frame.facts.unlisted, frame.facts.locked);
}

PageSource room_page(const RunningMatch& match) {
  return [match] {
    App& app = match.app;
    const Frame& frame = match.frame();
    const bool warming_up = frame.view.match.phase == sim::Phase::WarmUp;
    const auto link = [&](const char* label, PageSource (*to)(const RunningMatch&),
                          const char* hint) {
      return button(
          label, [match, to] { match.app.menu().push(to(match)); }, hint);
    };
    Page page{.title = warming_up ? "Lobby" : "Room",
              .note = summary_of(frame),
              .back = [&app] { app.menu().clear(); },
              .start = [&app] { app.menu().clear(); },
              .back_label = frame.seats.empty() ? "watch" : "fly",
              .shows_room = true};
    add_choices(match, page);
    page.items.push_back(button(
        "Chat", [match] { match.app.menu().push(chat_page(match, 0, false)); },
        "Type, or pick a phrase."));
    page.items.push_back(
        link("Players", players_page,
             frame.facts.owned && match.is_owner() ? "Mute or remove someone." : "Mute someone."));
    if (frame.facts.owned && match.is_owner())
      page.items.push_back(link("Change the match", set_up_page, "Mode, levels, limits and bots."));
    if (warming_up && match.is_owner()) {
      page.items.push_back(button(
          "Start now", [match] { match.choices().start = true; },
          "You own the room, so you need not wait for anyone."));
    }
    if (match.plan.server) {
      page.items.push_back(
          link("Invite friends", invite_page, "The room's link, and its QR code."));
      page.items.push_back(name_item(app));
    }
    if (!frame.replay_link.empty() && !app.replay_url().empty()) {
      page.items.push_back(button(
          "Copy the replay's link", [&app] { app.copy_to_clipboard(app.replay_url()); },
          "Of the last finished round, or else of the match once it is over."));
    }
    page.items.push_back(leave_button(match));
    return page;
  };
}

PageSource chat_page(const RunningMatch& match, std::size_t speaker, bool to_team) {
  return [match, speaker, team_only = std::make_shared<bool>(to_team)] {
    const bool private_line = *team_only && has_team(match.frame());
    Page page{.title = "Chat", .shows_room = true};
    page.items.push_back(
        {.label = "Type a message", .field = chat_field(match, speaker, private_line)});
    if (has_team(match.frame())) {
      page.items.push_back(toggle("To", *team_only));
      page.items.back().value = !private_line                 ? "Everyone"
                                : match.frame().seats.empty() ? "Spectators"
                                                              : "Your team";
    }
    for (const char* phrase : kQuickPhrases) {
      page.items.push_back(button(phrase, [=] {
        say(match, speaker, private_line, phrase);
        match.app.menu().pop();
      }));
    }
    return page;
  };
}

void type_chat(const RunningMatch& match, std::size_t speaker, bool to_team) {
  const bool private_line = to_team && has_team(match.frame());
  match.app.menu().prompt(private_line ? "To your team" : "To everyone",
                          chat_field(match, speaker, private_line));
}

void take_free_seat(const RunningMatch& match) {
  App& app = match.app;
  if (match.frame().knows_room() && match.frame().people.free_seats == 0)
    return app.notify("the room has no free seat");
  MatchPlan plan = match.plan;
  protocol::JoinRequest& join = plan.options.play.session.join;
  join.names = {join.spectator_name.empty() ? app.profile().settings.names[0]
                                            : join.spectator_name};
  join.intent = protocol::Intent::EnterOrMake;  // A room closes when its last visitor goes.
  app.later([&app, plan, origin = match.origin] {
    app.show_title();
    app.devices().clear_seats();
    app.devices().assign_seats(1);
    app.play(plan, origin);
  });
}

}  // namespace kirkwood::client

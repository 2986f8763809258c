#pragma once

// Every page of the menus. A page keeps the references that it is given, and copies the rest.

#include "client/app/app.hpp"

namespace kirkwood::client {

class ChatView;

// Choosing a match.
PageSource title_page(App& app);
PageSource campaign_page(App& app);
PageSource versus_page(App& app);
PageSource host_page(App& app);
/// The servers that are known or near. In a browser, the rooms of its one server.
PageSource join_page(App& app);
/// Opens the page that seats the players, and then starts `plan`. `origin` is as for `App::play`.
void choose_seats(App& app, const MatchPlan& plan, const PageSource& origin = {});

/// The first player's name, which any match on screen follows.
Item name_item(App& app);

/// The match on screen, for the pages that open over it. It has a frame.
struct RunningMatch {
  App& app;
  MatchPlan& plan;
  Game& game;
  ChatView& chat;
  const PageSource& origin;

  const Frame& frame() const { return *game.feed().frame(); }
  protocol::Choices& choices() const { return plan.options.play.choices; }
  bool is_owner() const { return frame().is_own(frame().people.owner); }
};

/// Why the match stands still, for a page that hides the HUD. Empty while it runs.
std::string standstill_note(const Frame& frame);
/// `wait_reason` is as `Game::wait_reason`. Refresh the menu when it changes.
PageSource connecting_page(App& app, const HostPort& server, const std::string& wait_reason);
PageSource hosting_page(const RunningMatch& match);
PageSource pause_page(const RunningMatch& match);
PageSource results_page(const RunningMatch& match);
/// "Main menu". A host is asked first, if that would send guests away.
Item leave_button(const RunningMatch& match);

// Of a room with other people in it.
/// The lobby in a warm-up, and at other times what of it still applies.
PageSource room_page(const RunningMatch& match);
/// The link for friends. Empty unless the room is on a server.
std::string link_to_room(const RunningMatch& match);
/// `speaker` is among the seats at this screen.
PageSource chat_page(const RunningMatch& match, std::size_t speaker, bool to_team);
void type_chat(const RunningMatch& match, std::size_t speaker, bool to_team);
/// For a spectator: joins the same room as a player.
void take_free_seat(const RunningMatch& match);

PageSource replays_page(App& app);
/// "Quit", or in a browser, the way to the front page.
Item exit_button(App& app);
PageSource settings_page(App& app);
/// What the marks on the HUD mean.
PageSource symbols_page();
PageSource identity_page(App& app);
/// Asks whether to take the identity in a code or a link, or says what is wrong with that.
void offer_identity(App& app, const std::string& typed);
PageSource message_page(App& app, const std::string& title, const std::string& message);
/// Says that the server wants a password, and plays `plan` again with the one that is typed.
PageSource password_page(App& app, const std::string& title, const protocol::Ending& ending,
                         const MatchPlan& plan, const PageSource& origin);
/// Says that the room has no seat, and offers to watch it.
PageSource full_room_page(App& app, const std::string& title, const protocol::Ending& ending,
                          const MatchPlan& plan, const PageSource& origin);
/// Asks before doing something that cannot be undone. The safe answer is selected.
PageSource confirm_page(App& app, const std::string& title, const std::string& note,
                        const Item& action);

}  // namespace kirkwood::client

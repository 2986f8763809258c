#pragma once

// Every page of the menus. A page keeps the references that it is given, and copies the rest.

#include "client/app/app.hpp"

namespace kirkwood::client {

// Choosing a match.
PageSource title_page(App& app);
PageSource campaign_page(App& app);
PageSource versus_page(App& app);
PageSource host_page(App& app);
PageSource join_page(App& app);
/// Seats the players, and then starts `plan`. `origin` is as for `App::play`.
PageSource lobby_page(App& app, const MatchPlan& plan, const PageSource& origin = {});

// During a match.
PageSource connecting_page(App& app, const HostPort& server);
PageSource hosting_page(App& app, const MatchPlan& plan, const Game& game);
PageSource pause_page(App& app, const MatchPlan& plan, Game& game, protocol::Choices& choices);
PageSource results_page(App& app, const MatchPlan& plan, const Frame& frame,
                        protocol::Choices& choices);

PageSource replays_page(App& app);
/// "Quit", or in a browser, the way to the front page.
Item exit_button(App& app);
PageSource settings_page(App& app);
PageSource message_page(App& app, const std::string& title, const std::string& message);

}  // namespace kirkwood::client

// Finding a game: from the servers that are known or near, to one's rooms, to a seat in one.

#include <algorithm>

#include "client/app/menu/items.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/game/finder.hpp"
#include "client/net/destination.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

using protocol::Intent;
using protocol::ListedRoom;

/// More are too many to scroll through, and the fullest come first.
constexpr std::size_t kMostRoomsShown = 200;

/// One server, while its pages are open.
struct Visit {
  HostPort server;
  std::string site;  ///< Of the link that led to it, if one did.
  std::string password;
  std::string room_password;
};
using VisitPtr = std::shared_ptr<Visit>;

PageSource server_page(App& app, const VisitPtr& visit);

VisitPtr visit_to(App& app, const HostPort& server, const std::string& site = "") {
  return std::make_shared<Visit>(Visit{server, site, app.launch().password});
}

std::string ping_text(const protocol::ServerReport& report) {
  return std::to_string(std::chrono::ceil<std::chrono::milliseconds>(report.round_trip).count()) +
         " ms";
}

void join(App& app, const VisitPtr& visit, protocol::JoinRequest request, bool spectate) {
  if (const auto error = protocol::check_join(request))
    return app.report("Cannot join", error->message);
  MatchPlan plan{.server = visit->server, .site = visit->site};
  plan.options.play.session = {.join = std::move(request), .password = visit->password};
  const PageSource origin = server_page(app, visit);
  spectate ? app.play(plan, origin) : choose_seats(app, plan, origin);
}

void add_ways_in(App& app, const VisitPtr& visit, protocol::JoinRequest request, Page& page) {
  request.room_password = visit->room_password;
  page.start = [&app, visit, request] { join(app, visit, request, false); };
  page.items.push_back(button("Play", page.start));
  page.items.push_back(button(
      "Watch", [&app, visit, request] { join(app, visit, request, true); },
      "Without a ship. You can take a seat later."));
}

Item room_password_item(Visit& visit, const char* hint) {
  Item item = password_field(visit.room_password, hint, protocol::kMaxRoomPasswordBytes);
  item.label = "Room's password";
  return item;
}

std::string match_text(const ListedRoom& room) {
  if (room.level_name.empty()) return "Nobody is here yet";
  return std::string(sim::rules_of(room.mode).title) + " · " + room.level_name +
         (room.locked ? " · Password" : "");
}

PageSource listed_room_page(App& app, const VisitPtr& visit, const ListedRoom& room) {
  visit->room_password.clear();
  return [&app, visit, room] {
    constexpr std::size_t kMostNames = 8;
    Page page{.title = room.name, .note = match_text(room), .keep_alive = app.finder()};
    for (std::size_t i = 0; i < std::min(room.player_names.size(), kMostNames); ++i)
      page.note += (i == 0 ? "\n" : ", ") + room.player_names[i];
    if (room.player_names.size() > kMostNames) page.note += " and more";
    if (room.locked) page.items.push_back(room_password_item(*visit, "Ask someone who is in it."));
    add_ways_in(app, visit, {.room = room.name, .intent = Intent::Enter}, page);
    return page;
  };
}

PageSource named_room_page(App& app, const VisitPtr& visit) {
  return [&app, visit] {
    std::string& name = app.profile().settings.last_room;
    Page page{.title = "Room by name",
              .note = "For a room that is not listed. A wrong name makes no new room.",
              .items = {text_field("Room", name, protocol::kMaxRoomNameBytes),
                        room_password_item(*visit, "If it has one of its own.")}};
    add_ways_in(app, visit, {.room = name, .intent = Intent::Enter}, page);
    return page;
  };
}

PageSource linked_room_page(App& app, const Destination& link) {
  return [&app, link, visit = visit_to(app, link.server, link.site)] {
    Page page{.title = *link.room,
              .note = "On " + text_of(link.server),
              .first_choice = link.spectate ? 3U : 2U};
    page.items = {password_field(visit->password, "If the server has one. It is not saved."),
                  room_password_item(*visit, "If the room has one of its own.")};
    add_ways_in(app, visit,
                {.room = *link.room,
                 .spec = link.spec,
                 .unlisted = link.unlisted,
                 .was_unlisted = link.unlisted,
                 .was_locked = link.locked},
                page);
    return page;
  };
}

PageSource new_room_page(App& app, const VisitPtr& visit, int most_bots) {
  std::shared_ptr<MatchForm>& kept = app.forms().new_room;
  if (!kept) {
    kept = std::make_shared<MatchForm>(MatchForm::for_room());
    kept->may_fill = true;
    kept->match.bots.reset();
    kept->room =
        sim::typed_name(app.profile().settings.names[0] + "'s room", protocol::kMaxRoomNameBytes);
  }
  return [&app, visit, most_bots, form = kept] {
    const auto make = [&app, visit, form] {
      join(app, visit,
           {.room = form->room,
            .spec = form->spec(),
            .intent = Intent::Make,
            .unlisted = !form->listed,
            .room_password = form->password},
           false);
    };
    Page page{.title = "Make a room",
              .note = "It waits in a lobby, where you can change the match.",
              .first_choice = 7,
              .start = make};
    page.items = {text_field("Name", form->room, protocol::kMaxRoomNameBytes),
                  mode_item(*form),
                  level_item(*form, level_count()),
                  bots_item(*form, most_bots),
                  options_button(app, form),
                  toggle("Listed", form->listed, "If off, only those who know its name can join."),
                  password_field(form->password, "The room's own. Without one, anyone may join.",
                                 protocol::kMaxRoomPasswordBytes),
                  button("Make it", make)};
    page.level = form->level_shown();
    return page;
  };
}

/// `main` first, whether it is open or not.
std::vector<ListedRoom> rooms_to_show(std::vector<ListedRoom> rooms) {
  const auto is_main = [](const ListedRoom& room) { return sim::typed_word(room.name) == "main"; };
  if (std::ranges::none_of(rooms, is_main)) rooms.push_back({.name = "main"});
  if (rooms.size() > kMostRoomsShown)
    std::ranges::stable_sort(rooms, std::greater(), &ListedRoom::players);
  std::ranges::stable_partition(rooms, is_main);
  rooms.resize(std::min(rooms.size(), kMostRoomsShown));
  return rooms;
}

void add_rooms(App& app, const VisitPtr& visit, const protocol::ServerReport& report, Page& page) {
  for (const ListedRoom& room : rooms_to_show(report.listing.rooms)) {
    const std::string players =
        room.max_players == 0
            ? ""
            : std::to_string(room.players) + " of " + std::to_string(room.max_players) + " · ";
    Item item = button_with(room.name, players + ping_text(report), [&app, visit, room] {
      app.menu().push(listed_room_page(app, visit, room));
    });
    item.detail = match_text(room);
    page.items.push_back(std::move(item));
  }
}

Item favourite_item(App& app, const HostPort& server) {
  std::vector<std::string>& favourites = app.profile().settings.favourite_servers;
  const std::string address = text_of(server);
  const auto flip = [&app, &favourites, address](int /*step*/) {
    if (std::erase(favourites, address) == 0) {
      if (favourites.size() >= kMaxKeptServers) return app.notify("there can be only 8 favourites");
      favourites.push_back(address);
    }
    app.save_profile();
  };
  return {.label = "Favourite",
          .value = std::ranges::count(favourites, address) > 0 ? "Yes" : "No",
          .hint = "Favourites stay at the top of Join a game.",
          .adjust = flip};
}

PageSource server_page(App& app, const VisitPtr& visit) {
  return [&app, visit] {
    const std::shared_ptr<Finder> finder = app.finder();
    const FoundServer found = finder->ask(visit->server, visit->password);
    const std::optional<protocol::ServerReport>& report = found.report;
    const bool needs_password = report && report->listing.locked && visit->password.empty();
    Page page{.title = report ? report->listing.server_name : "Rooms", .keep_alive = finder};
    page.note = text_of(visit->server) + ": " +
                (!found.trouble.empty()         ? found.trouble + "."
                 : !report                      ? "asking for its rooms…"
                 : needs_password               ? "it needs its password."
                 : report->listing.motd.empty() ? "choose a room."
                                                : report->listing.motd);
    if (report && !needs_password) {
      add_rooms(app, visit, *report, page);
      const int most_bots = static_cast<int>(report->listing.max_bots);
      if (report->listing.makes_rooms) {
        page.items.push_back(button(
            "Make a room",
            [&app, visit, most_bots] { app.menu().push(new_room_page(app, visit, most_bots)); },
            "You own it, and it waits for your friends."));
        page.items.push_back(button(
            "Room by name", [&app, visit] { app.menu().push(named_room_page(app, visit)); }));
      }
    }
    // Not before there is an answer, or a key that is pressed too soon would land on one of these.
    if (!report && found.trouble.empty()) return page;
    if (!visit->password.empty() || needs_password)
      page.items.push_back(password_field(visit->password, "The server's. It is not saved."));
    if (app.browser() == nullptr) page.items.push_back(favourite_item(app, visit->server));
    return page;
  };
}

Item server_item(App& app, const FoundServer& found, const char* kind) {
  const std::optional<protocol::ServerReport>& report = found.report;
  const std::string address = text_of(found.address);
  Item item = button(
      report ? report->listing.server_name : address,
      [&app, server = found.address] { app.menu().push(server_page(app, visit_to(app, server))); },
      report ? report->listing.motd : found.trouble);
  item.detail = kind + (report ? " · " + address : "");
  item.value = found.trouble.empty() ? "…" : "No answer";
  if (!report) return item;
  unsigned players = 0;
  for (const ListedRoom& room : report->listing.rooms) players += room.players;
  item.value = (report->listing.locked ? "Password" : std::to_string(players) + " playing") +
               " · " + ping_text(*report);
  return item;
}

Item address_item(App& app) {
  std::string& last = app.profile().settings.last_address;
  Item item =
      text_field("Address or link", last, kMaxAddressBytes,
                 "A name or an address, with :PORT unless that is 7777; or a link from a browser.");
  if (last.empty()) item.value.clear();
  item.field->accept = [&app, &last](const std::string& typed) {
    const sim::Result<Destination> link = typed_destination(typed);
    // A secret is neither saved with the settings nor looked up as a host's name.
    if (link && link->identity) return offer_identity(app, *link->identity);
    last = typed;
    if (typed.empty()) return;
    if (!link) return app.report("Cannot join", link.error().message);
    app.menu().push(link->room ? linked_room_page(app, *link)
                               : server_page(app, visit_to(app, link->server, link->site)));
  };
  return item;
}

}  // namespace

PageSource join_page(App& app) {
  if (app.browser() != nullptr) return server_page(app, visit_to(app, app.browser()->server()));
  return [&app] {
    const Settings& settings = app.profile().settings;
    const std::shared_ptr<Finder> finder = app.finder();
    Page page{.title = "Join a game", .items = {address_item(app)}, .keep_alive = finder};
    std::vector<HostPort> shown;
    const auto add = [&](const FoundServer& found, const char* kind) {
      if (std::ranges::count(shown, found.address) > 0) return;
      shown.push_back(found.address);
      page.items.push_back(server_item(app, found, kind));
    };
    const auto add_kept = [&](const std::vector<std::string>& addresses, const char* kind) {
      for (const std::string& address : addresses) {
        const sim::Result<HostPort> server = typed_host_port(address);
        if (server) {
          add(finder->ask(*server, ""), kind);
        } else {
          page.items.push_back({.label = address, .detail = server.error().message});
        }
      }
    };
    add_kept(settings.favourite_servers, "★ Favourite");
    add_kept(settings.recent_servers, "Recent");
    if (!settings.search_local_network) return page;
    // Last, so that a game that turns up moves no other from under the selection.
    const std::vector<FoundServer> near = finder->search_local_network();
    for (const FoundServer& found : near) add(found, "On your network");
    if (near.empty()) page.note = "Looking for games on your network…";
    return page;
  };
}

}  // namespace kirkwood::client

// From the title to the start of a match.

#include "client/app/menu/items.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/hud/wording.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

constexpr int kMostBots = 8;
/// Longer than a port, so that a wrong one is refused and not cut to another.
constexpr std::size_t kMaxPortBytes = 24;

int unlocked_levels(App& app, sim::Difficulty difficulty) {
  return std::min(static_cast<int>(app.profile().unlocked(difficulty)), level_count());
}

Item mode_item(MatchForm& form, int least = 0) {
  constexpr sim::ModeRules kUnchosen{.title = "Server's choice",
                                     .hint = "Whoever makes a room may choose what it plays."};
  const sim::ModeRules& mode = form.mode == kServersChoice ? kUnchosen : sim::kModes[form.mode];
  return choice("Mode", form.mode, least, sim::kModes.size() - 1, std::string(mode.title),
                std::string(mode.hint));
}

Item level_item(MatchForm& form, int most) {
  form.level = std::min(form.level, most);
  const bool campaign = sim::kModes[form.mode].levels_in_order;
  return choice(
      "Level", form.level, 1, most, level_title(form.level),
      campaign ? sim::builtin_levels()[form.level - 1].briefing : "Whose field to play in.");
}

Item bots_item(MatchForm& form) {
  return choice("Bots", form.bots, 0, kMostBots,
                form.bots == 0 ? "None" : std::to_string(form.bots),
                "Ships that the autopilot flies.");
}

void open_lobby(App& app, const MatchPlan& plan, const PageSource& origin = {}) {
  app.devices().clear_seats();
  app.menu().push(lobby_page(app, plan, origin));
}

void host(App& app, const MatchForm& form) {
  const std::optional<std::uint64_t> port = sim::typed_whole(form.port, 0, UINT16_MAX);
  if (!port) {
    return app.report("Cannot host", "the port must be a whole number from 0 to 65535, not " +
                                         sim::shown(form.port));
  }
  MatchPlan plan = form.plan();
  plan.options.hosting = Hosting{.bind = form.network ? "" : "127.0.0.1"};
  plan.options.hosting->port = *port;
  plan.options.play.session.password = form.password;
  open_lobby(app, plan);
}

Item campaign_level_item(App& app, int level) {
  const sim::Difficulty difficulty = app.profile().settings.difficulty;
  if (level > unlocked_levels(app, difficulty))
    return {.label = level_title(level), .value = "Locked"};
  const auto play = [&app, level, difficulty] {
    const MatchForm form{.mode = static_cast<int>(sim::Mode::Campaign),
                         .level = level,
                         .bots = 0,
                         .options = {.difficulty = difficulty}};
    open_lobby(app, form.plan());
  };
  Item item = button(level_title(level), play, sim::builtin_levels()[level - 1].briefing);
  const Progress& progress = app.profile().progress(difficulty);
  const auto record = progress.records.find(level);
  if (record != progress.records.end()) {
    const auto& [time_ticks, score, medal] = record->second;
    item.value =
        Words() << name_of(medal) << " · "
                << clock_text((time_ticks + sim::kTicksPerSecond - 1) / sim::kTicksPerSecond)
                << " · " << score;
  } else if (const SeatProgress start = progress.start_of(level, 0); start.score > 0) {
    item.value = Words() << start.score << " points, " << start.lives
                         << (start.lives == 1 ? " life" : " lives");
  }
  return item;
}

PageSource join_form_page(App& app, const std::shared_ptr<MatchForm>& form);

void join(App& app, const std::shared_ptr<MatchForm>& form, bool spectate) {
  const Settings& settings = app.profile().settings;
  const Browser* browser = app.browser();
  if (browser == nullptr && settings.last_address.empty())
    return app.report("Cannot join", "enter an address first");
  const sim::Result<HostPort> server =
      browser != nullptr ? browser->server() : typed_host_port(settings.last_address);
  if (!server) return app.report("Cannot join", server.error().message);
  MatchPlan plan{.server = *server};
  protocol::SessionOptions& session = plan.options.play.session;
  session.password = form->password;
  if (!settings.last_room.empty()) session.join.room = settings.last_room;
  if (form->mode != kServersChoice) {
    session.join.wish = {static_cast<sim::Mode>(form->mode), form->level, form->bots};
  }
  if (const auto error = protocol::check_join(session.join))
    return app.report("Cannot join", error->message);
  if (spectate) return app.play(plan, join_form_page(app, form));
  open_lobby(app, plan, join_form_page(app, form));
}

PageSource join_form_page(App& app, const std::shared_ptr<MatchForm>& form) {
  return [&app, form] {
    Settings& settings = app.profile().settings;
    Page page{.title = "Join a game", .start = [&app, form] { join(app, form, false); }};
    page.items = {text_field("Address", settings.last_address, kMaxAddressBytes,
                             "A name or an address, with :PORT unless that is 7777."),
                  text_field("Room", settings.last_room, protocol::kMaxRoomNameBytes,
                             "Friends meet by choosing the same room."),
                  password_field(form->password, "If the server has one. It is not saved."),
                  mode_item(*form, kServersChoice)};
    // A page can reach only the server that it came from.
    if (app.browser() != nullptr) page.items.erase(page.items.begin());
    if (form->mode != kServersChoice) {
      page.items.push_back(level_item(*form, level_count()));
      page.items.push_back(bots_item(*form));
    }
    page.items.push_back(button("Join", page.start));
    page.items.push_back(button(
        "Watch", [&app, form] { join(app, form, true); }, "Without a ship."));
    return page;
  };
}

}  // namespace

PageSource title_page(App& app) {
  return [&app] {
    const auto link = [&app](const char* label, PageSource (*to)(App&), const char* hint) {
      return button(
          label, [&app, to] { app.menu().push(to(app)); }, hint);
    };
    Page page{.title = "KIRKWOOD", .note = "Asteroids in three dimensions", .logo = true};
    page.items = {link("Campaign", campaign_page, "Twelve levels, alone or with friends."),
                  link("Versus", versus_page, "Against friends and bots at this screen.")};
    if (app.browser() == nullptr) {
      page.items.push_back(link("Host a game", host_page, "Let others join you over the network."));
    }
    page.items.insert(
        page.items.end(),
        {link("Join a game", join_page,
              app.browser() != nullptr ? "Play in a room on this server."
                                       : "Play on a server, or with a friend who hosts."),
         link("Replays", replays_page, "Watch any game played here, or take it over."),
         link("Settings", settings_page, "Controls, sound and view."), exit_button(app)});
    return page;
  };
}

PageSource campaign_page(App& app) {
  return [&app] {
    sim::Difficulty& difficulty = app.profile().settings.difficulty;
    Page page{.title = "Campaign",
              .items = {difficulty_item(difficulty)},
              .first_choice = app.profile().progress(difficulty).last_level};
    for (int level = 1; level <= level_count(); ++level)
      page.items.push_back(campaign_level_item(app, level));
    return page;
  };
}

PageSource versus_page(App& app) {
  return [&app, form = std::make_shared<MatchForm>()] {
    Page page{.title = "Versus",
              .note = "Score for asteroids and for kills, until the score or time limit.",
              .first_choice = 3,
              .start = [&app, form] { open_lobby(app, form->plan()); }};
    page.items = {level_item(*form, level_count()), bots_item(*form), options_button(app, form),
                  button("Continue", page.start)};
    return page;
  };
}

PageSource host_page(App& app) {
  const MatchForm first{.bots = 0, .password = app.launch().password};
  return [&app, form = std::make_shared<MatchForm>(first)] {
    const bool campaign = sim::kModes[form->mode].levels_in_order;
    Page page{.title = "Host a game",
              .note = "The game runs on this computer, and others may join at any time.",
              .first_choice = 7,
              .start = [&app, form] { host(app, *form); }};
    page.items = {
        mode_item(*form),
        level_item(*form,
                   campaign ? unlocked_levels(app, form->options.difficulty) : level_count()),
        bots_item(*form),
        options_button(app, form),
        text_field("UDP port", form->port, kMaxPortBytes, "0 picks a free one."),
        password_field(form->password, "Without one, anyone who can reach the port may join."),
        toggle("Open to network", form->network, "If off, only games on this computer can join."),
        button("Continue", page.start)};
    return page;
  };
}

PageSource join_page(App& app) {
  return join_form_page(
      app, std::make_shared<MatchForm>(
               MatchForm{.mode = kServersChoice, .bots = 0, .password = app.launch().password}));
}

}  // namespace kirkwood::client

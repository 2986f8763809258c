// From the title to the start of a match.

#include "client/app/menu/items.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/hud/wording.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

/// Longer than a port, so that a wrong one is refused and not cut to another.
constexpr std::size_t kMaxPortBytes = 24;

int unlocked_levels(App& app, sim::Difficulty difficulty) {
  return std::min(static_cast<int>(app.profile().unlocked(difficulty)), level_count());
}

/// The port is kept as a number, so a wrong one is refused as it is typed.
Item port_item(App& app) {
  float& port = app.profile().settings.hosting_port;
  const auto accept = [&app, &port](const std::string& typed) {
    const std::optional<std::uint64_t> number = sim::typed_whole(typed, 0, UINT16_MAX);
    if (!number) {
      return app.report("Cannot host", "the port must be a whole number from 0 to 65535, not " +
                                           sim::shown(typed));
    }
    port = *number;
  };
  const std::string text = std::to_string(static_cast<int>(port));
  return {.label = "UDP port",
          .value = text,
          .hint = "Friends on your network find games on 7777 to 7784. 0 picks any free one.",
          .field = TextField{.text = text, .max_bytes = kMaxPortBytes, .accept = accept}};
}

void host(App& app, const MatchForm& form) {
  const Settings& settings = app.profile().settings;
  MatchPlan plan = form.plan();
  plan.options.hosting = Hosting{.bind = settings.hosting_open ? "" : "127.0.0.1",
                                 .port = static_cast<std::uint16_t>(settings.hosting_port)};
  plan.options.play.session.password = form.password;
  choose_seats(app, plan);
}

Item campaign_level_item(App& app, int level) {
  const sim::Difficulty difficulty = app.profile().settings.difficulty;
  if (level > unlocked_levels(app, difficulty))
    return {.label = level_title(level), .value = "Locked"};
  const auto play = [&app, level, difficulty] {
    const sim::MatchSpec spec{.mode = sim::Mode::Campaign,
                              .levels = sim::LevelChoice::from(level),
                              .options = sim::MatchOptions{.difficulty = difficulty}};
    choose_seats(app, {.options = {.match = spec}});
  };
  Item item = button(level_title(level), play, sim::builtin_levels()[level - 1].briefing);
  item.level = LevelShown{level, sim::Mode::Campaign};
  const Progress& progress = app.profile().progress(difficulty);
  const auto record = progress.records.find(level);
  if (record != progress.records.end()) {
    const auto& [time_ticks, score, medal] = record->second;
    item.value = Words() << name_of(medal) << " · " << duration_text(time_ticks) << " · " << score;
  } else if (const SeatProgress start = progress.start_of(level, 0); start.score > 0) {
    item.value = Words() << start.score << " points, " << start.lives
                         << (start.lives == 1 ? " life" : " lives");
  }
  return item;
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
         link("Settings", settings_page, "Controls, sound, display and accessibility."),
         exit_button(app)});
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
  if (!app.forms().versus) app.forms().versus = std::make_shared<MatchForm>();
  return [&app, form = app.forms().versus] {
    Page page{.title = "Versus",
              .note = "Shoot rivals to win. Asteroids can give only a part of the score.",
              .first_choice = 3,
              .start = [&app, form] { choose_seats(app, form->plan()); }};
    page.items = {level_item(*form, level_count()), bots_item(*form, kMostBots),
                  options_button(app, form), button("Continue", page.start)};
    page.level = form->level_shown();
    return page;
  };
}

PageSource host_page(App& app) {
  if (!app.forms().hosting) {
    app.forms().hosting = std::make_shared<MatchForm>(MatchForm::for_room());
    app.forms().hosting->password = app.launch().password;
  }
  return [&app, form = app.forms().hosting] {
    const bool campaign = form->mode().levels_in_order;
    Page page{
        .title = "Host a game",
        .note = "The game runs on this computer, and waits in a lobby until you are all ready.",
        .first_choice = 7,
        .start = [&app, form] { host(app, *form); }};
    page.items = {
        mode_item(*form),
        level_item(*form, campaign ? unlocked_levels(app, form->match.options->difficulty)
                                   : level_count()),
        bots_item(*form, kMostBots),
        options_button(app, form),
        port_item(app),
        password_field(form->password, "Without one, anyone who can reach the port may join."),
        toggle("Open to network", app.profile().settings.hosting_open,
               "If off, only games on this computer can join."),
        button("Continue", page.start)};
    page.level = form->level_shown();
    return page;
  };
}

}  // namespace kirkwood::client

#include "server/web/front_page.hpp"

#include <algorithm>

#include "server/names.hpp"
#include "server/wall_clock.hpp"
#include "sim/typed/counted.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

bool is_main(const RoomStatus& room) {
  return name_key(room.name) == kMainRoomKey;
}

Html room_card(const RoomStatus& room, const SiteSettings& settings) {
  Html names;
  for (const std::string& name : room.names)
    names += Html::fill("<li>{{name}}</li>", {{"name", name}});
  std::string count = std::to_string(room.players) + " of " +
                      std::to_string(room.max_players.value_or(settings.max_players)) + " players";
  if (room.bots > 0) count += ", " + sim::counted(room.bots, "bot");
  if (room.locked) count += " · needs a password";
  const std::string match = room.level.empty()
                                ? "Nobody is here yet"
                                : std::string(sim::rules_of(room.mode).title) + " · " + room.level;
  return Html::fill(R"(<li class="card room">
  <div><h3>{{name}}</h3><p>{{match}}</p><p>{{count}}</p><ul class="names">{{names}}</ul></div>
  <div class="actions"><a class="button main" href="play?room={{room}}">Play</a>
  <a class="button" href="play?room={{room}}&amp;spectate=1">Watch</a></div>
</li>
)",
                    {{"name", room.name},
                     {"match", match},
                     {"count", count},
                     {"names", names},
                     {"room", sim::percent_encoded(room.name)}});
}

Html replay_row(const PublishedReplay& replay) {
  return Html::fill(R"(<li class="card">
  <div><h3>{{room}}</h3><p><time datetime="{{iso}}">{{date}}</time> · {{size}} kB</p></div>
  <div class="actions"><a class="button" href="watch?replay={{name}}">Watch</a>
  <a class="button" href="replays/{{name}}" download>Save</a></div>
</li>
)",
                    {{"room", replay.room.empty() ? replay.name : replay.room},
                     {"iso", time_text(replay.started)},
                     {"date", time_text(replay.started, "%d %b %Y, %H:%M UTC")},
                     {"size", std::to_string((replay.bytes + 999) / 1000)},
                     {"name", sim::percent_encoded(replay.name)}});
}

Html page_link(std::uint64_t number, const char* label) {
  return Html::fill(R"(<a class="button" href="?page={{number}}#replays">{{label}}</a>)",
                    {{"number", std::to_string(number)}, {"label", label}});
}

}  // namespace

Html room_cards(const std::vector<RoomStatus>& rooms, const SiteSettings& settings) {
  const auto main = std::ranges::find_if(rooms, is_main);
  const RoomStatus first = main != rooms.end() ? *main : RoomStatus{.name = "main"};
  Html cards = first.unlisted ? Html() : room_card(first, settings);
  for (const RoomStatus& room : rooms) {
    if (!is_main(room) && !room.unlisted) cards += room_card(room, settings);
  }
  return cards;
}

Html mode_options() {
  Html options;
  for (const sim::ModeRules& mode : sim::kModes) {
    options += Html::fill(R"(<option value="{{name}}">{{title}}</option>)",
                          {{"name", mode.name}, {"title", mode.title}});
  }
  return options;
}

Html replay_section(const std::optional<ReplayPage>& listed) {
  const ReplayPage page = listed.value_or(ReplayPage());
  Html rows;
  for (const PublishedReplay& replay : page.replays) rows += replay_row(replay);
  if (page.replays.empty()) {
    rows =
        Html::fill("<li><p>{{why}}</p></li>",
                   {{"why", listed ? "A match appears here once it is over."
                                   : "The list is being made. Load this page again in a moment."}});
  }
  Html links;
  if (page.number > 1) links += page_link(page.number - 1, "Newer");
  if (page.has_next) links += page_link(page.number + 1, "Older");
  return Html::fill(R"(<section id="replays"><h2>Replays</h2>
<ul class="cards">{{rows}}</ul><nav class="actions">{{links}}</nav></section>)",
                    {{"rows", rows}, {"links", links}});
}

std::string suggested_room_name() {
  constexpr std::array kAsteroids = {"ceres", "pallas", "juno",  "vesta",
                                     "hebe",  "iris",   "flora", "eros"};
  const std::uint32_t chance = protocol::random_u32();
  return kAsteroids[chance % kAsteroids.size()] + ("-" + std::to_string(1000 + chance / 8 % 9000));
}

}  // namespace kirkwood::server

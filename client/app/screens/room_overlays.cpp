#include "client/app/screens/room_overlays.hpp"

#include <algorithm>

#include "client/app/menu/theme.hpp"
#include "client/hud/wording.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client {
namespace {

/// The ballot offers this many of the next in the rotation. The room's page has them all.
constexpr std::size_t kArenasOffered = 3;

std::uint8_t offered_arena(const Frame& frame, std::size_t place) {
  return (frame.view.setup.level_index + 1 + place) % frame.facts.levels.size();
}

std::size_t arenas_offered(const Frame& frame) {
  return std::min(kArenasOffered, frame.facts.levels.size());
}

void draw_person(Canvas& canvas, Rect row, float u, const Frame& frame, sim::SeatId seat) {
  const protocol::Player& player = frame.roster[seat];
  const float y = row.y + row.height / 2;
  const float right = row.x + row.width - 10 * u;
  if (frame.is_own(seat)) canvas.rect(row, theme::kWell);
  const unsigned ping_ms = frame.people.ping_ms(seat);
  const Words link = player.away   ? Words() << "away"
                     : player.bot  ? Words() << "bot"
                     : ping_ms > 0 ? Words() << ping_ms << " ms"
                                   : Words();
  canvas.text({right, y}, link, {14 * u, theme::kDim, Align::Right});
  const bool warming_up = frame.view.match.phase == sim::Phase::WarmUp;
  if (warming_up && !player.bot)
    canvas.text({row.x + 18 * u, y}, player.ready ? "✓" : "…",
                {18 * u, player.ready ? theme::kGood : theme::kDim, Align::Centre, true});
  const float left = row.x + (warming_up ? 34 : 12) * u;
  const bool owns = frame.facts.owned && seat == frame.people.owner;
  const float width = canvas.text({left, y}, Words() << sign_of(player.team) << player.name.view(),
                                  {.size = 17 * u,
                                   .colour = colour_of(seat_colour(frame.view, seat)),
                                   .max_width = right - left - (owns ? 74 : 56) * u});
  if (owns) canvas.text({left + width + 5 * u, y}, "★", {15 * u, theme::kAccent});
}

}  // namespace

void draw_people(Canvas& canvas, Rect area, float u, const Frame& frame) {
  const float line = 26 * u;
  const auto present =
      static_cast<std::size_t>(std::ranges::count(frame.roster, true, &protocol::Player::present));
  const std::size_t rows =
      std::min(present, static_cast<std::size_t>(std::max(area.height / line - 1, 1.0F)));
  canvas.rect({area.x, area.y, area.width, line * (rows + 1)}, theme::kPanel, 6 * u);
  Words heading = Words() << present << (present == 1 ? " player" : " players");
  if (frame.people.spectators > 0) heading << ", " << frame.people.spectators << " watching";
  if (frame.facts.owned) heading << "   ★ owner";
  canvas.text({area.x + 12 * u, area.y + line / 2}, heading,
              {.size = 14 * u, .colour = theme::kDim, .max_width = area.width - 24 * u});
  std::size_t drawn = 0;
  for (const sim::Team team : {sim::Team::None, sim::Team::Blue, sim::Team::Orange}) {
    for (sim::SeatId seat = 0; seat < frame.roster.size() && drawn < rows; ++seat) {
      if (!frame.roster[seat].present || frame.roster[seat].team != team) continue;
      draw_person(canvas, {area.x, area.y + line * ++drawn, area.width, line}, u, frame, seat);
    }
  }
}

bool is_voting(const Frame& frame) {
  return frame.view.match.phase == sim::Phase::RoundOver && frame.facts.levels.size() > 1;
}

std::uint8_t next_vote(const Frame& frame, std::uint8_t vote) {
  for (std::size_t place = 0; place + 1 < arenas_offered(frame); ++place) {
    if (offered_arena(frame, place) == vote) return offered_arena(frame, place + 1);
  }
  return offered_arena(frame, 0);
}

void draw_ballot(Canvas& canvas, Rect area, const Frame& frame, std::uint8_t vote,
                 std::string_view key) {
  const float u = theme::unit(area);
  const auto& arenas = frame.facts.levels;
  const float top = area.y + area.height - kBallotHeight * u;
  canvas.rect({area.x, top, area.width, kBallotHeight * u}, theme::kPanel);
  Words heading = Words() << "Next: "
                          << arenas[frame.view.match.results.next_level % arenas.size()].name;
  if (!key.empty()) heading << ".  Press " << key << " to vote, and again for the next.";
  const float middle = area.x + area.width / 2;
  canvas.text({middle, top + 16 * u}, heading, {16 * u, theme::kText, Align::Centre});
  const float width = 250 * u;
  for (std::size_t place = 0; place < arenas_offered(frame); ++place) {
    const std::uint8_t arena = offered_arena(frame, place);
    const bool chosen = arena == vote;
    const Rect box{middle + (place - arenas_offered(frame) / 2.0F) * width + 4 * u, top + 33 * u,
                   width - 8 * u, 34 * u};
    const Colour ink = chosen ? theme::kOnAccent : theme::kText;
    canvas.rect(box, chosen ? theme::kAccent : theme::kWell, 6 * u);
    canvas.text({box.x + 12 * u, box.y + 17 * u}, arenas[arena].name,
                {.size = 17 * u, .colour = ink, .max_width = box.width - 56 * u});
    canvas.text({box.x + box.width - 12 * u, box.y + 17 * u}, Words() << frame.people.votes[arena],
                {17 * u, ink, Align::Right, true});
  }
}

}  // namespace kirkwood::client

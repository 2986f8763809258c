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

float ballot_height(Rect window) {
  return 40 * theme::unit(window) + theme::target(34 * theme::unit(window));
}

void draw_ballot(Presenter& presenter, Rect window, const Frame& frame, std::uint8_t vote,
                 std::string_view key) {
  Canvas& canvas = *presenter.canvas;
  const float u = theme::unit(window);
  const auto& arenas = frame.facts.levels;
  const float top = theme::bottom_of(window) - ballot_height(window);
  canvas.rect({0, top, window.width, ballot_height(window)}, theme::kPanel);
  Words heading = Words() << "Next: "
                          << arenas[frame.view.match.results.next_level % arenas.size()].name;
  if (appearance().touch) heading << ".  Tap to vote.";
  if (!key.empty()) heading << ".  Press " << key << " to vote, and again for the next.";
  const float middle = window.width / 2;
  canvas.text(
      {middle, top + 16 * u}, heading,
      {.size = 16 * u, .colour = theme::kText, .align = Align::Centre, .max_width = window.width});
  const float width = std::min(250 * u, window.width / kArenasOffered);
  const float size = (is_upright(window) ? 14 : 17) * u;
  for (std::size_t place = 0; place < arenas_offered(frame); ++place) {
    const std::uint8_t arena = offered_arena(frame, place);
    const bool chosen = arena == vote;
    const Rect box{middle + (place - arenas_offered(frame) / 2.0F) * width + 4 * u, top + 33 * u,
                   width - 8 * u, theme::target(34 * u)};
    const Colour ink = chosen ? theme::kOnAccent : theme::kText;
    const float y = middle_of(box).y;
    presenter.buttons.add(box, {ActionKind::Vote, 0, DeviceKind::Touch, arena});
    canvas.rect(box, chosen ? theme::kAccent : theme::kWell, 6 * u);
    canvas.text({box.x + 0.6F * size, y}, arenas[arena].name,
                {.size = size, .colour = ink, .max_width = box.width - 2.2F * size});
    canvas.text({box.x + box.width - 0.6F * size, y}, Words() << frame.people.votes[arena],
                {size, ink, Align::Right, true});
  }
}

}  // namespace kirkwood::client

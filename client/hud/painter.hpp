#pragma once

// What the HUD's parts share, and the parts themselves.

#include <algorithm>
#include <array>
#include <utility>

#include "client/draw/appearance.hpp"
#include "client/hud/contacts.hpp"
#include "client/hud/placement.hpp"
#include "client/hud/recent.hpp"
#include "client/hud/standings.hpp"
#include "client/hud/symbols.hpp"
#include "client/hud/wording.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client::hud {

/// Sizes of text, in units. Few sizes keep the atlas small.
inline constexpr float kSmall = 11;
inline constexpr float kBody = 13;
inline constexpr float kLarge = 20;
inline constexpr float kTitle = 34;
inline constexpr float kMargin = 12;

/// Draws in one area, at its scale.
struct Painter {
  Canvas& canvas;
  const Frame& frame;
  const RecentEvents& recent;
  const Standings& standings;
  std::span<const sim::SeatId> watched;  ///< The seats that the panes follow.
  float fraction;
  Rect area;
  float unit;
  bool over_scene = true;  ///< Text on a panel of its own needs no dark edge.

  Symbols symbols() const { return {canvas, unit}; }
  /// An upright area is too narrow for the objective beside the score, so it goes this many units
  /// lower.
  float drop() const { return is_upright(area) ? 56 : 0; }
  /// Of a card that would be `wanted` units wide.
  float card_width(float wanted) const { return std::min(wanted, area.width / unit - kMargin); }

  float age_s(Moment moment) const { return moment.age_s(frame.view.tick, fraction); }
  /// From 1 at `moment` to 0 after `seconds`.
  float fading(Moment moment, float seconds) const {
    return std::max(1 - age_s(moment) / seconds, 0.0F);
  }
  /// Swings between 0.55 and 1, twice a second.
  float pulse() const {
    if (appearance().calm) return 1;
    const float phase = (static_cast<float>(frame.view.tick % 30) + fraction) / 30;
    return 0.55F + 0.9F * std::abs(phase - 0.5F);
  }
  Colour colour_of_seat(sim::SeatId seat) const { return colour_of(seat_colour(frame.view, seat)); }
  /// In the phase, rounded up.
  std::uint64_t seconds_left() const {
    const sim::Tick ends = std::max(frame.view.match.phase_ends, frame.view.tick);
    return (ends - frame.view.tick + sim::kTicksPerSecond - 1) / sim::kTicksPerSecond;
  }

  /// `x` and `y` units from a place in the area, whose sides run from 0 to 1.
  Point at(Point place, float x, float y) const {
    return Point(area.x, area.y) + place * Point(area.width, area.height) + Point(x, y) * unit;
  }
  TextStyle style(float size, Colour colour, Align align = Align::Left, float width = 0) const {
    return {size * unit, colour, align, size >= kLarge, over_scene, width * unit};
  }
  /// Darkens what is behind text, so that it can be read over ice.
  void plate(Rect box) const { canvas.rect(box, kPanel.faded(0.6F), 4 * unit); }
  /// A ship's mark, by whose shape its team can be told: a triangle for blue, else a square.
  void badge(Point centre, float radius_units, sim::SeatId seat) const {
    const float r = radius_units * unit;
    const Colour colour = colour_of_seat(seat);
    if (frame.view.team_of(seat) != sim::Team::Blue)
      return canvas.rect({centre.x - r, centre.y - r, 2 * r, 2 * r}, colour);
    canvas.triangle(centre + Point(0, -1.4F) * r, centre + Point(-1.4F, 1) * r,
                    centre + Point(1.4F, 1) * r, colour);
  }
  /// A gauge whose top left is `corner`; the sizes are in units.
  void bar(Point corner, float width, float height, float level, Colour colour) const {
    Rect box{corner.x, corner.y, width * unit, height * unit};
    const float rounding = box.height / 2;
    canvas.rect({box.x - unit, box.y - unit, box.width + 2 * unit, box.height + 2 * unit},
                kPanel.faded(0.55F), rounding + unit);
    canvas.rect(box, colour.faded(0.22F), rounding);
    box.width *= std::clamp(level, 0.0F, 1.0F);
    canvas.rect(box, colour, rounding);
  }
};

inline constexpr Point kTopLeft{0, 0};
inline constexpr Point kTop{0.5F, 0};
inline constexpr Point kTopRight{1, 0};
inline constexpr Point kMiddle{0.5F, 0.5F};
inline constexpr Point kBottomLeft{0, 1};
inline constexpr Point kBottomRight{1, 1};

Colour colour_of_pickup(sim::PickupKind kind);
std::string_view name_of_pickup(sim::PickupKind kind);
Colour colour_of_contact(const Painter& painter, const Contact& contact);

/// The labels of one pane. One that would cover another, the reticle or the player's own ship is
/// left out.
class Labels {
 public:
  explicit Labels(const Pane& pane);
  void write(const Painter& painter, Point at, std::string_view text, Colour colour);

 private:
  std::array<Rect, 16> taken_{};
  std::size_t count_ = 0;
};

// markers.cpp
/// `convergence_m` is how far along the line of fire the reticle is drawn.
void draw_sights(const Painter& painter, const Pane& pane, const protocol::ShipView& own,
                 const Contacts& found, float convergence_m);
void draw_pointers(const Painter& painter, const Pane& pane, const Contacts& found, Labels& labels);
void draw_names(const Painter& painter, const Pane& pane, Labels& labels);
void draw_damage(const Painter& painter, const Pane& pane);

// radar.cpp
void draw_radar(const Painter& painter, const protocol::ShipView& own, const Contacts& found);
/// The world from above, around `eye` if it is too large to show whole.
void draw_map(const Painter& painter, Rect square, sim::Position eye);

// gauges.cpp
void draw_ship_gauges(const Painter& painter, const protocol::ShipView& own);
void draw_score(const Painter& painter, sim::SeatId seat);

// notices.cpp
void draw_notices(const Painter& painter, sim::SeatId seat);
void draw_connection(const Painter& painter);

// boards.cpp
/// From the top right `corner` downwards.
void draw_kill_feed(const Painter& painter, Point corner, float width_units);
void draw_spare(const Painter& painter, sim::Position eye);
void draw_scoreboard(const Painter& painter);
/// A card in the middle of the area, `width` by `height` units. Returns the middle of its top.
Point card(const Painter& painter, float width, float height, Colour edge, float opacity);
/// The standings on a card with `above` and `below` units left free. Returns where those begin.
std::pair<Point, Point> table_card(const Painter& painter, float above, float below, Colour edge);
/// A built-in level's own, or else its place in a list; 0 if it has neither.
unsigned number_in_campaign(const Frame& frame);
Words level_title(const Frame& frame);
// countdown.cpp
void draw_countdown(const Painter& painter);

// objective.cpp
/// The clock, and how far the objective or the round has come.
void draw_objective(const Painter& painter);

// results.cpp
/// `news` tells of any record that was beaten.
void draw_results(const Painter& painter, std::string_view news);

}  // namespace kirkwood::client::hud

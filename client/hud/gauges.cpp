// The figures at a pane's left: the ship's shield, boost and weapons, and the player's score.

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr float kGaugeWidth = 120;

constexpr unsigned kMostLivesDrawn = 6;

/// A label and a value, with their middles `y` units above the bottom.
void reading(const Painter& painter, float y, std::string_view label, std::string_view value,
             Colour colour) {
  painter.canvas.text(painter.at(kBottomLeft, kMargin, -y), label,
                      painter.style(kSmall, {colour.red, colour.green, colour.blue}));
  painter.canvas.text(painter.at(kBottomLeft, kMargin + kGaugeWidth, -y), value,
                      painter.style(kSmall, kInk, Align::Right));
}

/// A label and a value over a bar, `y` units above the bottom.
void gauge(const Painter& painter, float y, float thickness, std::string_view label,
           std::string_view value, float level, Colour colour) {
  painter.bar(painter.at(kBottomLeft, kMargin, -y - thickness), kGaugeWidth, thickness, level,
              colour);
  reading(painter, y + thickness + 8, label, value, colour);
}

void draw_lives(const Painter& painter, unsigned lives, Colour colour) {
  const unsigned icons = lives > kMostLivesDrawn ? 1 : lives;
  for (unsigned i = 0; i < icons; ++i) {
    const float x = kMargin + 5 + 14.0F * i;
    painter.canvas.triangle(painter.at(kTopLeft, x, 51), painter.at(kTopLeft, x - 5, 63),
                            painter.at(kTopLeft, x + 5, 63), colour);
  }
  if (icons == lives) return;
  painter.canvas.text(painter.at(kTopLeft, kMargin + 15, 58), Words() << "× " << lives,
                      painter.style(kBody, kInk));
}

std::string_view ordinal_ending(unsigned number) {
  constexpr std::array<std::string_view, 4> kEndings{"th", "st", "nd", "rd"};
  return kEndings[number % 10 < 4 && number / 10 % 10 != 1 ? number % 10 : 0];
}

}  // namespace

Colour colour_of_pickup(sim::PickupKind kind) {
  switch (kind) {
    case sim::PickupKind::RapidFire:
      return {1, 0.85F, 0.3F};
    case sim::PickupKind::SpreadShot:
      return {1, 0.5F, 0.95F};
    case sim::PickupKind::Missiles:
      return {1, 0.6F, 0.3F};
    case sim::PickupKind::Shield:
      break;
  }
  return good();
}

std::string_view name_of_pickup(sim::PickupKind kind) {
  switch (kind) {
    case sim::PickupKind::RapidFire:
      return "Rapid fire";
    case sim::PickupKind::SpreadShot:
      return "Spread shot";
    case sim::PickupKind::Missiles:
      return "Missiles";
    case sim::PickupKind::Shield:
      break;
  }
  return "Shield";
}

void draw_ship_gauges(const Painter& painter, const protocol::ShipView& own) {
  const sim::Tuning& tuning = painter.frame.view.tuning;
  const int rows = (tuning.missile_rounds > 0 ? 1 : 0) + (own.gun.rapid_ticks > 0 ? 1 : 0) +
                   (own.gun.spread_ticks > 0 ? 1 : 0);
  const float height = 75 + 22.0F * rows;
  const Point corner = painter.at(kBottomLeft, kMargin - 6, 6 - kMargin - height);
  painter.plate({corner.x, corner.y, (kGaugeWidth + 12) * painter.unit, height * painter.unit});
  reading(painter, kMargin + 3, "Speed",
          Words() << std::lround(sim::length(own.flight.velocity)) << " m/s", kDim);
  gauge(painter, kMargin + 13, 4, "Boost", Words() << std::lround(100 * own.flight.boost) << "%",
        own.flight.boost, kAmber);
  const float shield = std::clamp(own.shield / tuning.ship_shield, 0.0F, 1.0F);
  const bool low = shield < 0.3F;
  const Colour colour = own.invulnerable ? kInk.faded(painter.pulse())
                        : low            ? danger().faded(painter.pulse())
                                         : kAccent;
  gauge(painter, kMargin + 36, 8,
        own.invulnerable ? "Invulnerable"
        : low            ? "Shield low"
                         : "Shield",
        Words() << std::lround(std::ceil(100 * shield)) << "%", shield, colour);

  float y = kMargin + 66;
  if (tuning.missile_rounds > 0) {
    const float most =
        static_cast<float>(std::max(tuning.missile_max_rounds, tuning.missile_rounds));
    gauge(painter, y, 3, "Missiles", Words() << own.missiles, own.missiles / most,
          own.missiles > 0 ? colour_of_pickup(sim::PickupKind::Missiles) : kDim);
    y += 22;
  }
  const auto timer = [&](sim::PickupKind kind, unsigned ticks) {
    if (ticks == 0) return;
    const float seconds = ticks * sim::kTickSeconds;
    gauge(painter, y, 3, name_of_pickup(kind), Words() << std::lround(std::ceil(seconds)) << " s",
          seconds / std::max(tuning.pickup_duration_s, seconds),
          colour_of_pickup(kind).faded(seconds < 3 ? painter.pulse() : 1));
    y += 22;
  };
  timer(sim::PickupKind::RapidFire, own.gun.rapid_ticks);
  timer(sim::PickupKind::SpreadShot, own.gun.spread_ticks);
}

void draw_score(const Painter& painter, sim::SeatId seat) {
  const protocol::Player& player = painter.frame.roster[seat];
  const Colour colour = painter.colour_of_seat(seat);
  painter.canvas.text(
      painter.at(kTopLeft, kMargin, 17), Words() << sign_of(player.team) << player.name.view(),
      painter.style(kBody, colour, Align::Left, is_upright(painter.area) ? 130 : 170));
  painter.canvas.text(painter.at(kTopLeft, kMargin, 37), Words() << player.score.points,
                      painter.style(kLarge, kInk));
  const std::size_t players = painter.standings.rows().size();
  if (rules_of(painter.frame.view.mode).limited_lives) {
    draw_lives(painter, player.score.lives, colour);
  } else if (players > 1) {
    const unsigned place = painter.standings.place_of(seat);
    painter.canvas.text(painter.at(kTopLeft, kMargin, 56),
                        Words() << place << ordinal_ending(place) << " of " << players,
                        painter.style(kSmall, place == 1 ? kAmber : kDim));
  }
}

}  // namespace kirkwood::client::hud

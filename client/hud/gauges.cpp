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

void notice(const Painter& painter, std::string_view title, Colour colour,
            std::string_view detail) {
  const Point corner = painter.at(kMiddle, -150, -34);
  painter.canvas.rect({corner.x, corner.y, 300 * painter.unit, 66 * painter.unit},
                      kPanel.faded(0.7F), 6 * painter.unit);
  painter.canvas.text(painter.at(kMiddle, 0, -13), title,
                      painter.style(kLarge, colour, Align::Centre, 284));
  painter.canvas.text(painter.at(kMiddle, 0, 12), detail,
                      painter.style(kBody, kInk, Align::Centre, 284));
}

Words cause_of_loss(sim::Cause cause, std::string_view killer) {
  if (killer.empty()) {
    return Words() << (cause == sim::Cause::Asteroid ? "Crushed by an asteroid"
                       : cause == sim::Cause::Bolt   ? "Shot down by the enemy"
                                                     : "A new one is on its way");
  }
  return Words() << (cause == sim::Cause::Asteroid ? "Crushed by a rock from " : "Shot down by ")
                 << killer;
}

void draw_absence(const Painter& painter, const protocol::Player& player, const SeatNews& news) {
  const float respawn_s = painter.frame.view.tuning.ship_respawn_s;
  const float dead_s = painter.age_s(news.died);
  if (player.score.status == sim::ShipStatus::Out) {
    notice(painter, "Out of lives", danger(), "Back when the others clear the level");
  } else if (player.score.status == sim::ShipStatus::Parked) {
    notice(painter, "Away", kDim, "The ship waits for its player");
  } else if (dead_s < respawn_s + 1) {
    const std::string_view killer = painter.recent.name(news.killer);
    notice(painter, "Ship lost", danger(), cause_of_loss(news.cause, killer));
    painter.bar(painter.at(kMiddle, -60, 24), 120, 3, dead_s / std::max(respawn_s, 0.1F), kAccent);
  } else if (player.score.status == sim::ShipStatus::Waiting) {
    notice(painter, "No ship yet", kAccent, "A new one is on its way");
  }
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
  painter.canvas.text(painter.at(kTopLeft, kMargin, 17),
                      Words() << sign_of(player.team) << player.name.view(),
                      painter.style(kBody, colour, Align::Left, 170));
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

void draw_notices(const Painter& painter, sim::SeatId seat) {
  if (!guns_work(painter.frame.view.match.phase)) return;
  const SeatNews& news = painter.recent.of(seat);
  if (painter.frame.view.ship(seat) == nullptr) {
    return draw_absence(painter, painter.frame.roster[seat], news);
  }
  float y = -78;
  const auto flash = [&](Moment moment, std::string_view text, Colour colour) {
    const float opacity = std::min(4 * painter.fading(moment, 2), 1.0F);
    if (opacity == 0) return;
    TextStyle style = painter.style(kBody, colour.faded(opacity), Align::Centre, 300);
    style.bold = true;
    painter.canvas.text(painter.at(kMiddle, 0, y), text, style);
    y -= 18;
  };
  flash(news.killed,
        Words() << (painter.frame.is_own(seat) ? "You" : painter.recent.name(seat)) << " shot down "
                << painter.recent.name(news.victim),
        kAmber);
  const Milestone& milestone = painter.recent.milestone();
  flash(milestone.when,
        milestone.kind == sim::EventKind::WaveStarted
            ? Words() << "Wave " << milestone.number << " is coming"
            : Words() << "New weak points have opened",
        danger());
  flash(painter.recent.station_hit(), "The station is hit", danger());
  flash(news.picked_up, name_of_pickup(news.pickup), colour_of_pickup(news.pickup));
}

void draw_connection(const Painter& painter) {
  const Frame& frame = painter.frame;
  Words text;
  Colour colour = kAmber;
  int lit_bars = 0;
  if (!frame.wait_reason.empty()) {
    text << "Please wait: " << frame.wait_reason;
    lit_bars = 3;
  } else if (frame.reconnecting) {
    text << "Connection lost. Reconnecting…";
    colour = danger();
  } else if (frame.poor_connection) {
    text << "Poor connection";
    lit_bars = 1;
  } else if (frame.catching_up) {
    text << "Distant objects are catching up";
    lit_bars = 2;
  } else {
    return;
  }
  const float unit = painter.unit;
  const TextStyle style = painter.style(kBody, colour);
  const float width = painter.canvas.measure(text, style) + 42 * unit;
  const Point corner = painter.at(kTop, 0, 62) - Point(width / 2, 0);
  painter.canvas.rect({corner.x, corner.y, width, 22 * unit}, kPanel.faded(0.85F), 11 * unit);
  for (int bar = 0; bar < 3; ++bar) {
    const float height = (4.0F + 4.0F * bar) * unit;
    painter.canvas.rect(
        {corner.x + (11.0F + 5.0F * bar) * unit, corner.y + 17 * unit - height, 3 * unit, height},
        colour.faded(bar < lit_bars ? 1 : 0.3F));
  }
  painter.canvas.text(corner + Point(31, 11) * unit, text, style);
}

}  // namespace kirkwood::client::hud

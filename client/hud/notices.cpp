// What a pane says in words: why its player has no ship, what has just happened, and how the
// connection is doing.

#include <algorithm>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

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
    // The loss may lie before the start of a clip, or before a seek.
    const bool is_lost = player.score.deaths > 0;
    notice(painter, is_lost ? "Ship lost" : "No ship yet", is_lost ? danger() : kAccent,
           "A new one is on its way");
  }
}

}  // namespace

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
  const TextStyle style = painter.style(kBody, colour, Align::Left, painter.area.width / unit - 50);
  const float width = painter.canvas.measure(text, style) + 42 * unit;
  const Point corner = painter.at(kTop, 0, 62 + painter.drop()) - Point(width / 2, 0);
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

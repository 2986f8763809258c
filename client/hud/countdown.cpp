// The card that briefs the players before a round or a level, and the "Go!" that follows it.

#include <algorithm>
#include <locale>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {

void draw_countdown(const Painter& painter) {
  const Frame& frame = painter.frame;
  Canvas& canvas = painter.canvas;
  const float unit = painter.unit;
  if (frame.view.match.phase != sim::Phase::Countdown) {
    const float opacity = std::min(2 * painter.fading(painter.recent.play_started(), 0.9F), 1.0F);
    if (opacity == 0) return;
    canvas.text(painter.at(kMiddle, 0, -70), "Go!",
                painter.style(kTitle, good().faded(opacity), Align::Centre));
    return;
  }
  const sim::ModeRules& mode = rules_of(frame.view.mode);
  // A level's own briefing tells of its objective, which only a campaign plays.
  const Words task = task_of(frame.view);
  const bool briefed = mode.goal == sim::Goal::Objective;
  const std::string_view briefing = briefed ? std::string_view(frame.level.briefing) : task;
  const float task_height = briefed ? 22 : 0;
  const float width = painter.card_width(500);
  const TextStyle prose = painter.style(kBody, kInk, Align::Centre, width - 30);
  const float prose_height = canvas.paragraph_height(briefing, prose) / unit;

  // A lone player's ship and sights are in the middle, so the card goes above them.
  Painter raised = painter;
  if (painter.watched.size() == 1)
    raised.area.height =
        std::max(0.5F * painter.area.height, (148 + task_height + prose_height) * unit);
  const Point top = card(raised, width, 132 + task_height + prose_height, kAccent, 0.88F);
  Words kicker;
  if (const unsigned number = number_in_campaign(frame); number > 0) {
    kicker << "LEVEL " << number;
  } else {
    for (const char letter : mode.title) {
      const char capital = std::toupper(letter, std::locale::classic());
      kicker << std::string_view(&capital, 1);
    }
  }
  if (briefed && frame.view.setup.difficulty != sim::Difficulty::Normal)
    kicker << " · " << name_of(frame.view.setup.difficulty);
  canvas.text(top + Point(0, 18 * unit), kicker, painter.style(kSmall, kAccent, Align::Centre));
  canvas.text(top + Point(0, 45 * unit), frame.level.name,
              painter.style(kTitle, kInk, Align::Centre, width - 30));
  canvas.paragraph(top + Point(0, 77 * unit), briefing, prose);
  if (briefed) {
    TextStyle bold = painter.style(kBody, kAmber, Align::Centre, width - 30);
    bold.bold = true;
    canvas.text(top + Point(0, 82 + prose_height) * unit, task, bold);
  }

  const Point dial = top + Point(0, 100 + task_height + prose_height) * unit;
  const sim::Tick ends = std::max(frame.view.match.phase_ends, frame.view.tick + 1);
  const float ticks = static_cast<float>((ends - frame.view.tick - 1) % sim::kTicksPerSecond + 1);
  canvas.ring(dial, 20 * unit, 2.5F * unit, kAccent.faded(0.2F));
  canvas.arc(dial, Point(20 * unit), 0, (ticks - painter.fraction) * sim::kTickSeconds, 2.5F * unit,
             kAccent);
  canvas.text(dial, Words() << std::max<std::uint64_t>(painter.seconds_left(), 1),
              painter.style(kLarge, kInk, Align::Centre));
}

}  // namespace kirkwood::client::hud

#include "client/app/screens/timeline.hpp"

#include <cmath>
#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/hud/wording.hpp"

namespace kirkwood::client {
namespace {

constexpr Colour kHighlight{0.45F, 0.85F, 1.0F};

void draw_button(Canvas& canvas, Rect area, bool paused, float u) {
  const Point middle = middle_of(area);
  if (paused) {
    return canvas.triangle(middle + Point(-7, -10) * u, middle + Point(-7, 10) * u,
                           middle + Point(10, 0) * u, theme::kAccent);
  }
  for (const float x : {-8.0F, 2.0F}) {
    canvas.rect({middle.x + x * u, middle.y - 9 * u, 6 * u, 18 * u}, theme::kText);
  }
}

float x_of(const TimelinePlaces& places, const ReplayViewer& viewer, sim::Tick tick) {
  const sim::Tick length = std::max<sim::Tick>(viewer.last_tick() - viewer.first_tick(), 1);
  return places.track.x +
         places.track.width * std::min(tick - viewer.first_tick(), length) / length;
}

/// Kills are short strokes above the track, and the starts and ends of rounds long ones across it.
void draw_marks(Canvas& canvas, const TimelinePlaces& places, const ReplayViewer& viewer,
                std::span<const ReplayMark> marks, float u) {
  const float y = places.track.y + places.track.height / 2;
  float last_kill_x = -1;
  for (const ReplayMark& mark : marks) {
    const float x = std::round(x_of(places, viewer, mark.tick));
    if (mark.kind != ReplayMark::Kind::Kill) {
      canvas.rect({x - u, y - 15 * u, 2 * u, 28 * u},
                  mark.kind == ReplayMark::Kind::RoundEnd ? theme::kText : theme::kDim);
    } else if (std::exchange(last_kill_x, x) != x) {
      canvas.rect({x - u, y - 13 * u, 2 * u, 8 * u}, theme::kBad);
    }
  }
}

/// A diamond on the track where each begins. The best is larger.
void draw_highlights(Canvas& canvas, const TimelinePlaces& places, const ReplayViewer& viewer,
                     std::span<const replays::Highlight> highlights, float u) {
  for (const replays::Highlight& each : highlights) {
    const Point at(x_of(places, viewer, each.from), middle_of(places.track).y);
    const float size = (&each == highlights.data() ? 9 : 6) * u;
    for (const float way : {-size, size})
      canvas.triangle(at - Point(size, 0), at + Point(size, 0), at + Point(0, way), kHighlight);
  }
}

}  // namespace

TimelinePlaces::TimelinePlaces(Rect window) {
  const float u = theme::unit(window);
  const float side = theme::target(40 * u);
  // An upright window has the track on a line of its own.
  const float lines = 4 * u + (is_upright(window) ? 2 : 1) * side + 20 * u;
  const float height = lines + help_height(window, kViewerHelp) + 4 * u;
  bar = {0, theme::bottom_of(window) - height, window.width, height};
  button = {16 * u, bar.y + 4 * u, side, side};
  track = is_upright(window) ? Rect{24 * u, button.y + side, window.width - 48 * u, side}
                             : Rect{170 * u + side, button.y, window.width - 390 * u - side, side};
  claims = {0, bar.y + lines - 20 * u, window.width, 20 * u};
  help = {0, bar.y + lines, window.width, help_height(window, kViewerHelp)};
}

sim::Tick tick_at(const TimelinePlaces& places, const ReplayViewer& viewer, float x) {
  const double part = std::clamp((x - places.track.x) / places.track.width, 0.0F, 1.0F);
  return viewer.first_tick() + std::llround(part * (viewer.last_tick() - viewer.first_tick()));
}

void draw_timeline(Presenter& presenter, Rect window, const ReplayViewer& viewer,
                   const TimelineNotes& notes, DeviceKind device) {
  const float u = theme::unit(window);
  Canvas& canvas = *presenter.canvas;
  const TimelinePlaces places(window);
  canvas.rect(places.bar, theme::kPanel);
  draw_button(canvas, places.button, viewer.paused(), u);
  presenter.buttons.add(places.button, {ActionKind::PlayPause});

  const sim::Tick tick = viewer.target_tick();
  const sim::Tick length = viewer.last_tick() - viewer.first_tick();
  const sim::Tick played = std::min(tick - viewer.first_tick(), length);
  const float y = places.track.y + places.track.height / 2;
  const float done = places.track.width * played / std::max<sim::Tick>(length, 1);
  canvas.rect({places.track.x, y - 3 * u, places.track.width, 6 * u}, theme::kDim.faded(0.35F),
              3 * u);
  canvas.rect({places.track.x, y - 3 * u, done, 6 * u}, theme::kAccent, 3 * u);
  draw_marks(canvas, places, viewer, notes.marks, u);
  draw_highlights(canvas, places, viewer, notes.highlights, u);
  if (notes.clip_from) {
    const float from = x_of(places, viewer, *notes.clip_from);
    const float to = places.track.x + done;
    canvas.rect({std::min(from, to) - u, y + 6 * u, std::abs(to - from) + 2 * u, 5 * u},
                theme::kGood);
  }
  canvas.disc({places.track.x + done, y}, 9 * u, viewer.seeking() ? theme::kDim : theme::kText);

  const float line = middle_of(places.button).y;
  canvas.text({places.button.width + 26 * u, line},
              clock_text(played / sim::kTicksPerSecond)
                  << " / " << clock_text(length / sim::kTicksPerSecond),
              {16 * u, theme::kText});
  const float speed = viewer.speed();
  canvas.text(
      {window.width - (is_upright(window) ? 170 : 196) * u, line},
      Words() << (speed < 1 ? "1/" : "") << std::lround(speed < 1 ? 1 / speed : speed) << "×",
      {16 * u, theme::kAccent, Align::Left, true});
  canvas.text({window.width - 24 * u, line - 8 * u}, Words() << "tick " << tick,
              {16 * u, theme::kDim, Align::Right});
  const bool is_damaged = notes.verdict == ReplayVerdict::Damaged;
  canvas.text({window.width - 24 * u, line + 10 * u},
              Words() << (is_damaged ? "✗ " : "✓ ") << verdict_text(notes.verdict),
              {13 * u, is_damaged ? theme::kBad : theme::kGood, Align::Right});
  canvas.text(middle_of(places.claims), notes.provenance,
              {.size = 14 * u,
               .colour = notes.has_caveat ? theme::kAccent : theme::kText,
               .align = Align::Centre,
               .max_width = window.width - 16 * u});
  draw_help(presenter, places.help, kViewerHelp, device);
}

}  // namespace kirkwood::client

#include "client/app/screens/timeline.hpp"

#include <cmath>
#include <utility>

#include "client/app/menu/theme.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/hud/wording.hpp"

namespace kirkwood::client {
namespace {

void draw_button(Canvas& canvas, Rect area, bool paused, float u) {
  const Point middle{area.x + area.width / 2, area.y + area.height / 2};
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

}  // namespace

TimelinePlaces::TimelinePlaces(Rect window) {
  const float u = theme::unit(window);
  bar = {0, window.height - 88 * u, window.width, 88 * u};
  button = {16 * u, bar.y + 4 * u, 40 * u, 40 * u};
  track = {210 * u, button.y, window.width - 430 * u, button.height};
}

sim::Tick tick_at(const TimelinePlaces& places, const ReplayViewer& viewer, float x) {
  const double part = std::clamp((x - places.track.x) / places.track.width, 0.0F, 1.0F);
  return viewer.first_tick() + std::llround(part * (viewer.last_tick() - viewer.first_tick()));
}

void draw_timeline(Canvas& canvas, Rect window, const ReplayViewer& viewer,
                   const TimelineNotes& notes, DeviceKind device) {
  const float u = theme::unit(window);
  const TimelinePlaces places(window);
  canvas.rect(places.bar, theme::kPanel);
  draw_button(canvas, places.button, viewer.paused(), u);

  const sim::Tick tick = viewer.target_tick();
  const sim::Tick length = viewer.last_tick() - viewer.first_tick();
  const sim::Tick played = std::min(tick - viewer.first_tick(), length);
  const float y = places.track.y + places.track.height / 2;
  const float done = places.track.width * played / std::max<sim::Tick>(length, 1);
  canvas.rect({places.track.x, y - 3 * u, places.track.width, 6 * u}, theme::kDim.faded(0.35F),
              3 * u);
  canvas.rect({places.track.x, y - 3 * u, done, 6 * u}, theme::kAccent, 3 * u);
  draw_marks(canvas, places, viewer, notes.marks, u);
  if (notes.clip_from) {
    const float from = x_of(places, viewer, *notes.clip_from);
    const float to = places.track.x + done;
    canvas.rect({std::min(from, to) - u, y + 6 * u, std::abs(to - from) + 2 * u, 5 * u},
                theme::kGood);
  }
  canvas.disc({places.track.x + done, y}, 9 * u, viewer.seeking() ? theme::kDim : theme::kText);

  canvas.text({66 * u, y},
              clock_text(played / sim::kTicksPerSecond)
                  << " / " << clock_text(length / sim::kTicksPerSecond),
              {16 * u, theme::kText});
  const float speed = viewer.speed();
  canvas.text(
      {window.width - 196 * u, y},
      Words() << (speed < 1 ? "1/" : "") << std::lround(speed < 1 ? 1 / speed : speed) << "×",
      {16 * u, theme::kAccent, Align::Left, true});
  canvas.text({window.width - 24 * u, y - 8 * u}, Words() << "tick " << tick,
              {16 * u, theme::kDim, Align::Right});
  const bool verified = viewer.verified();
  canvas.text({window.width - 24 * u, y + 10 * u}, verified ? "✓ verified" : "✗ not as recorded",
              {13 * u, verified ? theme::kGood : theme::kBad, Align::Right});
  draw_help(canvas, {0, places.bar.y + 44 * u, window.width, kHelpHeight * u}, kViewerHelp, device);
}

}  // namespace kirkwood::client

#include "client/hud/hud.hpp"

#include "client/hud/painter.hpp"
#include "client/scene/layout.hpp"

namespace kirkwood::client {
namespace {

constexpr float kRestingConvergenceM = 80;
constexpr float kNearestConvergenceM = 20;
constexpr float kConvergenceLagS = 0.15F;

/// What one pane's sights carry from frame to frame.
struct Sights {
  std::optional<Target> target;
  float convergence_m = kRestingConvergenceM;
  double ticks = 0;

  /// Eases the reticle to the target's distance, where it lies over what the shots will hit.
  void follow(const protocol::View& view, float fraction, const std::optional<Target>& next) {
    target = next;
    const double now = static_cast<double>(view.tick) + fraction;
    const float seconds = static_cast<float>(std::abs(now - ticks)) * sim::kTickSeconds;
    ticks = now;
    const float wanted_m =
        target ? std::max(target->lead.flight_s * view.tuning.gun_speed_mps, kNearestConvergenceM)
               : kRestingConvergenceM;
    convergence_m += (wanted_m - convergence_m) * (1 - std::exp(-seconds / kConvergenceLagS));
  }
};

/// The briefing's or the results'. What is in the corners would show round its edges.
bool has_card(sim::Phase phase) {
  return phase == sim::Phase::Countdown || shows_results(phase);
}

void draw_pane(const hud::Painter& painter, const Pane& pane, Sights& sights) {
  const protocol::View& view = painter.frame.view;
  const bool seated = player_in(painter.frame.roster, pane.seat) != nullptr;
  const Rect top{pane.area.x, pane.area.y, pane.area.width, 90 * painter.unit};
  painter.canvas.gradient(top, hud::kPanel.faded(0.7F), hud::kPanel.faded(0));
  if (!shows_results(view.match.phase)) {
    hud::Labels labels(pane);
    hud::draw_names(painter, pane, labels);
    const bool aboard = seated && pane.mode != CameraMode::Free;
    if (aboard) hud::draw_damage(painter, pane);
    if (const protocol::ShipView* own = aboard ? view.ship(pane.seat) : nullptr) {
      const Contacts found = find_contacts(view, *own, sights.target);
      sights.follow(view, painter.fraction, found.target);
      if (guns_work(view.match.phase)) hud::draw_pointers(painter, pane, found, labels);
      hud::draw_sights(painter, pane, *own, found, sights.convergence_m);
      hud::draw_radar(painter, *own, found);
      hud::draw_ship_gauges(painter, *own);
    }
    if (aboard) hud::draw_notices(painter, pane.seat);
  }
  const bool under_card = painter.watched.size() == 1 && has_card(view.match.phase);
  if (seated && !under_card) hud::draw_score(painter, pane.seat);
  hud::draw_objective(painter);
}

Rect above(Rect area, float bottom) {
  area.height = std::max(std::min(area.height, bottom - area.y), area.height / 2);
  return area;
}

}  // namespace

struct Hud::State {
  RecentEvents recent;
  std::array<Sights, kMaxPanes> sights;
};

Hud::Hud() : state_(std::make_unique<State>()) {}

Hud::~Hud() = default;

void Hud::take(const Frame& frame, std::span<const sim::Event> events) {
  state_->recent.take(frame, events);
}

void Hud::draw(Canvas& canvas, Rect window, const Frame& frame, float fraction,
               std::span<const Pane> panes, const HudOptions& options) {
  take(frame, {});
  panes = panes.first(std::min(panes.size(), kMaxPanes));
  std::array<sim::SeatId, kMaxPanes> seats{};
  std::transform(panes.begin(), panes.end(), seats.begin(),
                 [](const Pane& pane) { return pane.seat; });
  const Standings standings(frame.roster);
  const float bottom = window.y + window.height - options.bottom_inset;
  const auto painter_in = [&](Rect area) {
    canvas.clip(area);
    return hud::Painter{canvas,
                        frame,
                        state_->recent,
                        standings,
                        std::span(seats).first(panes.size()),
                        fraction,
                        above(area, bottom),
                        hud_unit(area)};
  };

  for (std::size_t i = 0; i < panes.size(); ++i)
    draw_pane(painter_in(panes[i].area), panes[i], state_->sights[i]);
  const float pane_unit = hud_unit(panes.empty() ? window : panes.front().area);
  if (options.spare && !panes.empty()) {
    hud::draw_spare(painter_in(*options.spare), panes.front().camera.position);
  } else {
    hud::Painter painter = painter_in(window);
    painter.unit = pane_unit;
    const float top = std::max(10 + 2 * painter.drop(), options.buttons_height / pane_unit + 4);
    if (!options.scoreboard && !has_card(frame.view.match.phase))
      hud::draw_kill_feed(painter, painter.at(hud::kTopRight, -hud::kMargin, top), 210);
  }

  hud::Painter whole = painter_in(window);
  if (options.scoreboard) {
    hud::draw_scoreboard(whole);
  } else if (shows_results(frame.view.match.phase)) {
    hud::draw_results(whole, options.news);
  } else {
    whole.unit = pane_unit;  // ships already fly, so it must not hide them
    hud::draw_countdown(whole);
  }
  // Once and on top, since a drain's wait falls on the results, which may fill the window.
  if (!panes.empty()) hud::draw_connection(painter_in(panes.front().area));
  canvas.unclip();
}

}  // namespace kirkwood::client

#include "client/app/screens/pilot.hpp"

#include "client/app/menu/theme.hpp"
#include "client/app/screens/overlays.hpp"
#include "client/app/screens/touch_overlay.hpp"

namespace kirkwood::client {
namespace {

/// The assist lasts while a thumb is lifted to drag again, but a phone that is put down plays no
/// more.
constexpr std::chrono::milliseconds kAssistAfterTouch{1500};

}  // namespace

Steering Pilot::take_steering(App& app, const Frame& frame, std::size_t index) {
  Devices& devices = app.devices();
  Steering steering = devices.take_steering(index);
  const protocol::ShipView* ship = frame.view.ship(frame.seats[index]);
  const SeatStatus seat = devices.seat(index);
  if (ship == nullptr || !seat.connected || app.menu().open()) return steering;

  Settings& settings = app.profile().settings;
  DeviceSettings& own = settings.of(seat.device);
  const Lessons before = own.learned;
  coach_.watch(frame, *ship, steering, seat.device, own);
  if (own.learned != before) app.save_profile();

  const bool by_touch = seat.device == DeviceKind::Touch;
  if (by_touch && (devices.touch_controls().is_touched() || steering.aim_rad != sim::Vec3(0)))
    touched_at_ = Clock::now();
  const bool assisted = by_touch ? Clock::now() - touched_at_ < kAssistAfterTouch
                                 : seat.device == DeviceKind::Pad && settings.pad_aim_assist;
  if (assisted && guns_work(frame.view.match.phase)) assist_.help(frame.view, *ship, steering);
  return steering;
}

Words Pilot::caption(App& app, const Frame& frame, std::size_t index) const {
  const SeatStatus seat = app.devices().seat(index);
  const protocol::Player& player = frame.roster[frame.seats[index]];
  const Bindings& bindings = app.profile().settings.of(seat.device).bindings;
  if (!seat.connected) {
    return Words() << (app.devices().waiting_seat() == index
                           ? "Press a button on a pad to fly this ship"
                           : "Waiting for a pad");
  }
  if (sim::shows_results(frame.view.match.phase)) return {};
  if (player.score.status == sim::ShipStatus::Out)
    return Words() << "Out of lives: watching a friend";
  if (frame.view.match.phase == sim::Phase::WarmUp) {
    if (player.ready) return Words() << "Ready, and waiting for the others";
    if (seat.device == DeviceKind::Touch) return Words() << "Tap Ready when you are";
    return Words() << "Press " << binding_label(bindings[Control::Ready]).view()
                   << " when you are ready";
  }
  const std::optional<Lesson> lesson = coach_.current();
  const bool teaches =
      lesson && Coach::teaches_in_turn(frame) && frame.view.ship(frame.seats[index]) != nullptr;
  return teaches ? instruction_for(*lesson, seat.device, bindings) : Words();
}

void Pilot::draw(App& app, const Frame& frame, std::size_t index, Rect area) const {
  Presenter& presenter = app.presenter();
  if (const Words words = caption(app, frame, index); !std::string_view(words).empty()) {
    presenter.caption(
        {middle_of(area).x, area.y + area.height * (is_upright(area) ? 0.31F : 0.24F)}, words,
        std::max(18 * theme::unit(area), 12.0F), area.width * (is_upright(area) ? 0.94F : 0.56F));
  }

  const DeviceKind device = app.devices().seat(index).device;
  const protocol::ShipView* ship = frame.view.ship(frame.seats[index]);
  const bool flies = ship != nullptr && !sim::shows_results(frame.view.match.phase);
  Lessons hints = flies ? coach_.open() : Lessons();
  if (Coach::teaches_in_turn(frame)) {
    // The caption has the words, and fingers are also shown the place.
    const std::optional<Lesson> lesson = coach_.current();
    hints &= lesson && device == DeviceKind::Touch ? 1U << static_cast<unsigned>(*lesson) : 0U;
  }
  // Also while keys are in use, since the first finger to land has to find its side.
  const bool by_touch = device == DeviceKind::Touch;
  TouchControls& controls = app.devices().touch_controls();
  if (device != DeviceKind::Pad || frame.seats.size() == 1)
    controls.lay_out(
        touch_places(area, by_touch && flies, by_touch && flies && ship->missiles > 0));
  if (by_touch) return draw_touch_controls(*presenter.canvas, controls, hints);
  draw_lessons(*presenter.canvas, area, hints, device, app.profile().settings.of(device).bindings);
}

}  // namespace kirkwood::client

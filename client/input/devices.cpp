#include "client/input/devices.hpp"

#include <SDL.h>

#include <utility>

#include "client/input/presses.hpp"

namespace kirkwood::client {
namespace {

using Kind = Binding::Kind;

constexpr float kMouseRadPerCount = 0.002F;

struct Device {
  SDL_GameController* pad = nullptr;
  SDL_JoystickID instance = -1;
  std::string name;
  Buttons seen;      ///< Everything, to tell when a press begins and ends.
  Buttons steering;  ///< Without the presses that meant something else.
};

std::string or_else(const char* text, const char* fallback) {
  return text != nullptr ? text : fallback;
}

std::string identity_of(SDL_GameController* pad) {
  std::array<char, 33> guid{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(pad)), guid.data(),
                            guid.size());
  return guid.data() + or_else(SDL_GameControllerName(pad), "") + '\n' +
         or_else(SDL_GameControllerGetSerial(pad), "");
}

template <class T, std::size_t N>
void keep_stronger(std::array<T, N>& kept, const std::array<T, N>& other) {
  for (std::size_t i = 0; i < N; ++i) {
    if (std::abs(other[i]) > std::abs(kept[i])) kept[i] = other[i];
  }
}

}  // namespace

struct Devices::State {
  explicit State(Settings& given) : settings(given), presses(given, seating) {}

  std::optional<DeviceId> find(SDL_JoystickID instance) const {
    for (DeviceId id = 0; id < kMaxDevices; ++id) {
      if (devices[id].pad != nullptr && devices[id].instance == instance) return id;
    }
    return std::nullopt;
  }

  void plug(int index) {
    const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
    SDL_GameController* pad = find(instance) ? nullptr : SDL_GameControllerOpen(index);
    if (pad == nullptr) return;
    const std::optional<DeviceId> id = seating.plug(identity_of(pad));
    if (!id) return SDL_GameControllerClose(pad);
    devices[*id] = {pad, instance,
                    sim::to_plain_text(or_else(SDL_GameControllerName(pad), "Gamepad"))};
    if (seating.seat_of(*id) != kUnseated) presses.emit(ActionKind::SeatReturned, *id);
  }

  /// An event's device index is stale if a pad has gone since, so look at them all.
  void rescan_pads() {
    for (DeviceId id = 0; id < kMaxDevices; ++id) {
      if (devices[id].pad != nullptr && SDL_GameControllerGetAttached(devices[id].pad) == SDL_FALSE)
        unplug(id);
    }
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_IsGameController(index) == SDL_TRUE) plug(index);
    }
  }

  void note_if_unknown(int index) {
    if (index < SDL_NumJoysticks() && SDL_IsGameController(index) == SDL_FALSE)
      unknown_pad = sim::to_plain_text(or_else(SDL_JoystickNameForIndex(index), "Gamepad"));
  }

  void unplug(DeviceId id) {
    SDL_GameControllerClose(std::exchange(devices[id].pad, nullptr));
    let_go(id);
    seating.unplug(id);
    if (seating.seat_of(id) != kUnseated) presses.emit(ActionKind::SeatUnplugged, id);
  }

  void let_go(DeviceId id) {
    devices[id].seen = devices[id].steering = {};
    if (id == kKeyboard) touch.let_go();
    presses.stop_repeating(id);
  }

  void set(DeviceId id, Binding binding, bool down, Clock::time_point now) {
    if (!devices[id].seen.set(binding, down)) return;
    if (!down) presses.release(id, binding);
    devices[id].steering.set(binding, down && !presses.press(id, binding, now));
  }

  void move_axis(DeviceId id, std::uint16_t axis, std::int16_t position, Clock::time_point now) {
    if (axis >= SDL_CONTROLLER_AXIS_MAX) return;
    devices[id].seen.move_axis(axis, position);
    devices[id].steering.move_axis(axis, position);
    for (const Binding direction :
         {Binding{Kind::AxisPlus, axis}, Binding{Kind::AxisMinus, axis}}) {
      set(id, direction, devices[id].seen.pushed(direction), now);
    }
  }

  void on_key(const SDL_KeyboardEvent& key, Clock::time_point now) {
    if (key.repeat != 0) return;
    const bool down = key.type == SDL_KEYDOWN;
    if (down && (key.keysym.mod & KMOD_ALT) != 0 && key.keysym.scancode == SDL_SCANCODE_RETURN) {
      return presses.emit(ActionKind::Fullscreen, kKeyboard);
    }
    set(kKeyboard, {Kind::Key, static_cast<std::uint16_t>(key.keysym.scancode)}, down, now);
  }

  void on_window(const SDL_WindowEvent& window) {
    if (window.event == SDL_WINDOWEVENT_FOCUS_GAINED) focused = true;
    if (window.event != SDL_WINDOWEVENT_FOCUS_LOST) return;
    focused = false;
    for (DeviceId id = 0; id < kMaxDevices; ++id) let_go(id);
    mouse_counts = {};
    presses.emit(ActionKind::FocusLost, kKeyboard);
  }

  DeviceKind kind_in_hand(DeviceId id) const {
    return id == kKeyboard && presses.touched ? DeviceKind::Touch : kind_of(id);
  }

  Steering take_steering(DeviceId id) {
    if (kind_in_hand(id) == DeviceKind::Touch) {
      mouse_counts = {};
      return touch.take_steering(settings.touch);
    }
    Steering steering{devices[id].steering.input(kind_of(id), settings)};
    devices[id].steering.forget_taps();
    if (id == kKeyboard) {
      steering.aim_rad =
          std::exchange(mouse_counts, {}) * (kMouseRadPerCount * settings.keyboard.sensitivity);
      if (settings.keyboard.invert_pitch) steering.aim_rad.x = -steering.aim_rad.x;
    }
    return steering;
  }

  Settings& settings;
  DeviceSeats seating;
  Presses presses;
  std::array<Device, kMaxDevices> devices;
  TouchControls touch;
  sim::Vec3 mouse_counts{};  ///< About the axes of a turn.
  std::optional<std::string> unknown_pad;
  bool focused = true;
  bool pads_started = false;
};

Devices::Devices(Settings& settings) : state_(std::make_unique<State>(settings)) {
  state_->devices[kKeyboard].name = "Keyboard and mouse";
  // Pads are ignored here once the focus is lost. SDL would also ignore them in a window that never
  // got it, as without a window manager.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  state_->pads_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (state_->pads_started) state_->rescan_pads();
}

Devices::~Devices() {
  if (!state_->pads_started || SDL_WasInit(SDL_INIT_GAMECONTROLLER) == 0) return;
  for (const Device& device : state_->devices) {
    if (device.pad != nullptr) SDL_GameControllerClose(device.pad);
  }
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Devices::set_context(InputContext context) {
  if (std::exchange(state_->presses.context, context) == context) return;
  for (DeviceId id = 0; id < kMaxDevices; ++id) {
    state_->devices[id].steering.forget_taps();
    state_->presses.stop_repeating(id);
  }
  state_->mouse_counts = {};
  state_->touch.let_go();
  state_->presses.capture.reset();
}

void Devices::handle(const SDL_Event& event, Clock::time_point now) {
  State& state = *state_;
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return state.on_key(event.key, now);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return state.set(kKeyboard, {Kind::MouseButton, event.button.button},
                       event.type == SDL_MOUSEBUTTONDOWN, now);
    case SDL_MOUSEMOTION:
      if (state.focused) state.mouse_counts -= sim::Vec3(event.motion.yrel, event.motion.xrel, 0);
      return;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (const auto id = state.find(event.cbutton.which); id && state.focused) {
        state.set(*id, {Kind::PadButton, event.cbutton.button},
                  event.type == SDL_CONTROLLERBUTTONDOWN, now);
      }
      return;
    case SDL_CONTROLLERAXISMOTION:
      if (const auto id = state.find(event.caxis.which); id && state.focused) {
        state.move_axis(*id, event.caxis.axis, event.caxis.value, now);
      }
      return;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
      return state.rescan_pads();
    case SDL_JOYDEVICEADDED:
      return state.note_if_unknown(event.jdevice.which);
    case SDL_WINDOWEVENT:
      return state.on_window(event.window);
    default:
      return;
  }
}

void Devices::use_touch() {
  state_->presses.last_device = kKeyboard;
  state_->presses.touched = true;
  if (state_->seating.roaming) state_->seating.seats[0].device = kKeyboard;
}

TouchControls& Devices::touch_controls() {
  return state_->touch;
}

std::optional<Action> Devices::next_action(Clock::time_point now) {
  return state_->presses.next_action(now);
}

std::optional<Devices::Clock::time_point> Devices::next_repeat() const {
  return state_->presses.next_repeat();
}

Steering Devices::take_steering(std::size_t seat) {
  const std::optional<DeviceId> id = state_->seating.connected_device(seat);
  Steering steering;
  if (id && state_->presses.context == InputContext::Flight) steering = state_->take_steering(*id);
  if (!this->seat(seat).assist) steering.input.buttons |= sim::Input::kAssistOff;
  return steering;
}

Steering Devices::take_free_steering() {
  Steering all;
  if (state_->presses.context != InputContext::Viewer) return all;
  for (DeviceId id = 0; id < kMaxDevices; ++id) {
    const Steering one = state_->take_steering(id);
    keep_stronger(all.input.thrust, one.input.thrust);
    keep_stronger(all.input.turn, one.input.turn);
    all.input.buttons |= one.input.buttons;
    all.aim_rad += one.aim_rad;
  }
  return all;
}

bool Devices::wants_scoreboard(std::size_t seat) const {
  const std::optional<DeviceId> id = state_->seating.connected_device(seat);
  return id && state_->presses.context == InputContext::Flight &&
         state_->devices[*id].steering.holds(
             state_->settings.of(kind_of(*id)).bindings[Control::Scoreboard]);
}

SeatStatus Devices::seat(std::size_t seat) const {
  if (seat >= kLocalSeats) return {};
  const DeviceSeats::Seat& own = state_->seating.seats[seat];
  return {.taken = own.taken,
          .connected = state_->seating.connected_device(seat).has_value(),
          .device = own.device ? state_->kind_in_hand(*own.device) : DeviceKind::Pad,
          .device_name = own.device ? std::string_view(state_->devices[*own.device].name)
                                    : std::string_view(""),
          .assist = own.assist};
}

std::size_t Devices::seats_taken() const {
  return state_->seating.taken();
}

std::optional<std::size_t> Devices::waiting_seat() const {
  return state_->seating.waiting_seat();
}

void Devices::assign_seats(std::size_t count) {
  state_->seating.assign(count, state_->presses.last_device);
}

void Devices::clear_seats() {
  state_->seating.clear();
}

void Devices::close_seat_gaps() {
  state_->seating.close_gaps();
}

DeviceKind Devices::last_device() const {
  return state_->kind_in_hand(state_->presses.last_device);
}

void Devices::capture(DeviceKind device, Control control, std::size_t slot) {
  for (DeviceId id = 0; id < kMaxDevices; ++id) state_->presses.stop_repeating(id);
  state_->presses.capture = {device, control, slot};
}

std::optional<std::string> Devices::take_unknown_pad() {
  return std::exchange(state_->unknown_pad, std::nullopt);
}

bool Devices::capturing() const {
  return state_->presses.capture.has_value();
}

}  // namespace kirkwood::client

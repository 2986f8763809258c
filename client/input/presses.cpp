#include "client/input/presses.hpp"

#include "client/input/fixed_keys.hpp"

namespace kirkwood::client {
namespace {

constexpr std::chrono::milliseconds kRepeatDelay{350};
constexpr std::chrono::milliseconds kRepeatInterval{80};
constexpr Binding kSpace{Binding::Kind::Key, SDL_SCANCODE_SPACE};

}  // namespace

bool Presses::press(DeviceId device, Binding binding, Time now) {
  last_device = device;
  touched = touched && device != kKeyboard;
  if (capture) {
    finish_capture(*capture, device, binding);
    return true;
  }
  if (change_seat(device, binding)) return true;
  if (const std::optional<ActionKind> action = fixed_action(context, binding)) {
    emit(*action, device);
    if (repeats(*action)) repeats_[device] = {binding, *action, now + kRepeatDelay};
    // In the viewer, an arrow that seeks must not also turn the free camera. But W, held as a menu
    // closes, is meant to thrust.
    return context == InputContext::Viewer || !repeats(*action);
  }
  if (context == InputContext::Flight) use_binding(device, binding);
  const bool in_menu = context != InputContext::Flight && context != InputContext::Viewer;
  return in_menu && binding.kind == Binding::Kind::MouseButton;
}

void Presses::release(DeviceId device, Binding binding) {
  std::optional<Repeat>& repeat = repeats_[device];
  if (repeat && repeat->binding == binding) repeat.reset();
}

void Presses::finish_capture(Capture wanted, DeviceId device, Binding binding) {
  const bool right_kind = kind_of(device) == wanted.device;
  const bool cancels =
      fixed_action(InputContext::Flight, binding) == ActionKind::Pause ||
      (!right_kind && fixed_action(InputContext::Menu, binding) == ActionKind::Back);
  const bool reserved = fixed_action(InputContext::Flight, binding).has_value();
  if (!cancels && (!right_kind || reserved || !has_name(binding))) return;
  if (!cancels) settings_.of(wanted.device).bindings.rebind(wanted.control, binding, wanted.slot);
  capture.reset();
  emit(cancels ? ActionKind::RebindCancelled : ActionKind::Rebound, device);
}

bool Presses::change_seat(DeviceId device, Binding binding) {
  const std::size_t seat = seating_.seat_of(device);
  const std::optional<ActionKind> meaning = fixed_action(InputContext::Menu, binding);
  const bool seating = context == InputContext::Seats;
  if (seat != kUnseated) {
    if (!seating || meaning != ActionKind::Back) return false;
    emit(ActionKind::SeatLeft, device);
    seating_.seats[seat] = {};
    seating_.roaming = false;
    return true;
  }
  if (seating_.roaming && !seating) {
    const bool waited = seating_.waiting_seat().has_value();
    seating_.seats[0].device = device;
    if (waited) emit(ActionKind::SeatReturned, device);
    return false;
  }

  const bool pad = device != kKeyboard;
  bool asks = false;
  if (seating) {
    // Enter is left for the menu once others are seated, so a keyboard can serve without playing.
    asks = pad ? meaning == ActionKind::Confirm || meaning == ActionKind::Start
               : binding == kSpace || (meaning == ActionKind::Confirm && seating_.taken() == 0);
  } else if (pad) {
    asks = !is_stick(binding) && (context == InputContext::Flight || seating_.waiting_seat(device));
  } else if (context == InputContext::Flight) {
    asks = settings_.keyboard.bindings.control_of(binding) == Control::Fire;
  }
  if (!asks) return false;
  if (seating_.take_waiting_seat(device)) {
    emit(ActionKind::SeatReturned, device);
  } else if (seating && seating_.take_free_seat(device)) {
    seating_.roaming = false;
    emit(ActionKind::SeatTaken, device);
  } else {
    return false;
  }
  return true;
}

void Presses::use_binding(DeviceId device, Binding binding) {
  const std::optional<Control> control = settings_.of(kind_of(device)).bindings.control_of(binding);
  if (control == Control::Pause) emit(ActionKind::Pause, device);
  const std::size_t seat = seating_.seat_of(device);
  if (seat == kUnseated) return;
  if (control == Control::Camera) emit(ActionKind::Camera, device);
  if (control == Control::Ready) emit(ActionKind::Ready, device);
  if (control == Control::Chat) emit(ActionKind::Chat, device);
  if (control == Control::TeamChat) emit(ActionKind::TeamChat, device);
  if (control == Control::Assist) {
    seating_.seats[seat].assist = !seating_.seats[seat].assist;
    emit(ActionKind::Assist, device);
  }
}

void Presses::emit(ActionKind kind, DeviceId device) {
  actions_.push({kind, seating_.seat_of(device), kind_of(device)});
}

std::optional<Action> Presses::next_action(Time now) {
  if (actions_read_ < actions_.size()) return actions_[actions_read_++];
  actions_.clear();
  actions_read_ = 0;
  for (DeviceId device = 0; device < kMaxDevices; ++device) {
    std::optional<Repeat>& repeat = repeats_[device];
    if (!repeat || now < repeat->due) continue;
    // From now, so that a stall doesn't end in a burst.
    repeat->due = now + kRepeatInterval;
    return Action{repeat->action, seating_.seat_of(device), kind_of(device)};
  }
  return std::nullopt;
}

std::optional<Presses::Time> Presses::next_repeat() const {
  std::optional<Time> first;
  for (const std::optional<Repeat>& repeat : repeats_) {
    if (repeat && (!first || repeat->due < *first)) first = repeat->due;
  }
  return first;
}

}  // namespace kirkwood::client

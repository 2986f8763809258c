#include "client/input/fixed_keys.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <span>

namespace kirkwood::client {
namespace {

using enum ActionKind;

constexpr Binding key(std::uint16_t code) {
  return {Binding::Kind::Key, code};
}
constexpr Binding button(std::uint16_t code) {
  return {Binding::Kind::PadButton, code};
}
constexpr Binding plus(std::uint16_t axis) {
  return {Binding::Kind::AxisPlus, axis};
}
constexpr Binding minus(std::uint16_t axis) {
  return {Binding::Kind::AxisMinus, axis};
}

struct Meaning {
  ActionKind action;
  std::array<Binding, 3> presses;
};

constexpr Meaning kMenu[] = {
    {Up,
     {key(SDL_SCANCODE_UP), button(SDL_CONTROLLER_BUTTON_DPAD_UP),
      minus(SDL_CONTROLLER_AXIS_LEFTY)}},
    {Down,
     {key(SDL_SCANCODE_DOWN), button(SDL_CONTROLLER_BUTTON_DPAD_DOWN),
      plus(SDL_CONTROLLER_AXIS_LEFTY)}},
    {Left,
     {key(SDL_SCANCODE_LEFT), button(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
      minus(SDL_CONTROLLER_AXIS_LEFTX)}},
    {Right,
     {key(SDL_SCANCODE_RIGHT), button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
      plus(SDL_CONTROLLER_AXIS_LEFTX)}},
    {Confirm,
     {key(SDL_SCANCODE_RETURN), key(SDL_SCANCODE_KP_ENTER), button(SDL_CONTROLLER_BUTTON_A)}},
    {Back, {key(SDL_SCANCODE_ESCAPE), button(SDL_CONTROLLER_BUTTON_B)}},
    {Start, {button(SDL_CONTROLLER_BUTTON_START)}},
};

constexpr Meaning kMenuUnlessTyping[] = {
    {Up, {key(SDL_SCANCODE_W)}},          {Down, {key(SDL_SCANCODE_S)}},
    {Left, {key(SDL_SCANCODE_A)}},        {Right, {key(SDL_SCANCODE_D)}},
    {Confirm, {key(SDL_SCANCODE_SPACE)}},
};

constexpr Meaning kFlight[] = {
    {Pause, {key(SDL_SCANCODE_ESCAPE), button(SDL_CONTROLLER_BUTTON_START)}},
};

constexpr Meaning kViewer[] = {
    {PlayPause, {key(SDL_SCANCODE_SPACE), button(SDL_CONTROLLER_BUTTON_A)}},
    {SeekBack, {key(SDL_SCANCODE_LEFT), button(SDL_CONTROLLER_BUTTON_DPAD_LEFT)}},
    {SeekForward, {key(SDL_SCANCODE_RIGHT), button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT)}},
    {SeekStart, {key(SDL_SCANCODE_HOME)}},
    {SeekEnd, {key(SDL_SCANCODE_END)}},
    {StepBack, {key(SDL_SCANCODE_COMMA), plus(SDL_CONTROLLER_AXIS_TRIGGERLEFT)}},
    {StepForward, {key(SDL_SCANCODE_PERIOD), plus(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)}},
    {Slower, {key(SDL_SCANCODE_DOWN), button(SDL_CONTROLLER_BUTTON_DPAD_DOWN)}},
    {Faster, {key(SDL_SCANCODE_UP), button(SDL_CONTROLLER_BUTTON_DPAD_UP)}},
    {PreviousShip, {key(SDL_SCANCODE_LEFTBRACKET), button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER)}},
    {NextShip,
     {key(SDL_SCANCODE_TAB), key(SDL_SCANCODE_RIGHTBRACKET),
      button(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)}},
    {Camera, {key(SDL_SCANCODE_C), button(SDL_CONTROLLER_BUTTON_Y)}},
    {FreeCamera, {key(SDL_SCANCODE_V), button(SDL_CONTROLLER_BUTTON_X)}},
    {PreviousMark,
     {key(SDL_SCANCODE_B), key(SDL_SCANCODE_PAGEUP), button(SDL_CONTROLLER_BUTTON_LEFTSTICK)}},
    {NextMark,
     {key(SDL_SCANCODE_N), key(SDL_SCANCODE_PAGEDOWN), button(SDL_CONTROLLER_BUTTON_RIGHTSTICK)}},
    {Clip, {key(SDL_SCANCODE_M), button(SDL_CONTROLLER_BUTTON_BACK)}},
    {Chat, {key(SDL_SCANCODE_RETURN)}},
    {TakeOver, {key(SDL_SCANCODE_T), button(SDL_CONTROLLER_BUTTON_START)}},
    {Back, {key(SDL_SCANCODE_ESCAPE), button(SDL_CONTROLLER_BUTTON_B)}},
};

std::optional<ActionKind> look_up(std::span<const Meaning> meanings, Binding pressed) {
  for (const Meaning& meaning : meanings) {
    for (const Binding press : meaning.presses) {
      if (press && press == pressed) return meaning.action;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<ActionKind> fixed_action(InputContext context, Binding pressed) {
  if (pressed == key(SDL_SCANCODE_F11)) return Fullscreen;
  if (context == InputContext::Flight) return look_up(kFlight, pressed);
  if (context == InputContext::Viewer) return look_up(kViewer, pressed);
  const std::optional<ActionKind> action = look_up(kMenu, pressed);
  return action || context == InputContext::Text ? action : look_up(kMenuUnlessTyping, pressed);
}

bool repeats(ActionKind kind) {
  return kind == Up || kind == Down || kind == Left || kind == Right || kind == StepBack ||
         kind == StepForward || kind == SeekBack || kind == SeekForward;
}

}  // namespace kirkwood::client

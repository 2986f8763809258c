#pragma once

#include <cstdint>

#include "client/settings/bindings.hpp"

namespace kirkwood::client {

/// What the screen is showing, which decides what buttons mean.
enum class InputContext : std::uint8_t {
  Menu,    ///< Arrows, WASD, d-pad or left stick; Enter, Space or A; Escape or B; pad Start.
  Text,    ///< A menu with a field being typed in: WASD and Space are left to SDL_TEXTINPUT.
  Seats,   ///< A menu where Space or A takes a seat (Enter too, the first); Escape or B leaves.
  Flight,  ///< The bindings.
  Viewer,  ///< A replay, or spectating: see kViewerHelp.
};

enum class ActionKind : std::uint8_t {
  // Menus. The directions repeat while held.
  Up,
  Down,
  Left,
  Right,
  Confirm,
  Back,
  Start,
  // Seats, in any context. Each has happened already.
  SeatTaken,
  SeatLeft,
  SeatUnplugged,
  SeatReturned,
  // Flight. `Assist` has been toggled already. `Camera` comes in the viewer too, as does `Back`.
  Pause,
  Camera,
  Assist,
  Ready,
  Chat,  ///< While spectating too.
  TeamChat,
  // The viewer. Steps and seeks repeat while held.
  PlayPause,
  StepBack,
  StepForward,
  SeekBack,
  SeekForward,
  SeekStart,
  SeekEnd,
  Slower,
  Faster,
  PreviousShip,
  NextShip,
  FreeCamera,
  TakeOver,
  PreviousMark,
  NextMark,
  Clip,
  // The end of `capture`.
  Rebound,
  RebindCancelled,
  // In any context: F11 or Alt+Enter, and the window losing the focus.
  Fullscreen,
  FocusLost,
};

/// The local seat of a device that has none.
constexpr std::size_t kUnseated = 0xFF;

struct Action {
  ActionKind kind = ActionKind::Confirm;
  std::size_t seat = kUnseated;  ///< The local seat, from 0, of the device that did it.
  DeviceKind device = DeviceKind::Keyboard;
  bool operator==(const Action&) const = default;
};

struct ViewerHelp {
  std::string_view what, keyboard, pad;
  bool needs_room = false;  ///< It is not offered until the server has told of the room.
};
constexpr std::array<ViewerHelp, 11> kViewerHelp{{
    {"Pause", "Space", "A"},
    {"Seek", "← →", "D-pad ← →"},
    {"Marks", "B / N", "Press sticks"},
    {"Step", ", / .", "LT / RT"},
    {"Speed", "↓ ↑", "D-pad ↓ ↑"},
    {"Ship", "Tab", "LB / RB"},
    {"Camera", "C", "Y"},
    {"Fly freely", "V", "X"},
    {"Clip", "M", "Back"},
    {"Take over", "T", "Start"},
    {"Leave", "Escape", "B"},
}};
constexpr std::array<ViewerHelp, 7> kSpectatorHelp{{
    {"Ship", "Tab", "LB / RB"},
    {"Camera", "C", "Y"},
    {"Fly freely", "V", "X"},
    {"Scores", "M", "Back"},
    {"Chat", "Enter", "A", true},
    {"Take a seat", "T", "Start"},
    {"Menu", "Escape", "B"},
}};

}  // namespace kirkwood::client

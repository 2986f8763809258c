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
  Scores,
  Vote,  ///< For the arena in `Action::value`.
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
  std::uint8_t value = 0;
  bool operator==(const Action&) const = default;
};

/// One control of the viewer. A touch screen gets a button for each of its actions.
struct ViewerHelp {
  struct Button {
    std::string_view label;  ///< Empty for no button.
    ActionKind action = ActionKind::Back;
  };
  std::string_view what, keyboard, pad;
  std::array<Button, 2> buttons{};
  bool needs_room = false;  ///< It is not offered until the server has told of the room.
};
constexpr ViewerHelp kShipHelp{"Ship", "Tab", "LB / RB", {{{"Ship", ActionKind::NextShip}}}};
constexpr ViewerHelp kCameraHelp{"Camera", "C", "Y", {{{"Camera", ActionKind::Camera}}}};
constexpr ViewerHelp kFreeHelp{"Fly freely", "V", "X", {{{"Fly", ActionKind::FreeCamera}}}};
constexpr std::array<ViewerHelp, 11> kViewerHelp{{
    {"Pause", "Space", "A"},
    {"Seek", "← →", "D-pad ← →"},
    {"Marks",
     "B / N",
     "Press sticks",
     {{{"◂ Mark", ActionKind::PreviousMark}, {"Mark ▸", ActionKind::NextMark}}}},
    {"Step",
     ", / .",
     "LT / RT",
     {{{"◂ Step", ActionKind::StepBack}, {"Step ▸", ActionKind::StepForward}}}},
    {"Speed",
     "↓ ↑",
     "D-pad ↓ ↑",
     {{{"Slower", ActionKind::Slower}, {"Faster", ActionKind::Faster}}}},
    kShipHelp,
    kCameraHelp,
    kFreeHelp,
    {"Clip", "M", "Back", {{{"Clip", ActionKind::Clip}}}},
    {"Take over", "T", "Start", {{{"Take over", ActionKind::TakeOver}}}},
    {"Leave", "Escape", "B", {{{"Leave", ActionKind::Back}}}},
}};
constexpr std::array<ViewerHelp, 7> kSpectatorHelp{{
    kShipHelp,
    kCameraHelp,
    kFreeHelp,
    {"Scores", "M", "Back", {{{"Scores", ActionKind::Scores}}}},
    {"Chat", "Enter", "A", {{{"Chat", ActionKind::Chat}}}, true},
    {"Take a seat", "T", "Start", {{{"Play", ActionKind::TakeOver}}}},
    {"Menu", "Escape", "B", {{{"Menu", ActionKind::Back}}}},
}};

}  // namespace kirkwood::client

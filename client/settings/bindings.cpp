#include "client/settings/bindings.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>
#include <SDL_mouse.h>

#include <cstdio>
#include <utility>

namespace kirkwood::client {
namespace {

using Kind = Binding::Kind;

struct ControlInfo {
  std::string_view key, label;
  std::array<std::string_view, 2> keyboard, pad;
};

constexpr std::array<ControlInfo, kControlCount> kControls{{
    {"forward", "Forward", {"W"}, {"Left Stick Up"}},
    {"back", "Back", {"S"}, {"Left Stick Down"}},
    {"left", "Slide left", {"A"}, {"Left Stick Left"}},
    {"right", "Slide right", {"D"}, {"Left Stick Right"}},
    {"up", "Slide up", {"R"}, {"A", "D-pad Up"}},
    {"down", "Slide down", {"F"}, {"B", "D-pad Down"}},
    {"pitch_up", "Pitch up", {"Up"}, {"Right Stick Up"}},
    {"pitch_down", "Pitch down", {"Down"}, {"Right Stick Down"}},
    {"yaw_left", "Turn left", {"Left"}, {"Right Stick Left"}},
    {"yaw_right", "Turn right", {"Right"}, {"Right Stick Right"}},
    {"roll_left", "Roll left", {"Q"}, {"LB"}},
    {"roll_right", "Roll right", {"E"}, {"RB"}},
    {"fire", "Fire", {"Mouse Left", "Space"}, {"RT"}},
    {"missile", "Missile", {"X", "Mouse Middle"}, {"Right Stick Press", "D-pad Right"}},
    {"boost", "Boost", {"Left Shift", "Mouse Right"}, {"LT"}},
    {"assist", "Flight assist", {"Z"}, {"X"}},
    {"camera", "Camera", {"C"}, {"Y"}},
    {"scoreboard", "Scoreboard", {"Tab"}, {"Back"}},
    {"ready", "Ready", {"Return"}, {"D-pad Left"}},
    {"chat", "Chat", {"T"}, {"Left Stick Press"}},
    {"team_chat", "Team chat", {"Y"}, {}},
    {"pause", "Pause", {"Escape", "P"}, {"Start"}},
}};

// Each in the order of SDL's codes.
constexpr std::array kMouseButtons{"",        "Mouse Left", "Mouse Middle", "Mouse Right",
                                   "Mouse 4", "Mouse 5"};
constexpr std::array kPadButtons{"A",
                                 "B",
                                 "X",
                                 "Y",
                                 "Back",
                                 "Guide",
                                 "Start",
                                 "Left Stick Press",
                                 "Right Stick Press",
                                 "LB",
                                 "RB",
                                 "D-pad Up",
                                 "D-pad Down",
                                 "D-pad Left",
                                 "D-pad Right",
                                 "Share",
                                 "Paddle 1",
                                 "Paddle 2",
                                 "Paddle 3",
                                 "Paddle 4",
                                 "Touchpad"};
constexpr std::array kAxesPlus{
    "Left Stick Right", "Left Stick Down", "Right Stick Right", "Right Stick Down", "LT", "RT"};
constexpr std::array kAxesMinus{"Left Stick Left", "Left Stick Up", "Right Stick Left",
                                "Right Stick Up"};

/// Empty where there is none.
const char* fixed_name(Binding binding) {
  const auto among = [&](const auto& names) {
    return binding.code < names.size() ? names[binding.code] : "";
  };
  switch (binding.kind) {
    case Kind::Key:
      return SDL_GetScancodeName(static_cast<SDL_Scancode>(binding.code));
    case Kind::MouseButton:
      return among(kMouseButtons);
    case Kind::PadButton:
      return among(kPadButtons);
    case Kind::AxisPlus:
      return among(kAxesPlus);
    case Kind::AxisMinus:
      return among(kAxesMinus);
    case Kind::None:
      break;
  }
  return "";
}

std::optional<Binding> find_named(const std::string& name, Kind kind, std::size_t codes) {
  for (std::size_t code = 0; code < codes; ++code) {
    const Binding binding{kind, static_cast<std::uint16_t>(code)};
    if (SDL_strcasecmp(binding_name(binding).c_str(), name.c_str()) == 0) return binding;
  }
  return std::nullopt;
}

const char* printed_name(Binding binding) {
  if (binding.kind == Kind::Key) {
    const char* printed =
        SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(binding.code)));
    if (*printed != '\0') return printed;
  }
  const char* name = fixed_name(binding);
  return *name != '\0' ? name : "Unnamed key";
}

}  // namespace

std::optional<Control> Bindings::control_of(Binding binding) const {
  for (std::size_t i = 0; binding && i < kControlCount; ++i) {
    if (pairs[i][0] == binding || pairs[i][1] == binding) return static_cast<Control>(i);
  }
  return std::nullopt;
}

void Bindings::unbind(Binding binding) {
  for (Pair& pair : pairs) {
    if (pair[1] == binding) pair[1] = {};
    if (pair[0] == binding) pair = {pair[1], {}};
  }
}

void Bindings::rebind(Control control, Binding binding, std::size_t slot) {
  Pair& pair = (*this)[control];
  if (!pair[0]) slot = 0;
  const std::optional<Control> loser = control_of(binding);
  if (loser == control) {
    if (pair[slot] != binding && pair[1]) std::swap(pair[0], pair[1]);
    return;
  }
  unbind(binding);
  // Escape and Start always pause, so they would be of no use to another control.
  if (loser && !(*this)[*loser][0] && control != Control::Pause) (*this)[*loser][0] = pair[slot];
  pair[slot] = binding;
}

Bindings default_bindings(DeviceKind device) {
  const auto named = [](DeviceKind kind) {
    Bindings bindings;
    for (std::size_t i = 0; i < kControlCount; ++i) {
      const auto& names = kind == DeviceKind::Pad ? kControls[i].pad : kControls[i].keyboard;
      for (std::size_t j = 0; j < names.size(); ++j) {
        bindings.pairs[i][j] = binding_named(names[j], kind).value_or(Binding{});
      }
    }
    return bindings;
  };
  static const Bindings keyboard = named(DeviceKind::Keyboard);
  static const Bindings pad = named(DeviceKind::Pad);
  return device == DeviceKind::Pad ? pad : keyboard;
}

std::string_view control_key(Control control) {
  return kControls[static_cast<std::size_t>(control)].key;
}

std::string_view control_label(Control control) {
  return kControls[static_cast<std::size_t>(control)].label;
}

std::string binding_name(Binding binding) {
  const char* name = fixed_name(binding);
  // SDL has no name for some keys, and one name for two others.
  if (binding.kind == Kind::Key && SDL_GetScancodeFromName(name) != binding.code) {
    return "Scancode " + std::to_string(binding.code);
  }
  return name;
}

bool has_name(Binding binding) {
  return binding.kind == Kind::Key || *fixed_name(binding) != '\0';
}

std::optional<Binding> binding_named(std::string_view name, DeviceKind device) {
  if (name.empty() || name.find('\0') != std::string_view::npos) return std::nullopt;
  const std::string text(name);
  if (device == DeviceKind::Pad) {
    if (auto found = find_named(text, Kind::PadButton, kPadButtons.size())) return found;
    if (auto found = find_named(text, Kind::AxisPlus, kAxesPlus.size())) return found;
    return find_named(text, Kind::AxisMinus, kAxesMinus.size());
  }
  if (auto found = find_named(text, Kind::MouseButton, kMouseButtons.size())) return found;
  // A later SDL may have a name for a key that was saved by number.
  for (std::uint16_t code = 1; code < SDL_NUM_SCANCODES; ++code) {
    const std::string numbered = "Scancode " + std::to_string(code);
    if (SDL_strcasecmp(numbered.c_str(), text.c_str()) == 0) return Binding{Kind::Key, code};
  }
  const SDL_Scancode code = SDL_GetScancodeFromName(text.c_str());
  if (code == SDL_SCANCODE_UNKNOWN) return std::nullopt;
  return Binding{Kind::Key, static_cast<std::uint16_t>(code)};
}

BindingLabel binding_label(const Bindings::Pair& pair) {
  BindingLabel label;
  // One at a time, since SDL reuses the buffer of a key's name.
  for (const Binding binding : pair) {
    if (!binding) continue;
    const std::size_t used = label.view().size();
    std::snprintf(label.bytes.data() + used, label.bytes.size() - used, "%s%s",
                  used > 0 ? " / " : "", printed_name(binding));
  }
  return label;
}

}  // namespace kirkwood::client

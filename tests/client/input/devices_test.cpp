#include "client/input/devices.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include <vector>

#include "tests/support/allocation_counter.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using enum ActionKind;
using Kinds = std::vector<ActionKind>;
using Pad = SDL_Joystick*;

/// Identical virtual pads and pushed key events, through SDL's own queue.
struct Input : testing::Test {
  ~Input() override {
    while (!pads.empty()) unplug(pads.back());
  }

  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) devices.handle(event, now);
  }
  void push(SDL_Event event) {
    SDL_PushEvent(&event);
    pump();
  }
  Kinds actions() {
    Kinds kinds;
    while (const std::optional<Action> action = devices.next_action(now))
      kinds.push_back(action->kind);
    return kinds;
  }

  Pad plug() {
    pads.push_back(SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                              SDL_CONTROLLER_AXIS_MAX, 15, 0)));
    axis(pads.back(), SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    axis(pads.back(), SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    return pads.back();
  }
  void unplug(Pad pad) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
        SDL_JoystickDetachVirtual(index);
    }
    SDL_JoystickClose(pad);
    std::erase(pads, pad);
    pump();
  }
  void axis(Pad pad, int which, float position) {
    SDL_JoystickSetVirtualAxis(pad, which, static_cast<Sint16>(position * 32767));
    pump();
  }
  void button(Pad pad, int which, bool down) {
    SDL_JoystickSetVirtualButton(pad, which, down ? 1 : 0);
    pump();
  }
  void tap(Pad pad, int which = SDL_CONTROLLER_BUTTON_A) {
    button(pad, which, true);
    button(pad, which, false);
  }
  void key(SDL_Scancode code, bool down) {
    push({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {.scancode = code}}});
  }
  void tap(SDL_Scancode code) {
    key(code, true);
    key(code, false);
  }
  void focus(Uint8 change) { push({.window = {.type = SDL_WINDOWEVENT, .event = change}}); }

  void fly(std::size_t seats) {
    devices.assign_seats(seats);
    devices.set_context(InputContext::Flight);
  }
  sim::Input held(std::size_t seat) { return devices.take_steering(seat).input; }
  /// The seats that this pad's stick moves, as digits.
  std::string moved_by(Pad pad) {
    axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    std::string moved;
    for (std::size_t seat = 0; seat < kLocalSeats; ++seat) {
      if (held(seat).thrust[2] != 0) moved += std::to_string(seat);
    }
    axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    return moved;
  }

  Settings settings;
  Devices devices{settings};
  Devices::Clock::time_point now;
  std::vector<Pad> pads;
};

TEST_F(Input, KeysAndMouseSteerInTheShipsAxes) {
  fly(1);
  for (const SDL_Scancode code : {SDL_SCANCODE_W, SDL_SCANCODE_D, SDL_SCANCODE_R, SDL_SCANCODE_Q})
    key(code, true);
  push({.motion = {.type = SDL_MOUSEMOTION, .xrel = 100, .yrel = -50}});
  const Steering steering = devices.take_steering(0);
  EXPECT_EQ(steering.input, (sim::Input{{127, 127, -127}, {0, 0, 32767}}));
  EXPECT_FLOAT_EQ(steering.aim_rad.x, 0.1F);
  EXPECT_FLOAT_EQ(steering.aim_rad.y, -0.2F);

  settings.keyboard.invert_pitch = true;
  settings.keyboard.sensitivity = 2;
  push({.motion = {.type = SDL_MOUSEMOTION, .yrel = -50}});
  EXPECT_FLOAT_EQ(devices.take_steering(0).aim_rad.x, -0.2F);
}

TEST_F(Input, ATapBetweenFramesFiresOnceAndTogglesLast) {
  fly(1);
  tap(SDL_SCANCODE_SPACE);
  EXPECT_EQ(held(0).buttons, sim::Input::kFire);
  for (const SDL_Scancode code : {SDL_SCANCODE_Z, SDL_SCANCODE_C, SDL_SCANCODE_ESCAPE}) tap(code);
  EXPECT_EQ(actions(), (Kinds{Assist, Camera, Pause}));
  EXPECT_EQ(held(0).buttons, sim::Input::kAssistOff);
  key(SDL_SCANCODE_TAB, true);
  EXPECT_TRUE(devices.wants_scoreboard(0));
}

TEST_F(Input, TheDeadZoneIsRoundAndFullTravelIsFullTurn) {
  Pad pad = plug();
  fly(2);
  axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.1F);
  axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0.1F);
  EXPECT_EQ(held(1), sim::Input{});
  axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.99F);
  axis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -1);
  axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
  EXPECT_EQ(held(1), (sim::Input{{13, 0, -126}, {32767, 0, 0}, sim::Input::kFire}));
  settings.pad.invert_pitch = true;
  EXPECT_EQ(held(1).turn[0], -32767);
  EXPECT_EQ(held(0), sim::Input{});
}

TEST_F(Input, TheLobbyGivesSeatsInOrderAndLeavingMovesNobody) {
  devices.set_context(InputContext::Seats);
  Pad first = plug();
  Pad second = plug();
  tap(second);
  tap(SDL_SCANCODE_SPACE);
  tap(first);
  tap(first);
  tap(SDL_SCANCODE_ESCAPE);
  tap(SDL_SCANCODE_ESCAPE);
  EXPECT_EQ(actions(), (Kinds{SeatTaken, SeatTaken, SeatTaken, Confirm, SeatLeft, Back}));
  devices.set_context(InputContext::Flight);
  EXPECT_EQ(moved_by(second), "0");
  EXPECT_EQ(moved_by(first), "2");
  devices.close_seat_gaps();
  EXPECT_EQ(moved_by(first), "1");
}

TEST_F(Input, APadPluggedBackReturnsToItsSeatAmongIdenticalOnes) {
  std::array<Pad, 4> seated{plug(), plug(), plug(), plug()};
  Pad spare = plug();
  fly(4);
  for (const std::size_t seat : {1, 0, 3, 1, 2}) {
    axis(seated[seat], SDL_CONTROLLER_AXIS_LEFTX, 1);
    unplug(seated[seat]);
    EXPECT_EQ(held(seat), sim::Input{});
    EXPECT_EQ(devices.waiting_seat(), seat);
    seated[seat] = plug();
    EXPECT_EQ(actions(), (Kinds{SeatUnplugged, SeatReturned}));
    for (std::size_t i = 0; i < seated.size(); ++i)
      EXPECT_EQ(moved_by(seated[i]), std::to_string(i));
    EXPECT_EQ(moved_by(spare), "");
  }
}

TEST_F(Input, TwoIdenticalPadsThatWereBothAwayAreAskedRatherThanGuessed) {
  Pad first = plug();
  Pad second = plug();
  fly(2);
  unplug(first);
  unplug(second);
  second = plug();
  first = plug();
  EXPECT_EQ(moved_by(first) + moved_by(second), "");
  devices.set_context(InputContext::Menu);
  EXPECT_EQ(devices.waiting_seat(), 0U);
  tap(first);
  EXPECT_EQ(devices.waiting_seat(), 1U);
  tap(second);
  EXPECT_EQ(actions(), (Kinds{SeatUnplugged, SeatUnplugged, SeatReturned, SeatReturned}));
  devices.set_context(InputContext::Flight);
  EXPECT_EQ(moved_by(first) + moved_by(second), "01");
}

TEST_F(Input, ALoneSeatFollowsThePlayerFromKeyboardToPad) {
  fly(1);
  EXPECT_EQ(moved_by(plug()), "0");
  key(SDL_SCANCODE_S, true);
  EXPECT_EQ(held(0).thrust[2], 127);
}

TEST_F(Input, LosingTheFocusReleasesEverything) {
  Pad pad = plug();
  fly(2);
  key(SDL_SCANCODE_W, true);
  axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 1);
  focus(SDL_WINDOWEVENT_FOCUS_LOST);
  button(pad, SDL_CONTROLLER_BUTTON_A, true);
  EXPECT_EQ(held(0), sim::Input{});
  EXPECT_EQ(held(1), sim::Input{});
  EXPECT_EQ(actions(), Kinds{FocusLost});
  focus(SDL_WINDOWEVENT_FOCUS_GAINED);
  EXPECT_EQ(moved_by(pad), "1");
}

TEST_F(Input, ThePressThatClosesAMenuDoesNotFire) {
  key(SDL_SCANCODE_SPACE, true);
  fly(1);
  EXPECT_EQ(held(0), sim::Input{});
}

TEST_F(Input, KeysThatAreHeldThroughAMenuGoOnSteering) {
  fly(1);
  key(SDL_SCANCODE_W, true);
  devices.set_context(InputContext::Menu);
  key(SDL_SCANCODE_D, true);
  push({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
  EXPECT_EQ(devices.take_steering(0).input, sim::Input{});
  devices.set_context(InputContext::Flight);
  EXPECT_EQ(devices.take_steering(0).input, (sim::Input{.thrust = {127, 0, -127}}));
}

TEST_F(Input, TheSecondBindingCanBeChangedAndTheFirstStays) {
  const Binding first = settings.keyboard.bindings[Control::Fire][0];
  devices.capture(DeviceKind::Keyboard, Control::Fire, 1);
  tap(SDL_SCANCODE_J);
  EXPECT_EQ(settings.keyboard.bindings[Control::Fire],
            (Bindings::Pair{first, {Binding::Kind::Key, SDL_SCANCODE_J}}));
}

TEST_F(Input, APadWithoutAMappingIsNamedOnce) {
  plug();
  EXPECT_FALSE(devices.take_unknown_pad());
  const SDL_VirtualJoystickDesc odd{
      .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION, .naxes = 2, .nbuttons = 4, .name = "Odd stick"};
  pads.push_back(SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&odd)));
  pump();
  EXPECT_EQ(devices.take_unknown_pad(), "Odd stick");
  EXPECT_FALSE(devices.take_unknown_pad());
}

TEST_F(Input, MenuDirectionsRepeatWhileHeld) {
  Pad pad = plug();
  const auto check = [&](const auto& hold) {
    hold(true);
    now += 300ms;
    EXPECT_EQ(actions(), Kinds{Down});
    now += 10s;
    EXPECT_EQ(actions(), Kinds{Down});
    EXPECT_EQ(devices.next_repeat(), now + 80ms);
    hold(false);
    EXPECT_FALSE(devices.next_repeat());
  };
  check([&](bool down) { key(SDL_SCANCODE_S, down); });
  check([&](bool down) { button(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, down); });
  check([&](bool down) { axis(pad, SDL_CONTROLLER_AXIS_LEFTY, down ? 0.9F : 0); });

  devices.set_context(InputContext::Text);
  for (const SDL_Scancode code : {SDL_SCANCODE_S, SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN})
    tap(code);
  EXPECT_EQ(actions(), Kinds{Confirm});
}

TEST_F(Input, TheViewersKeysDoNotAlsoFlyItsCamera) {
  devices.set_context(InputContext::Viewer);
  for (const SDL_Scancode code : {SDL_SCANCODE_LEFT, SDL_SCANCODE_SPACE, SDL_SCANCODE_W})
    key(code, true);
  EXPECT_EQ(actions(), (Kinds{SeekBack, PlayPause}));
  EXPECT_EQ(devices.take_free_steering().input, (sim::Input{{0, 0, -127}}));
}

TEST_F(Input, CaptureBindsTheNextPressOfTheRightDevice) {
  Pad pad = plug();
  devices.capture(DeviceKind::Pad, Control::Fire);
  tap(SDL_SCANCODE_J);
  axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0.2F);
  axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
  EXPECT_EQ(binding_label(settings.pad.bindings[Control::Fire]).view(), "LT");
  devices.capture(DeviceKind::Keyboard, Control::Forward);
  tap(SDL_SCANCODE_I);
  devices.capture(DeviceKind::Keyboard, Control::Forward);
  tap(SDL_SCANCODE_ESCAPE);
  EXPECT_EQ(actions(), (Kinds{Rebound, Rebound, RebindCancelled}));
  fly(1);
  key(SDL_SCANCODE_I, true);
  EXPECT_EQ(held(0).thrust[2], -127);
}

TEST_F(Input, CaptureWaitsForAButtonThatTheSettingsFileCanName) {
  const Bindings before = settings.keyboard.bindings;
  devices.capture(DeviceKind::Keyboard, Control::Fire);
  push({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X2 + 1}});
  EXPECT_TRUE(devices.capturing());
  EXPECT_EQ(settings.keyboard.bindings, before);
  push({.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_X2}});
  EXPECT_EQ(binding_name(settings.keyboard.bindings[Control::Fire][0]), "Mouse 5");
}

TEST_F(Input, AFrameAllocatesNothing) {
  fly(1);
  const tests::AllocationCounter counter(tests::AllocationCounter::Threads::This);
  devices.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_C}}}, now);
  EXPECT_TRUE(devices.next_action(now));
  devices.take_steering(0);
  binding_label(settings.keyboard.bindings[Control::Boost]);
  EXPECT_EQ(counter.count(), 0U);
}

}  // namespace
}  // namespace kirkwood::client

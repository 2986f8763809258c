#include "client/app/screens/coach.hpp"

#include <cmath>

namespace kirkwood::client {
namespace {

using sim::Input;

constexpr float kPauseS = 0.8F;
/// A brush against the mouse or a key teaches nothing.
constexpr float kTurnToLearnRad = 0.7F;
constexpr float kHoldToLearnS = 0.4F;

struct LessonText {
  std::string_view name;
  Control first, second;
  std::string_view purpose;  ///< It follows the keys.
  std::string_view by_touch;
};

constexpr std::array<LessonText, kLessonKeys.size()> kTexts{{
    {"Fire", Control::Fire, Control::Fire, "fire at the ice", ""},
    {"Aim", Control::YawLeft, Control::YawRight, "turn to another rock",
     "Drag on the right to aim. The gun fires by itself"},
    {"Thrust", Control::Forward, Control::Back, "fly forward and back",
     "Hold on the left, and push up to fly"},
    {"Slide", Control::Left, Control::Right, "slide sideways", "Push left or right there to slide"},
    {"Boost", Control::Boost, Control::Boost, "boost, while you fly forward",
     "Hold Boost to get there sooner"},
    {"Missile", Control::Missile, Control::Missile, "fire a missile", "Tap Missile to fire one"},
}};

const LessonText& text_of(Lesson lesson) {
  return kTexts[static_cast<std::size_t>(lesson)];
}

bool works(Lesson lesson, const Frame& frame, const protocol::ShipView& ship) {
  return guns_work(frame.view.match.phase) && (lesson != Lesson::Missile || ship.missiles > 0);
}

/// The part of it that this much steering learns.
float practice(Lesson lesson, const Steering& steering, float seconds, const sim::Tuning& tuning) {
  const Input& input = steering.input;
  const auto held = [&](bool is_held) { return is_held ? seconds / kHoldToLearnS : 0; };
  switch (lesson) {
    case Lesson::Fire:
      return input.holds(Input::kFire) ? 1 : 0;
    case Lesson::Aim: {
      const float stick =
          std::hypot(static_cast<float>(input.turn[0]), static_cast<float>(input.turn[1])) /
          Input::kFullTurn;
      return (sim::length(steering.aim_rad) + stick * tuning.ship_turn_radps * seconds) /
             kTurnToLearnRad;
    }
    case Lesson::Thrust:
      return held(std::abs(input.thrust[2]) > Input::kFullThrust / 2);
    case Lesson::Slide:
      return held(std::abs(input.thrust[0]) > Input::kFullThrust / 2);
    case Lesson::Boost:
      return held(input.holds(Input::kBoost));
    case Lesson::Missile:
      break;
  }
  return input.holds(Input::kMissile) ? 1 : 0;
}

}  // namespace

bool Coach::teaches_in_turn(const Frame& frame) {
  return frame.view.mode == sim::Mode::Campaign && frame.level.number == 1;
}

void Coach::watch(const Frame& frame, const protocol::ShipView& ship, const Steering& steering,
                  DeviceKind device, DeviceSettings& own) {
  const sim::Tick tick = frame.view.tick;
  const float seconds = std::min(
      static_cast<float>(tick - std::min(tick_, tick)) * sim::kTickSeconds, kHoldToLearnS / 2);
  tick_ = tick;
  pause_s_ -= seconds;
  const std::optional<Lesson> taught = current();
  for (std::size_t i = 0; i < kTexts.size(); ++i) {
    const auto lesson = static_cast<Lesson>(i);
    const bool has_control =
        device == DeviceKind::Touch
            ? !kTexts[i].by_touch.empty()
            : !std::string_view(keys_for(lesson, device, own.bindings)).empty();
    open_[i] = !own.learned[i] && has_control && works(lesson, frame, ship);
    if (!open_[i]) continue;
    progress_[i] += practice(lesson, steering, seconds, frame.view.tuning);
    if (progress_[i] < 1) continue;
    progress_[i] = 0;
    own.learned.set(i);
    open_.reset(i);
    if (lesson == taught) pause_s_ = kPauseS;
  }
}

std::optional<Lesson> Coach::current() const {
  for (std::size_t i = 0; i < open_.size() && pause_s_ <= 0; ++i) {
    if (open_[i]) return static_cast<Lesson>(i);
  }
  return std::nullopt;
}

std::string_view name_of(Lesson lesson) {
  return text_of(lesson).name;
}

Words keys_for(Lesson lesson, DeviceKind device, const Bindings& bindings) {
  if (lesson == Lesson::Aim && device == DeviceKind::Keyboard) return Words() << "Mouse";
  const Binding one = bindings[text_of(lesson).first][0];
  const Binding other = bindings[text_of(lesson).second][0];
  const BindingLabel first = binding_label({one});
  if (!one || !other || one == other) return Words() << first.view();
  if (is_axis(one) && is_axis(other) && one.code == other.code)
    return Words() << first.view().substr(0, first.view().rfind(' '));
  return Words() << first.view() << ", " << binding_label({other}).view();
}

Words instruction_for(Lesson lesson, DeviceKind device, const Bindings& bindings) {
  if (device == DeviceKind::Touch) return Words() << text_of(lesson).by_touch;
  return keys_for(lesson, device, bindings) << ": " << text_of(lesson).purpose;
}

}  // namespace kirkwood::client

#pragma once

#include <cstdint>
#include <vector>

namespace kirkwood::client {

constexpr int kSampleRateHz = 48'000;

enum class Effect : std::uint8_t {
  Shot,
  Hit,
  ShieldHit,
  Burst,
  Bump,
  Explosion,
  Pickup,
  Spawn,
  DroneWarning,
  Charge,
  Bolt,
  Launch,
  Alarm,
  Countdown,
  Go,
  Cleared,
  Defeat,
  MenuMove,
  MenuConfirm,
  Engine,  ///< Loops without a click.
};
constexpr std::size_t kEffectCount = static_cast<std::size_t>(Effect::Engine) + 1;

/// Mono samples within ±1, the same every time. All but the engine begin and end in silence.
std::vector<float> synthesise(Effect effect);

}  // namespace kirkwood::client

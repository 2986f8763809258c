#include "client/sound/effects.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <random>

namespace kirkwood::client {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr float kRate = kSampleRateHz;
constexpr float kAttackSeconds = 0.003F;

enum class Wave { Sine, Bright, Noise };

/// A wave that glides between two pitches as it dies away. For noise they are the filter's cutoff.
struct Layer {
  Wave wave;
  float from_hz, to_hz, seconds, level;
  float delay_s = 0;
};

/// White noise through two low-pass stages, about equally loud at any cutoff.
class Rumble {
 public:
  float next(float cutoff_hz) {
    const float white =
        static_cast<float>(random_()) / static_cast<float>(std::minstd_rand::max()) * 2 - 1;
    const float pull = std::min(0.9F, kTurn * cutoff_hz / kRate);
    first_ += (white - first_) * pull;
    second_ += (first_ - second_) * pull;
    return second_ * 1.5F / std::sqrt(pull);
  }

 private:
  std::minstd_rand random_;
  float first_ = 0, second_ = 0;
};

void add(const Layer& layer, std::vector<float>& samples) {
  const auto start = static_cast<std::size_t>(layer.delay_s * kRate);
  const auto count = static_cast<std::size_t>(layer.seconds * kRate);
  samples.resize(std::max(samples.size(), start + count));
  const double glide =
      std::pow(double{layer.to_hz} / layer.from_hz, 1.0 / static_cast<double>(count));
  Rumble rumble;
  double hz = layer.from_hz;
  float phase = 0;
  for (std::size_t i = 0; i < count; ++i, hz *= glide) {
    phase += kTurn * static_cast<float>(hz) / kRate;
    if (phase > kTurn) phase -= kTurn;
    float value = layer.wave == Wave::Noise ? rumble.next(static_cast<float>(hz)) : std::sin(phase);
    // sin x + sin 3x / 3: the start of a square wave, with too few partials to alias.
    if (layer.wave == Wave::Bright) value = 2 * value - 4 * value * value * value / 3;
    const float left = 1 - static_cast<float>(i) / static_cast<float>(count);
    const float attack = std::min(1.0F, static_cast<float>(i) / (kAttackSeconds * kRate));
    samples[start + i] += value * layer.level * attack * left * left * left;
  }
}

std::vector<float> scaled_to(float peak, std::vector<float> samples) {
  float highest = 0;
  for (const float sample : samples) highest = std::max(highest, std::abs(sample));
  for (float& sample : samples) sample *= peak / highest;
  return samples;
}

std::vector<float> layered(float peak, std::initializer_list<Layer> layers) {
  std::vector<float> samples;
  for (const Layer& layer : layers) add(layer, samples);
  return scaled_to(peak, std::move(samples));
}

Layer note(float hz, float delay_s, float seconds) {
  return {Wave::Bright, hz, hz, seconds, 1, delay_s};
}

std::vector<float> engine() {
  constexpr std::size_t kCount = 2 * kSampleRateHz;
  constexpr std::size_t kOverlap = kSampleRateHz / 10;
  std::vector<float> samples(kCount + kOverlap);
  Rumble rumble;
  for (float& sample : samples) sample = rumble.next(260);
  // The noise that follows the end fades into the start.
  for (std::size_t i = 0; i < kOverlap; ++i) {
    const float share = static_cast<float>(i) / kOverlap;
    samples[i] = samples[i] * std::sqrt(share) + samples[kCount + i] * std::sqrt(1 - share);
  }
  samples.resize(kCount);
  for (std::size_t i = 0; i < kCount; ++i) {
    const float turns = kTurn * static_cast<float>(i) / kRate;
    samples[i] += 0.3F * std::sin(55 * turns) + 0.15F * std::sin(111 * turns);
  }
  return scaled_to(0.3F, std::move(samples));
}

}  // namespace

std::vector<float> synthesise(Effect effect) {
  using enum Wave;
  switch (effect) {
    case Effect::Shot:
      return layered(0.22F, {{Bright, 1500, 240, 0.17F, 1}, {Noise, 5000, 900, 0.05F, 0.5F}});
    case Effect::Hit:
      return layered(0.3F, {{Noise, 3500, 700, 0.09F, 1}, {Sine, 420, 260, 0.1F, 0.7F}});
    case Effect::ShieldHit:
      return layered(0.55F, {{Bright, 310, 170, 0.3F, 1},
                             {Bright, 335, 181, 0.3F, 1},
                             {Noise, 6000, 1200, 0.18F, 1}});
    case Effect::Burst:
      return layered(0.65F, {{Noise, 2600, 160, 0.75F, 1}, {Sine, 150, 55, 0.35F, 0.9F}});
    case Effect::Bump:
      return layered(0.7F, {{Sine, 140, 50, 0.28F, 1}, {Noise, 700, 150, 0.16F, 0.6F}});
    case Effect::Explosion:
      return layered(
          0.9F,
          {{Noise, 3200, 70, 1.7F, 1}, {Sine, 110, 30, 1, 1}, {Noise, 900, 90, 1.1F, 0.5F, 0.14F}});
    case Effect::Pickup:
      return layered(0.35F,
                     {note(659, 0, 0.16F), note(880, 0.06F, 0.16F), note(1319, 0.12F, 0.35F)});
    case Effect::Spawn:
      return layered(0.25F, {{Sine, 220, 1320, 0.6F, 1}, {Sine, 330, 1980, 0.6F, 0.5F}});
    case Effect::DroneWarning:
      return layered(0.28F, {note(1175, 0, 0.1F), note(831, 0.08F, 0.12F)});
    case Effect::Charge:  // Rising steps, unlike anything of the player's own.
      return layered(0.34F, {{Bright, 300, 420, 0.3F, 0.6F},
                             {Bright, 450, 640, 0.3F, 0.8F, 0.2F},
                             {Bright, 680, 1100, 0.4F, 1, 0.4F}});
    case Effect::Bolt:
      return layered(0.34F, {{Bright, 520, 90, 0.26F, 1}, {Noise, 1800, 300, 0.12F, 0.6F}});
    case Effect::Launch:
      return layered(0.45F, {{Noise, 500, 4500, 0.9F, 1}, {Sine, 120, 60, 0.2F, 0.9F}});
    case Effect::Alarm:
      return layered(0.4F, {note(311, 0, 0.45F), note(440, 0.25F, 0.45F), note(311, 0.5F, 0.45F),
                            note(440, 0.75F, 0.7F)});
    case Effect::Countdown:
      return layered(0.35F, {note(440, 0, 0.3F)});
    case Effect::Go:
      return layered(0.4F, {note(880, 0, 0.7F), note(440, 0, 0.7F)});
    case Effect::Cleared:
      return layered(0.45F, {note(523, 0, 0.4F), note(659, 0.13F, 0.4F), note(784, 0.26F, 1.2F),
                             note(1047, 0.39F, 1.3F)});
    case Effect::Defeat:
      return layered(0.45F, {note(392, 0, 0.6F), note(311, 0.3F, 0.6F), note(262, 0.6F, 1.4F),
                             note(131, 0.6F, 1.4F)});
    case Effect::MenuMove:
      return layered(0.12F, {{Sine, 700, 700, 0.05F, 1}});
    case Effect::MenuConfirm:
      return layered(0.18F, {note(660, 0, 0.08F), note(990, 0.05F, 0.14F)});
    case Effect::Engine:
      break;
  }
  return engine();
}

}  // namespace kirkwood::client

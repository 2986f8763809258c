#include "client/sound/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::client {
namespace {

static_assert(std::atomic<float>::is_always_lock_free &&
              std::atomic<std::uint64_t>::is_always_lock_free);

constexpr float kEngineGlide = 6.0F / kSampleRateHz;
constexpr float kVolumeGlide = 50.0F / kSampleRateHz;

float toward(float from, float to, float step) {
  return from + std::clamp(to - from, -step, step);
}

float sample_at(std::span<const float> samples, double position) {
  const auto index = static_cast<std::size_t>(position);
  const float next = samples[index + 1 < samples.size() ? index + 1 : 0];
  return samples[index] +
         (next - samples[index]) * static_cast<float>(position - static_cast<double>(index));
}

/// Linear up to a half, then bending smoothly so as never to reach 1.
float limited(float sample) {
  const float over = std::abs(sample) - 0.5F;
  return over <= 0 ? sample : std::copysign(0.5F + over / (1 + 2 * over), sample);
}

}  // namespace

float Mixer::Voice::loudness() const {
  if (samples.empty()) return 0;
  return (left + right) * static_cast<float>(1 - position / static_cast<double>(samples.size()));
}

Mixer::Mixer() {
  for (std::size_t i = 0; i < kEffectCount; ++i) effects_[i] = synthesise(static_cast<Effect>(i));
}

void Mixer::play(const Cue& cue) {
  const std::uint64_t written = written_;
  if (written - read_ == kQueuedCues || !std::isfinite(cue.gain + cue.pan + cue.pitch)) return;
  queue_[written % kQueuedCues] = cue;
  written_ = written + 1;
}

void Mixer::set_volume(float volume) {
  // Squared, so that equal steps sound about equal.
  gain_wanted_ = volume > 0 ? std::min(volume * volume, 1.0F) : 0;
}

void Mixer::hush() {
  engine_wanted_ = 0;
  hushed_before_ = written_.load();
}

void Mixer::start_queued_cues() {
  const std::uint64_t hushed_before = hushed_before_;
  if (hushed_before != hush_done_) voices_ = {};
  hush_done_ = hushed_before;

  const std::uint64_t written = written_;
  for (std::uint64_t next = std::max(read_.load(), hushed_before); next < written; ++next) {
    const Cue& cue = queue_[next % kQueuedCues];
    const float pan = std::clamp(cue.pan, -1.0F, 1.0F);
    const Voice voice{.samples = effects_[static_cast<std::size_t>(cue.effect)],
                      .pitch = std::clamp(cue.pitch, 0.25F, 4.0F),
                      .left = cue.gain * std::sqrt((1 - pan) / 2),
                      .right = cue.gain * std::sqrt((1 + pan) / 2)};
    Voice& faintest = *std::ranges::min_element(voices_, {}, &Voice::loudness);
    if (voice.loudness() > faintest.loudness()) faintest = voice;
  }
  read_ = written;
}

void Mixer::mix_engine(std::span<float> stereo) {
  const std::span<const float> loop = effects_[static_cast<std::size_t>(Effect::Engine)];
  const auto length = static_cast<double>(loop.size());
  const float wanted = engine_wanted_;
  for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
    engine_ = toward(engine_, wanted, kEngineGlide);
    stereo[i] = stereo[i + 1] = sample_at(loop, engine_position_) * engine_ * 0.6F;
    engine_position_ += 0.7F + 0.45F * engine_;
    if (engine_position_ >= length) engine_position_ -= length;
  }
}

void Mixer::mix(std::span<float> stereo) {
  start_queued_cues();
  mix_engine(stereo);
  for (Voice& voice : voices_) {
    for (std::size_t i = 0; i + 1 < stereo.size() && !voice.samples.empty(); i += 2) {
      const float sample = sample_at(voice.samples, voice.position);
      stereo[i] += sample * voice.left;
      stereo[i + 1] += sample * voice.right;
      voice.position += voice.pitch;
      if (voice.position >= static_cast<double>(voice.samples.size())) voice = {};
    }
  }
  const float wanted = gain_wanted_;
  if (gain_ < 0) gain_ = wanted;
  for (float& sample : stereo) {
    gain_ = toward(gain_, wanted, kVolumeGlide);
    sample = limited(sample) * gain_;
  }
}

}  // namespace kirkwood::client

#pragma once

// Every effect is synthesised once, when the mixer is made. The main thread posts cues to a
// lock-free ring, and SDL's audio thread takes them and plays each on one of a fixed number of
// voices.

#include <array>
#include <atomic>
#include <span>

#include "client/sound/effects.hpp"

namespace kirkwood::client {

/// One playing of an effect.
struct Cue {
  Effect effect = Effect::Shot;
  float gain = 1;
  float pan = 0;    ///< From -1, left, to 1.
  float pitch = 1;  ///< The speed of playing, held between 0.25 and 4.
};

/// Mixes effects and the engine into stereo. One thread calls `mix` and one other the rest; neither
/// locks, waits or allocates.
class Mixer {
 public:
  /// With all of them busy, a new cue replaces the one with the least left to say, if it is louder.
  static constexpr std::size_t kVoices = 32;
  /// Cues waiting for `mix`. More are dropped.
  static constexpr std::size_t kQueuedCues = 128;

  Mixer();

  void play(const Cue& cue);
  /// 0 is off, 1 full thrust and 2 boost. It glides there, as does the volume.
  void set_engine(float level) { engine_wanted_ = level; }
  void set_volume(float volume);
  /// Ends the engine and every cue played so far.
  void hush();

  /// Overwrites interleaved left and right samples, all within ±1.
  void mix(std::span<float> stereo);

 private:
  struct Voice {
    std::span<const float> samples;  ///< Empty when free.
    double position = 0;
    float pitch = 1, left = 0, right = 0;

    float loudness() const;
  };

  void start_queued_cues();
  void mix_engine(std::span<float> stereo);

  std::array<std::vector<float>, kEffectCount> effects_;

  std::array<Cue, kQueuedCues> queue_;
  std::atomic<std::uint64_t> written_ = 0;
  std::atomic<std::uint64_t> read_ = 0;
  std::atomic<std::uint64_t> hushed_before_ = 0;  ///< A count of cues.
  std::atomic<float> engine_wanted_ = 0;
  std::atomic<float> gain_wanted_ = 1;

  // The mixing thread's own.
  std::array<Voice, kVoices> voices_;
  std::uint64_t hush_done_ = 0;
  double engine_position_ = 0;
  float engine_ = 0;
  float gain_ = -1;  ///< Negative until the first mix.
};

}  // namespace kirkwood::client

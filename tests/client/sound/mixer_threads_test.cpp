#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <thread>
#include <vector>

#include "client/sound/mixer.hpp"

namespace kirkwood::client {
namespace {

// Under ThreadSanitizer, this checks the hand-over between the main thread and the device's.
TEST(Mixer, TakesCuesFromAnotherThreadWhileItMixes) {
  Mixer mixer;
  std::atomic<bool> done = false;
  std::jthread game([&] {
    for (std::size_t cue = 1; cue <= 20 * Mixer::kQueuedCues; ++cue) {
      if (cue % 100 == 0) mixer.hush();
      mixer.set_volume(cue % 2 == 0 ? 1 : 0.5);
      mixer.play({.pan = cue % 2 == 0 ? -1.0F : 1.0F});
      std::this_thread::yield();
    }
    done = true;
  });
  std::vector<float> samples(256);
  float peak = 0;
  const auto mix = [&] {
    mixer.mix(samples);
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  };
  while (!done) mix();
  game.join();
  mix();  // empties the queue
  mixer.play({});
  mix();
  EXPECT_GT(peak, 0);
  EXPECT_LE(peak, 1);
}

}  // namespace
}  // namespace kirkwood::client

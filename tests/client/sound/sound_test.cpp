#include "client/sound/sound.hpp"

#include <SDL.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>
#include <optional>
#include <thread>

#include "client/sound/match_sounds.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

using sim::EventKind;

struct Heard {
  double left = 0, right = 0;  ///< Energy.
  float peak = 0;
  int crossings = 0;
  double total() const { return left + right; }
};

struct Listening : testing::Test {
  Listening() {
    frame.view = protocol::View({.ships = 4, .shots = 8, .drones = 4});
    frame.view.space = sim::Space(sim::Vec3(1000));
    frame.view.match.phase = sim::Phase::Playing;
    frame.view.ships.push({.seat = 0});
    hear();
  }

  sim::Position at(float x_m) const { return frame.view.space.moved({}, {x_m, 0, 0}); }

  /// Two seconds of the mixer's output, which outlasts every effect.
  Heard mix() {
    mixer.mix(samples);
    Heard heard;
    for (std::size_t i = 2; i < samples.size(); i += 2) {
      heard.left += samples[i] * samples[i];
      heard.right += samples[i + 1] * samples[i + 1];
      heard.peak = std::max(heard.peak, std::abs(samples[i]));
      heard.crossings += samples[i] * samples[i - 2] < 0 ? 1 : 0;
    }
    return heard;
  }
  /// Without the engine.
  Heard hear(std::initializer_list<sim::Event> events = {}) {
    match_sounds.hear(frame, events, listeners, mixer);
    mixer.set_engine(0);
    return mix();
  }
  Heard pickup_at(float x_m) {
    return hear({{.kind = EventKind::PickupTaken, .position = at(x_m)}});
  }

  Mixer mixer;
  MatchSounds match_sounds;
  Frame frame;
  std::vector<sim::SeatId> listeners{0, 1};
  std::vector<float> samples = std::vector<float>(4 * kSampleRateHz);
};

TEST(Effects, AreAudibleAndNeitherClipNorClick) {
  for (std::size_t i = 0; i + 1 < kEffectCount; ++i) {
    const std::vector<float> samples = synthesise(static_cast<Effect>(i));
    double sum = 0;
    double energy = 0;
    for (const float sample : samples) {
      ASSERT_LT(std::abs(sample), 1) << i;
      sum += sample;
      energy += sample * sample;
    }
    EXPECT_GT(std::sqrt(energy / samples.size()), 0.02) << i;
    EXPECT_LT(std::abs(sum / samples.size()), 0.01) << i;
    EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 0.001) << i;
  }
  const std::vector<float> loop = synthesise(Effect::Engine);
  EXPECT_NEAR(loop.front(), loop.back(), 0.01);
}

TEST_F(Listening, SoundsFadeWithDistanceAndFollowTheShipsHeading) {
  const Heard near = pickup_at(20);
  EXPECT_GT(near.right, 4 * near.left);
  EXPECT_GT(near.total(), 4 * pickup_at(100).total());
  EXPECT_EQ(pickup_at(MatchSounds::kRangeM + 1).total(), 0);
  frame.view.ships[0].flight.orientation = sim::Quat(0, 0, 1, 0);
  EXPECT_NEAR(pickup_at(20).left, near.right, 0.01);
}

TEST_F(Listening, TheNearestListenerHearsAcrossTheSeam) {
  const Heard expected = pickup_at(20);
  // Positions wrap at 0 when read as unsigned, and at 500 m when read as signed.
  frame.view.ships[0].flight.position = at(-10);
  EXPECT_NEAR(pickup_at(10).right, expected.right, 0.01);
  frame.view.ships.push({.seat = 1, .flight = {.position = at(400) + at(90)}});
  EXPECT_NEAR(hear({{.kind = EventKind::PickupTaken, .position = at(400) + at(110)}}).right,
              expected.right, 0.01);
}

TEST_F(Listening, ALargerRockBurstsLouderAndLonger) {
  const Heard small = hear({{.kind = EventKind::AsteroidBurst, .size = 1}});
  const Heard large = hear({{.kind = EventKind::AsteroidBurst, .size = 8}});
  EXPECT_GT(large.peak, small.peak);
  EXPECT_GT(large.total(), 4 * small.total());
}

TEST_F(Listening, ADestroyedShipHearsItsOwnEndOnce) {
  frame.view.ships.clear();
  const sim::Event kill{.kind = EventKind::ShipKilled, .victim = 0};
  const Heard once = hear({kill});
  EXPECT_GT(once.peak, 0.3);
  EXPECT_EQ(hear({kill, kill}).total(), once.total());
}

TEST_F(Listening, EachShotSoundsOnceAndNotAfterASeek) {
  frame.view.shots.push({{}, 0, 50});
  EXPECT_GT(hear().total(), 0);
  frame.view.shots[0].expires = 51;
  EXPECT_EQ(hear().total(), 0);
  ++frame.epoch;
  frame.view.shots[0].expires = 20;
  EXPECT_EQ(hear().total(), 0);
  frame.view.shots.push({{}, 0, 29});
  EXPECT_GT(hear().total(), 0);
}

TEST_F(Listening, TheCountdownBeepsThriceAndADroneMoreOftenWhenNear) {
  const auto beeps = [&] {
    int count = 0;
    for (int i = 0; i < 40; ++i, frame.view.tick += 6) count += hear().total() > 0 ? 1 : 0;
    return count;
  };
  samples.resize(kSampleRateHz);
  frame.view.match = {sim::Phase::Countdown, 240};
  EXPECT_EQ(beeps(), 3);
  frame.view.match = {sim::Phase::Playing};
  frame.view.drones.push({.position = at(70)});
  EXPECT_EQ(beeps(), 0);
  frame.view.drones[0].position = at(55);
  EXPECT_EQ(beeps(), 4);
  frame.view.drones[0].position = at(6);
  EXPECT_GT(beeps(), 10);
}

TEST_F(Listening, TheEngineRisesWithThrustAndHushEndsAll) {
  match_sounds.hear(frame, {}, listeners, mixer);
  const Heard idle = mix();
  frame.view.ships[0].input.thrust[2] = -127;
  match_sounds.hear(frame, {}, listeners, mixer);
  const Heard thrusting = mix();
  EXPECT_GT(thrusting.total(), 10 * idle.total());
  EXPECT_GT(thrusting.crossings, idle.crossings);
  mixer.hush();
  mix();
  mixer.play({Effect::Explosion});
  mixer.hush();
  EXPECT_EQ(mix().total(), 0);
}

TEST_F(Listening, AFloodNeitherClipsNorAllocatesAndVolumeScalesIt) {
  const tests::AllocationCounter counter(tests::AllocationCounter::Threads::This);
  const auto flood = [&](float volume) {
    mixer.set_volume(volume);
    hear();
    for (int i = 0; i < 1000; ++i) mixer.play({Effect::Explosion});
    return mix().peak;
  };
  const float full = flood(1);
  EXPECT_GT(full, 0.9);
  EXPECT_LT(full, 1);
  EXPECT_FLOAT_EQ(flood(0.5F), full / 4);
  EXPECT_EQ(flood(0), 0);
  EXPECT_EQ(counter.count(), 0U);
}

TEST(Sound, IsSilentWithoutADevice) {
  SDL_setenv("SDL_AUDIODRIVER", "none-such", 1);
  Sound sound;
  sound.set_paused(false);
  const Frame frame;
  sound.hear(frame, std::array{sim::Event{.kind = EventKind::Victory}}, {});
  sound.play(MenuSound::Move);
  EXPECT_FALSE(sound.available());
}

TEST(Sound, ClosesItsDeviceWhilePaused) {
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  Sound sound;
  ASSERT_TRUE(sound.available());
  constexpr SDL_AudioDeviceID kFirstDevice = 2;
  sound.set_paused(false);
  EXPECT_EQ(SDL_GetAudioDeviceStatus(kFirstDevice), SDL_AUDIO_PLAYING);
  sound.set_paused(true);
  EXPECT_EQ(SDL_GetAudioDeviceStatus(kFirstDevice), SDL_AUDIO_STOPPED);
  sound.set_paused(false);
  EXPECT_EQ(SDL_GetAudioDeviceStatus(kFirstDevice), SDL_AUDIO_PLAYING);
}

/// Reads a named pipe for as long as it lives, so that a writer never blocks.
class SoundServer {
 public:
  explicit SoundServer(const std::string& pipe) : file_(open(pipe.c_str(), O_RDONLY | O_NONBLOCK)) {
    drain();  // What an earlier server left unread does not count.
    reader_ = std::thread([this] {
      for (; !stopping_; SDL_Delay(5)) {
        if (drain()) has_heard_ = true;
      }
    });
  }

  ~SoundServer() {
    stopping_ = true;
    reader_.join();
    close(file_);
  }

  bool hears(Sound& sound) const {
    for (int i = 0; i < 1000 && !has_heard_; ++i, SDL_Delay(10)) sound.set_paused(false);
    return has_heard_;
  }

 private:
  bool drain() const {
    std::array<char, 65536> bytes{};
    return read(file_, bytes.data(), bytes.size()) > 0;
  }

  int file_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> has_heard_ = false;
  std::thread reader_;
};

// SDL's disk driver writes to a pipe here, and loses its device when the reader goes away.
TEST(Sound, ComesBackAfterItsServerHasRestarted) {
  const tests::TempFolder folder;
  const std::string pipe = folder / "server";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  std::signal(SIGPIPE, SIG_IGN);
  SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
  SDL_setenv("SDL_DISKAUDIOFILE", pipe.c_str(), 1);
  std::optional<SoundServer> server(pipe);
  Sound sound;
  ASSERT_TRUE(server->hears(sound));
  server.reset();
  constexpr SDL_AudioDeviceID kFirstDevice = 2;
  for (int i = 0; i < 1000 && SDL_GetAudioDeviceStatus(kFirstDevice) != SDL_AUDIO_STOPPED; ++i)
    SDL_Delay(10);
  ASSERT_EQ(SDL_GetAudioDeviceStatus(kFirstDevice), SDL_AUDIO_STOPPED);
  server.emplace(pipe);
  EXPECT_TRUE(server->hears(sound));
}

}  // namespace
}  // namespace kirkwood::client

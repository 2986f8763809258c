#include "client/sound/sound.hpp"

#include <SDL.h>

#include <chrono>
#include <string>

#include "client/browser_build.hpp"
#include "client/sound/match_sounds.hpp"

namespace kirkwood::client {
namespace {

/// A browser mixes on the thread that draws, so its buffer has to outlast a slow frame.
constexpr int kBufferFrames = kBrowserBuild ? 2048 : 512;

constexpr std::chrono::seconds kRetryInterval{1};

/// Opens paused; 0 on failure.
SDL_AudioDeviceID open_device(std::optional<Mixer>& source) {
  SDL_AudioSpec wanted{};
  wanted.freq = kSampleRateHz;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = kBufferFrames;
  wanted.userdata = &source;
  wanted.callback = [](void* context, Uint8* stream, int bytes) {
    if (auto& mixer = *static_cast<std::optional<Mixer>*>(context)) {
      mixer->mix(
          {reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float)});
    }
  };
  // SDL converts to whatever the device takes.
  return SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
}

}  // namespace

struct Sound::State {
  SDL_AudioDeviceID device = 0;
  std::optional<Mixer> mixer;  ///< Only with a device.
  MatchSounds match_sounds;
  bool paused = true;
  std::string driver;
  std::chrono::steady_clock::time_point next_try;

  /// A sound server that restarts, or a device that is unplugged, stops ours for good.
  void reopen_if_lost() {
    if (device != 0 && SDL_GetAudioDeviceStatus(device) != SDL_AUDIO_STOPPED) return;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_try) return;
    next_try = now + kRetryInterval;
    if (device != 0) SDL_CloseAudioDevice(device);
    // The same driver again: another might seize the hardware while the server is away.
    device = SDL_AudioInit(driver.c_str()) == 0 ? open_device(mixer) : 0;
    if (device != 0) SDL_PauseAudioDevice(device, 0);
  }
};

Sound::Sound() : state_(std::make_unique<State>()) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  state_->device = open_device(state_->mixer);
  if (state_->device != 0) {
    state_->mixer.emplace();
    state_->driver = SDL_GetCurrentAudioDriver();
    state_->paused = false;
    set_paused(true);
  } else {
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }
}

Sound::~Sound() {
  if (!available() || SDL_WasInit(SDL_INIT_AUDIO) == 0) return;
  set_paused(true);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Sound::available() const {
  return state_->mixer.has_value();
}

void Sound::set_volume(float volume) {
  if (auto& mixer = state_->mixer) mixer->set_volume(volume);
}

void Sound::set_paused(bool paused) {
  if (!available()) return;
  if (paused == state_->paused) {
    if (!paused && !kBrowserBuild) state_->reopen_if_lost();
    return;
  }
  state_->paused = paused;
  // In a browser, SDL cannot open the device a second time.
  if (kBrowserBuild) return SDL_PauseAudioDevice(state_->device, paused ? 1 : 0);
  // A device that is only paused keeps a thread feeding it silence.
  if (state_->device != 0) SDL_CloseAudioDevice(state_->device);
  state_->device = paused ? 0 : open_device(state_->mixer);
  if (state_->device != 0) SDL_PauseAudioDevice(state_->device, 0);
}

void Sound::hear(const Frame& frame, std::span<const sim::Event> events,
                 std::span<const sim::SeatId> listeners) {
  auto& mixer = state_->mixer;
  if (mixer && !state_->paused) state_->match_sounds.hear(frame, events, listeners, *mixer);
}

void Sound::hush() {
  state_->match_sounds.reset();
  if (auto& mixer = state_->mixer) mixer->hush();
}

void Sound::play(MenuSound sound) {
  auto& mixer = state_->mixer;
  if (mixer && !state_->paused)
    mixer->play({sound == MenuSound::Move ? Effect::MenuMove : Effect::MenuConfirm});
}

}  // namespace kirkwood::client

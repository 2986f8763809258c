#include "client/app/pacing.hpp"

#include <SDL.h>

#include <thread>

namespace kirkwood::client {
namespace {

constexpr std::chrono::milliseconds kPadPollInterval{25};
constexpr int kAssumedRefreshHz = 60;

}  // namespace

void await_event(std::optional<Clock::time_point> deadline) {
  // With a pad plugged in, SDL's own wait would look at it a thousand times a second.
  if (SDL_NumJoysticks() > 0) {
    if (SDL_PollEvent(nullptr) == 0) std::this_thread::sleep_for(kPadPollInterval);
  } else if (deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
    SDL_WaitEventTimeout(nullptr, std::max(static_cast<int>(left.count()), 1));
  } else {
    SDL_WaitEvent(nullptr);
  }
}

void wake_main_thread() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  SDL_PushEvent(&event);
}

bool FrameLimiter::take_frame(float cap_hz) {
  if (cap_hz < 1) return true;
  const auto period =
      std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(1 / cap_hz));
  const Clock::time_point now = Clock::now();
  if (now < due_ - period / 4) return false;  // Frames are offered a little early or late.
  due_ = std::max(due_ + period, now + period / 2);
  return true;
}

void FrameLimiter::wait(const Window& window, float cap_hz) {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window.handle()), &mode);
  const int refresh_hz = mode.refresh_rate > 0 ? mode.refresh_rate : kAssumedRefreshHz;
  // Drivers break the promise of vsync, as for a covered window. A limit a little above the
  // display's rate catches that, and never delays a swap that does wait.
  const std::chrono::duration<double> period(
      cap_hz >= 1 ? 1 / cap_hz : (window.vsync() ? 0.8 : 1.0) / refresh_hz);
  due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(period), Clock::now());
  std::this_thread::sleep_until(due_);
}

}  // namespace kirkwood::client

#include "client/app/auto_scale.hpp"

#include <algorithm>
#include <utility>

namespace kirkwood::client {
namespace {

/// A phone that saves power shows 30 frames a second, however little is drawn.
constexpr float kSlowSeconds = 1 / 28.0F;
constexpr float kQuickSeconds = 1 / 50.0F;
constexpr float kStep = 0.8F;
constexpr int kLeastFrames = 3;
constexpr int kMostPatience = 320;

}  // namespace

// It counts frames, so that one long pause is not taken for a slow second.
void AutoScale::note_frame(float seconds, float cap_hz) {
  const float allowed = cap_hz >= 1 ? 1 / cap_hz : 0;
  slow_frames_ += seconds > std::max(kSlowSeconds, 1.3F * allowed) ? 1 : 0;
  quick_frames_ += seconds < std::max(kQuickSeconds, 1.1F * allowed) ? 1 : 0;
  ++frames_;
  seconds_ += seconds;
  if (seconds_ < 1 || frames_ < kLeastFrames) return;

  quick_seconds_ = 10 * quick_frames_ >= 9 * frames_ ? quick_seconds_ + 1 : 0;
  if (2 * slow_frames_ > frames_) {
    scale_ = std::max(scale_ * kStep, kLeast);
    // Or it would swing between two scales.
    if (std::exchange(went_up_, false)) patience_ = std::min(4 * patience_, kMostPatience);
  } else if (quick_seconds_ >= patience_ && scale_ < 1) {
    scale_ = std::min(scale_ / kStep + 0.001F, 1.0F);
    quick_seconds_ = 0;
    went_up_ = true;
  }
  seconds_ = 0;
  frames_ = slow_frames_ = quick_frames_ = 0;
}

}  // namespace kirkwood::client

#pragma once

namespace kirkwood::client {

/// Lowers the scene's resolution while frames are slow, and raises it again once they are quick.
class AutoScale {
 public:
  static constexpr float kLeast = 0.35F;

  /// For each frame that directly follows another. `cap_hz` is the player's limit, or 0.
  void note_frame(float seconds, float cap_hz);
  /// Of the width and the height, from `kLeast` to 1.
  float scale() const { return scale_; }

 private:
  float scale_ = 1;
  // Of the second that is being judged.
  float seconds_ = 0;
  int frames_ = 0;
  int slow_frames_ = 0;
  int quick_frames_ = 0;

  int quick_seconds_ = 0;  ///< In a row.
  int patience_ = 5;       ///< How many of those it takes to go up.
  bool went_up_ = false;   ///< The last change.
};

}  // namespace kirkwood::client

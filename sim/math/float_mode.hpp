#pragma once

#include <cfenv>

namespace kirkwood::sim {

/// While it lives, the thread rounds to nearest and keeps denormals, whatever an audio or
/// graphics library has set. Every entry point that computes state holds one.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace kirkwood::sim

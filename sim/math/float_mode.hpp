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
#ifdef __x86_64__
  unsigned saved_;
#else
  std::fenv_t saved_{};
#endif
};

}  // namespace kirkwood::sim

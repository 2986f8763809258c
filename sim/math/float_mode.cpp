#include "sim/math/float_mode.hpp"

namespace kirkwood::sim {

StandardFloatMode::StandardFloatMode() {
  std::fegetenv(&saved_);
  std::fesetenv(FE_DFL_ENV);
}

StandardFloatMode::~StandardFloatMode() {
  std::fesetenv(&saved_);
}

}  // namespace kirkwood::sim

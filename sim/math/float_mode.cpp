#include "sim/math/float_mode.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace kirkwood::sim {

#ifdef __x86_64__

// Our arithmetic is all SSE, and <cfenv> would also reload the x87 unit, at many times the cost.
StandardFloatMode::StandardFloatMode() : saved_(_mm_getcsr()) {
  if ((saved_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
}

StandardFloatMode::~StandardFloatMode() {
  if ((saved_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(saved_);
}

#else

StandardFloatMode::StandardFloatMode() {
  std::fegetenv(&saved_);
  std::fesetenv(FE_DFL_ENV);
}

StandardFloatMode::~StandardFloatMode() {
  std::fesetenv(&saved_);
}

#endif

}  // namespace kirkwood::sim

// With this library in LD_PRELOAD, Highway picks nothing newer than AVX2: in a benchmark, in the
// programs that it starts, and in the last release's. Figures from different CPUs can then be
// compared.

#include <hwy/targets.h>

namespace {

[[gnu::constructor]] void disable_newer_targets() {
  hwy::DisableTargets(HWY_AVX2 - 1);  // Better targets have lower bits.
}

}  // namespace

#include "sim/physics/kernels.hpp"

#include <algorithm>
#include <vector>

#include "sim/base/text.hpp"

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sim/physics/kernels/courses.hpp"
#include "sim/physics/kernels/motion.hpp"
#include "sim/physics/kernels/scanning.hpp"
#include "sim/physics/kernels/sorting.hpp"

HWY_BEFORE_NAMESPACE();
namespace kirkwood::sim::HWY_NAMESPACE {

Kernels kernels() {
  const bool scalar = HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128;
  return {scalar ? "scalar" : hwy::TargetName(HWY_TARGET),
          integrate,
          find_due,
          find_meetings,
          find_touching,
          find_cells,
          find_boxes,
          find_contacts,
          scan_near,
          scan_closing};
}

}  // namespace kirkwood::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kirkwood::sim {
namespace {

HWY_EXPORT(kernels);

std::vector<Kernels> list_kernels() {
  // With a single target, as in WebAssembly, Highway's table has no entry for the others.
  if constexpr (std::size(HWY_DISPATCH_TABLE(kernels)) == 1)
    return {HWY_STATIC_DISPATCH(kernels)()};
  std::vector<Kernels> list;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    // A ChosenTarget of our own selects an entry without touching Highway's global choice.
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    list.push_back(HWY_DISPATCH_TABLE(kernels)[chosen.GetIndex()]());
  }
  return list;
}

}  // namespace

std::span<const Kernels> available_kernels() {
  static const std::vector<Kernels> list = list_kernels();
  return list;
}

const Kernels* find_kernels(std::string_view name) {
  const std::string wanted = lowered(name);
  for (const Kernels& each : available_kernels()) {
    if (wanted == "best" || wanted == lowered(each.name)) return &each;
  }
  return nullptr;
}

}  // namespace kirkwood::sim
#endif

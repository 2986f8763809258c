#pragma once

#include "sim/state/world.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {

/// A copy of a world's asteroids for the program of LAMMPS, as frictionless spheres in a periodic
/// box.
class LammpsField {
 public:
  explicit LammpsField(const sim::World& world);

  /// Runs that many steps from the copy, and returns their mean time by LAMMPS's own clock.
  double step_ms(int steps) const;

 private:
  TempFolder folder_;
};

}  // namespace kirkwood::tests

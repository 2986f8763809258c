#pragma once

#include <optional>
#include <vector>

#include "sim/physics/grid.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

struct PhysicsOptions {
  const Kernels* kernels = nullptr;  ///< Null for the best that the CPU has.
  /// Room for candidate pairs, at least 1; by default enough for all but packed worlds.
  std::optional<std::size_t> scratch_pairs;
};

/// Keeps each asteroid inside a larger sphere, its envelope, placed ahead along its path. Only
/// pairs whose envelopes touch can be in contact, and that list changes only when an asteroid
/// leaves its envelope. A percent or two do in a tick, so there is no periodic rebuild.
///
/// `refresh` compares envelopes with the asteroids themselves, so nothing has to report changes,
/// and one instance serves any world with the same rules.
class FastPhysics final : public Physics {
 public:
  explicit FastPhysics(const World& world, const PhysicsOptions& options = {});

  void refresh(const World& world) override;
  void add(const World& world, Slot asteroid) override;
  void for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) override;
  void for_each_near(const World& world, Sphere area, FunctionRef<void(Slot)> visit) const override;
  void integrate(World& world) override;

 private:
  void fit_to_level(const World& world);
  Sphere envelope_for(const World& world, Slot asteroid) const;
  void drop_pairs_of(std::span<const Slot> escaped);
  void add_pair(Slot a, Slot b);
  void rebuild_pairs(const World& world);
  void visit_contacts_in_batches(const World& world, FunctionRef<void(Slot, Slot)> visit);

  const Kernels* kernels_;
  Grid grid_;
  std::optional<std::uint8_t> fitted_level_;
  float margin_scale_ = 0;
  float largest_envelope_m_ = 0;
  Slot checked_extent_ = 0;

  std::vector<Slot> escaped_;
  std::vector<std::uint8_t> is_escaped_;

  std::size_t max_pairs_;
  std::vector<Slot> pair_a_;
  std::vector<Slot> pair_b_;
  std::size_t pair_count_ = 0;
  bool pairs_complete_ = false;
  std::uint32_t rebuild_wait_ticks_ = 0;
  std::vector<std::uint32_t> contacts_;
};

}  // namespace kirkwood::sim

#include "sim/physics/fast_physics.hpp"

#include <algorithm>

namespace kirkwood::sim {
namespace {

/// After the pair list overflows, how long to go without it before trying again.
constexpr std::uint32_t kRebuildWaitTicks = 60;

SphereArrays spheres_of(const Asteroids& asteroids) {
  return {{asteroids.position.lane(0), asteroids.position.lane(1), asteroids.position.lane(2)},
          asteroids.radius_m.data()};
}

/// The typical distance between neighbours, where the level is most crowded.
float spacing_m(const Level& level) {
  double crowd = 8;  // as if the densest region filled the world
  for (const AsteroidGroup& group : level.groups) {
    crowd += group.count / (double{group.extent.x} * group.extent.y * group.extent.z);
  }
  const Vec3 size = level.tuning.world_size_m;
  return cube_root(double{size.x} * size.y * size.z / crowd);
}

}  // namespace

FastPhysics::FastPhysics(const World& world, const PhysicsOptions& options)
    : kernels_(options.kernels != nullptr ? options.kernels : &available_kernels().front()),
      grid_(world.asteroids.capacity()),
      escaped_(world.asteroids.capacity()),
      is_escaped_(world.asteroids.capacity()),
      max_pairs_(options.scratch_pairs.value_or(3 * world.asteroids.capacity() + 1024)),
      pair_a_(max_pairs_ + Pool::kPadding),
      pair_b_(max_pairs_ + Pool::kPadding),
      contacts_(max_pairs_) {
  KIRKWOOD_ASSERT(max_pairs_ > 0);
}

void FastPhysics::fit_to_level(const World& world) {
  if (fitted_level_ == world.match.level()) return;
  fitted_level_ = world.match.level();
  const float spacing = spacing_m(world.level());
  margin_scale_ = 0.06F * spacing;
  largest_envelope_m_ =
      std::max(world.level().largest_radius_m() + 0.06F * spacing, 0.3F * spacing);
  grid_.reset(world.space(), 2.6F * largest_envelope_m_);
  pairs_complete_ = false;
}

Sphere FastPhysics::envelope_for(const World& world, Slot asteroid) const {
  // A wider margin lasts longer and makes more pairs. Their costs balance near √speed.
  const Sphere body = world.asteroids.bounds(asteroid);
  const Vec3 velocity = world.asteroids.velocity[asteroid];
  const float speed = length(velocity);
  const float margin_m = std::max(
      0.05F, std::min(margin_scale_ * std::sqrt(speed), largest_envelope_m_ - body.radius_m));
  const Vec3 ahead = speed > 0.01F ? velocity * (0.9F * margin_m / speed) : Vec3(0);
  return {world.space().moved(body.center, ahead), body.radius_m + margin_m};
}

void FastPhysics::refresh(const World& world) {
  fit_to_level(world);
  checked_extent_ = std::max(checked_extent_, world.asteroids.extent());
  const std::span escaped(escaped_.data(),
                          kernels_->find_escaped(spheres_of(world.asteroids), grid_.arrays(),
                                                 checked_extent_, world.space(), escaped_.data()));
  if (escaped.empty()) return;
  if (pairs_complete_) drop_pairs_of(escaped);
  // All leave before any returns, so that a pair of two of them is found once.
  for (const Slot slot : escaped) grid_.remove(slot);
  for (const Slot slot : escaped) {
    if (!world.asteroids.is_live(slot)) continue;
    const Sphere envelope = envelope_for(world, slot);
    if (pairs_complete_) {
      grid_.for_each_touching(envelope, [&](Slot other) { add_pair(slot, other); });
    }
    grid_.insert(slot, envelope);
  }
}

void FastPhysics::add(const World& world, Slot asteroid) {
  fit_to_level(world);
  checked_extent_ = std::max(checked_extent_, asteroid + 1);
  grid_.remove(asteroid);
  grid_.insert(asteroid, envelope_for(world, asteroid));
  pairs_complete_ = false;
}

void FastPhysics::drop_pairs_of(std::span<const Slot> escaped) {
  std::uint8_t* const is_escaped = is_escaped_.data();
  Slot* const first = pair_a_.data();
  Slot* const second = pair_b_.data();
  for (const Slot slot : escaped) is_escaped[slot] = 1;
  std::size_t kept = 0;
  for (std::size_t i = 0, count = pair_count_; i < count; ++i) {
    const Slot a = first[i];
    const Slot b = second[i];
    first[kept] = a;
    second[kept] = b;
    kept += (is_escaped[a] | is_escaped[b]) ^ 1U;
  }
  pair_count_ = kept;
  for (const Slot slot : escaped) is_escaped[slot] = 0;
}

void FastPhysics::add_pair(Slot a, Slot b) {
  if (pair_count_ == max_pairs_) {
    pairs_complete_ = false;
    rebuild_wait_ticks_ = kRebuildWaitTicks;
    return;
  }
  pair_a_[pair_count_] = std::min(a, b);
  pair_b_[pair_count_] = std::max(a, b);
  ++pair_count_;
}

void FastPhysics::rebuild_pairs(const World& world) {
  pair_count_ = 0;
  pairs_complete_ = true;
  for (const Slot a : world.asteroids.live()) {
    grid_.for_each_touching(grid_.sphere(a), [&](Slot b) {
      if (a < b) add_pair(a, b);
    });
    if (!pairs_complete_) return;
  }
}

void FastPhysics::for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) {
  count_down(rebuild_wait_ticks_);
  if (!pairs_complete_ && rebuild_wait_ticks_ == 0) rebuild_pairs(world);
  if (!pairs_complete_) return visit_contacts_in_batches(world, visit);

  const std::span contacts(
      contacts_.data(),
      kernels_->find_touching(spheres_of(world.asteroids), pair_a_.data(), pair_b_.data(),
                              pair_count_, world.space(), contacts_.data()));
  std::sort(contacts.begin(), contacts.end(), [&](std::uint32_t i, std::uint32_t j) {
    return std::pair(pair_a_[i], pair_b_[i]) < std::pair(pair_a_[j], pair_b_[j]);
  });
  for (const std::uint32_t i : contacts) visit(pair_a_[i], pair_b_[i]);
}

void FastPhysics::visit_contacts_in_batches(const World& world,
                                            FunctionRef<void(Slot, Slot)> visit) {
  Slot* const heap = contacts_.data();
  for (const Slot a : world.asteroids.live()) {
    // Each batch is the lowest partners above the last one visited.
    for (Slot last = a;;) {
      std::size_t size = 0;
      grid_.for_each_touching(world.asteroids.bounds(a), [&](Slot b) {
        if (b <= last || !touching(world, a, b)) return;
        if (size == max_pairs_) {
          if (b > heap[0]) return;
          std::pop_heap(heap, heap + size--);
        }
        heap[size++] = b;
        std::push_heap(heap, heap + size);
      });
      std::sort_heap(heap, heap + size);
      for (const Slot b : std::span(heap, size)) visit(a, b);
      if (size < max_pairs_) break;
      last = heap[size - 1];
    }
  }
}

void FastPhysics::for_each_near(const World& /*world*/, Sphere area,
                                FunctionRef<void(Slot)> visit) const {
  grid_.for_each_touching(area, visit);
}

void FastPhysics::integrate(World& world) {
  kernels_->integrate(world.asteroids, world.space());
}

}  // namespace kirkwood::sim

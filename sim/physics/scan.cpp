#include "sim/physics/scan.hpp"

#include <algorithm>
#include <bit>

#include "sim/physics/physics.hpp"

namespace kirkwood::sim {
namespace {

constexpr Tick kListedTicks = 32;

}  // namespace

void Scan::for_each_near(const World& world, const Sphere& area,
                         FunctionRef<void(Slot)> visit) const {
  for (Slot block = 0; block < world.asteroids.extent(); block += Pool::kPadding) {
    for (auto bits = kernels_.scan_near(world.asteroids, world.space(), block, area); bits != 0;
         bits &= bits - 1)
      visit(block + std::countr_zero(bits));
  }
}

bool Scan::add_pairs(const World& world, Slot slot, Slot first_other) {
  const Asteroids& asteroids = world.asteroids;
  const float seconds = static_cast<float>(listed_until_ - world.tick()) * kTickSeconds;
  for (Slot block = first_other / Pool::kPadding * Pool::kPadding; block < asteroids.extent();
       block += Pool::kPadding) {
    for (auto bits = kernels_.scan_closing(asteroids, world.space(), block, asteroids.bounds(slot),
                                           asteroids.velocity[slot], seconds);
         bits != 0; bits &= bits - 1) {
      const Slot other = block + std::countr_zero(bits);
      if (other >= first_other && other != slot && !pairs_.push({slot, other})) return false;
    }
  }
  return true;
}

bool Scan::update_pairs(const World& world) {
  const Asteroids& asteroids = world.asteroids;
  if (world.tick() < listed_until_) {
    if (asteroids.changes().unread(changes_) == 0) return true;
    bool has_room = true;
    const bool knows_all = asteroids.changes().read(changes_, [&](Slot slot) {
      has_room = has_room && (!asteroids.is_live(slot) || add_pairs(world, slot, 0));
    });
    if (knows_all && has_room) {
      std::sort(pairs_.begin(), pairs_.end());
      pairs_.truncate(std::unique(pairs_.begin(), pairs_.end()) - pairs_.begin());
      return true;
    }
  }
  listed_until_ = world.tick() + kListedTicks;
  asteroids.changes().skip(changes_);
  pairs_.clear();
  for (const Slot slot : asteroids.live()) {
    if (!add_pairs(world, slot, slot + 1)) return false;
  }
  return true;
}

bool Scan::for_each_contact(const World& world, FunctionRef<void(Slot, Slot)> visit) {
  if (!update_pairs(world)) return false;
  for (const Contact pair : pairs_) {
    if (touching(world, pair.low(), pair.high()) && world.asteroids.is_live(pair.low()) &&
        world.asteroids.is_live(pair.high()))
      visit(pair.low(), pair.high());
  }
  return true;
}

}  // namespace kirkwood::sim

#pragma once

// A pool's fields as series and scenarios name them: with words for enumerations, and places in
// metres.

#include <functional>

#include "replays/analysis/words.hpp"
#include "replays/inspection/fields.hpp"

namespace kirkwood::replays {

/// From the middle of the world.
sim::Vec3 metres_of(const sim::World& world, sim::Position position);

struct NamedField {
  std::string name;  ///< Such as "velocity_mps.x".
  WordList words;    ///< Empty unless it is an enumeration.
  bool is_text = false;
  std::function<Value(sim::Slot)> read;
};

/// Each lane of each column that the world's rules have. Bodies also get `position_m` and
/// `speed_mps`. They read from `world`, which must outlive them.
std::vector<NamedField> named_fields(const sim::World& world, const sim::Pool& pool);

/// Of the pools that the world's rules have.
std::vector<std::string_view> pool_names(const sim::World& world);
/// `name` must be one of those.
const sim::Pool& pool_named(const sim::World& world, std::string_view name);

}  // namespace kirkwood::replays

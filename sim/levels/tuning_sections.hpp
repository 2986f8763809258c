#pragma once

#include <optional>

#include "sim/rules/rules.hpp"
#include "sim/toml/toml.hpp"

namespace kirkwood::sim {

/// Changes a level by sections and keys as a level file has them, for other files that hold some.
/// The level may then have a problem that no single key shows.
std::optional<FileFault> read_level_sections(const toml::table& sections, Level& level);

}  // namespace kirkwood::sim

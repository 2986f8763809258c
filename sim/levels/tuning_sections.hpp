#pragma once

#include <optional>

#include "sim/rules/rules.hpp"
#include "sim/toml/toml.hpp"

namespace kirkwood::sim {

/// Changes a level's tuning by sections and keys as a level file has them, for other files that
/// hold some. A level's texts and lists are refused. The level may then have a problem that no
/// single key shows.
std::optional<FileFault> read_tuning_sections(const toml::table& sections, Level& level);

}  // namespace kirkwood::sim

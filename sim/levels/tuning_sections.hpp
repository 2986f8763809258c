#pragma once

#include <optional>
#include <span>

#include "sim/levels/no_effect.hpp"
#include "sim/toml/toml.hpp"

namespace kirkwood::sim {

/// Changes a level's tuning by sections and keys as a level file has them, for other files that
/// hold some. A level's texts and lists are refused. The level may then have a problem that no
/// single key shows.
std::optional<FileFault> read_tuning_sections(const toml::table& sections, Level& level);

/// Those that are given in `sections`, or capped by a key there, with their lines, from the top.
std::vector<FileFault> remarks_on_given(std::span<const IdleKey> problems,
                                        const toml::table& sections);

}  // namespace kirkwood::sim

#pragma once

#include <optional>
#include <string_view>

namespace kirkwood::sim {

/// The key of a level file that the unknown `path` most likely stands for: one that is spelled
/// nearly alike, lacks only its unit, or belongs in another section. None if nothing is close.
std::optional<std::string_view> nearest_key(std::string_view path);

/// The same for the name of a section.
std::optional<std::string_view> nearest_section(std::string_view name);

}  // namespace kirkwood::sim

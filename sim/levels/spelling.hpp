#pragma once

#include <optional>
#include <string_view>

namespace kirkwood::sim {

/// Levenshtein's distance, blind to capitals in `typed`.
std::size_t edits_between(std::string_view typed, std::string_view known);

/// The key of a level file that the unknown `path` most likely stands for: one that is spelled
/// nearly alike, lacks only its unit, or belongs in another section. None if nothing is close.
std::optional<std::string_view> nearest_key(std::string_view path);

/// The same for the name of a section.
std::optional<std::string_view> nearest_section(std::string_view name);

}  // namespace kirkwood::sim

#pragma once

#include <cstddef>
#include <string_view>

namespace kirkwood::sim {

/// Levenshtein's distance, blind to capitals in `typed`. It is how "did you mean" finds a name.
std::size_t edits_between(std::string_view typed, std::string_view known);

}  // namespace kirkwood::sim

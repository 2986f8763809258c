#pragma once

#include "replays/analysis/chains.hpp"

namespace kirkwood::replays {

/// Equal for names that are the same.
std::string folded_name(std::string_view name);
/// Whether they differ at most in letter case, Unicode encoding, and spaces at their ends.
bool is_same_name(std::string_view a, std::string_view b);

/// Whether someone of that name has a seat in any part. It simulates nothing, and reads each part
/// up to any fault.
bool has_player(const Chain& chain, const std::string& name);

}  // namespace kirkwood::replays

#pragma once

// When two names that people typed are the same name. They are if they differ only in letter case,
// in how their characters are encoded (Unicode's NFKC_Casefold), or in their spaces.

#include <string>
#include <string_view>

#include "sim/base/function_ref.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {

/// The `name_key` of the room that anyone may enter, and that clients ask for by default.
constexpr std::u32string_view kMainRoomKey = U"main";

/// Equal for names that are the same, and empty for one that shows nothing. `name` is plain text of
/// at most 32 bytes.
std::u32string name_key(std::string_view name);

/// A hash of `name_key`. Does not allocate.
std::size_t name_hash(std::string_view name);

/// `name` if `is_taken` says no to its hash, or else the first free one of "Ann 2", "Ann 3" and so
/// on, cut to fit. "Player 1" counts on to "Player 2". Does not allocate.
sim::Name distinct_name(const sim::Name& name, sim::FunctionRef<bool(std::size_t)> is_taken);

/// Without spaces at either end, unless it is nothing else.
std::string_view trimmed_name(std::string_view name);

}  // namespace kirkwood::server

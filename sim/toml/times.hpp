#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace kirkwood::sim {

/// A date as TOML has it, perhaps with a time of day, whose seconds may be left out. Without an
/// offset it is in UTC.
std::optional<std::chrono::sys_seconds> typed_time(std::string_view text);

/// The first moment after that day, or after that second if it has a time of day.
std::optional<std::chrono::sys_seconds> typed_end_of_period(std::string_view text);

}  // namespace kirkwood::sim

#pragma once

// The time of day, for what outlasts the process: bans and the dates of replays. Ticks and
// time-outs go by the steady clock instead.

#include <chrono>
#include <string>

#include "sim/os/clock.hpp"

namespace kirkwood::server {

using WallTime = std::chrono::sys_seconds;

inline WallTime wall_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// In UTC, and by default as in RFC 3339 and TOML.
inline std::string time_text(WallTime time, const char* format = "%Y-%m-%dT%H:%M:%SZ") {
  return os::date_text(time.time_since_epoch().count(), os::TimeZone::Utc, format);
}

}  // namespace kirkwood::server

#pragma once

#include <chrono>
#include <ctime>
#include <string>

namespace kirkwood::os {

/// The monotonic clock, which stands still while the machine is suspended. Logic never reads it:
/// whatever drives the logic does, and passes the time in.
inline std::chrono::nanoseconds steady_now() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

/// The processor time that all of the process's threads have used.
std::chrono::duration<double> cpu_time();

enum class TimeZone { Utc, Local };

/// `time` in a format of `std::strftime`, of up to 63 characters. On any thread.
std::string date_text(std::time_t time, TimeZone zone, const char* format);

}  // namespace kirkwood::os

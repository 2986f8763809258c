#include <windows.h>

#include <array>

#include "sim/os/clock.hpp"

namespace kirkwood::os {

std::chrono::duration<double> cpu_time() {
  FILETIME created{};
  FILETIME ended{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  const auto length = [](FILETIME time) {
    using Steps = std::chrono::duration<std::uint64_t, std::ratio<1, 10'000'000>>;
    return Steps(std::uint64_t{time.dwHighDateTime} << 32U | time.dwLowDateTime);
  };
  return length(kernel) + length(user);
}

std::string date_text(std::time_t time, TimeZone zone, const char* format) {
  std::tm date{};
  // It refuses years before 1970 and after 3000.
  if ((zone == TimeZone::Utc ? gmtime_s(&date, &time) : localtime_s(&date, &time)) != 0) return {};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &date)};
}

}  // namespace kirkwood::os

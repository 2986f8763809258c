#include <array>

#include "sim/os/clock.hpp"

namespace kirkwood::os {

std::chrono::duration<double> cpu_time() {
  return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

std::string date_text(std::time_t time, TimeZone zone, const char* format) {
  std::tm date{};
  (zone == TimeZone::Utc ? ::gmtime_r : ::localtime_r)(&time, &date);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &date)};
}

}  // namespace kirkwood::os

#include <array>

#include "sim/os/clock.hpp"

namespace kirkwood::os {

std::string date_text(std::time_t time, TimeZone zone, const char* format) {
  std::tm date{};
  (zone == TimeZone::Utc ? ::gmtime_r : ::localtime_r)(&time, &date);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &date)};
}

}  // namespace kirkwood::os

#include "replays/recording/file_names.hpp"

#include <ctime>
#include <iomanip>
#include <random>
#include <sstream>
#include <string>

#include "replays/file/fault.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::replays {
namespace {

constexpr const char* kTimeFormat = "%Y%m%dT%H%M%SZ-";

}  // namespace

std::filesystem::path unique_file_name(std::string_view room) {
  std::string name = os::date_text(std::time(nullptr), os::TimeZone::Utc, kTimeFormat);
  for (const char c : room.substr(0, 32)) {
    const bool safe =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
    name += safe ? c : '_';
  }
  return name + "-" + hash_text(std::random_device()()).substr(8) + ".kwr";
}

std::optional<std::chrono::sys_seconds> time_in_file_name(const std::string& name) {
  std::tm utc{};
  if (!(std::istringstream(name) >> std::get_time(&utc, kTimeFormat))) return std::nullopt;
  using namespace std::chrono;
  const sys_days date(year(1900 + utc.tm_year) / (utc.tm_mon + 1) / utc.tm_mday);
  return date + hours(utc.tm_hour) + minutes(utc.tm_min) + seconds(utc.tm_sec);
}

std::filesystem::path numbered_path(const std::filesystem::path& first, unsigned number) {
  if (number == 1) return first;
  return first.parent_path() /
         (first.stem().string() + "-" + std::to_string(number) + first.extension().string());
}

}  // namespace kirkwood::replays

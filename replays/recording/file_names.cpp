#include "replays/recording/file_names.hpp"

#include <ctime>
#include <random>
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
  if (strptime(name.c_str(), kTimeFormat, &utc) == nullptr) return std::nullopt;
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&utc)));
}

std::filesystem::path numbered_path(const std::filesystem::path& first, unsigned number) {
  if (number == 1) return first;
  return first.parent_path() /
         (first.stem().string() + "-" + std::to_string(number) + first.extension().string());
}

}  // namespace kirkwood::replays

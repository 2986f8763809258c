#include "replays/recording/file_names.hpp"

#include <array>
#include <ctime>
#include <random>
#include <string>

#include "replays/file/fault.hpp"

namespace kirkwood::replays {

std::filesystem::path unique_file_name(std::string_view room) {
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  gmtime_r(&now, &utc);
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%dT%H%M%SZ-", &utc);

  std::string name = stamp.data();
  for (const char c : room.substr(0, 32)) {
    const bool safe =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
    name += safe ? c : '_';
  }
  return name + "-" + hash_text(std::random_device()()).substr(8) + ".kwr";
}

std::filesystem::path numbered_path(const std::filesystem::path& first, unsigned number) {
  if (number == 1) return first;
  return first.parent_path() /
         (first.stem().string() + "-" + std::to_string(number) + first.extension().string());
}

}  // namespace kirkwood::replays

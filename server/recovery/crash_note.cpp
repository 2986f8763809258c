#include "server/recovery/crash_note.hpp"

#include <array>
#include <fstream>

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLoading = "the server died while loading this match";
constexpr std::string_view kSecondCrash = "the server crashed again soon after resuming this match";

void append(const fs::path& replay, std::string_view line) noexcept {
  try {
    std::ofstream(crash_note_of(replay), std::ios::app) << line << '\n';
  } catch (const std::bad_alloc&) {
    return;  // The match gets one more try.
  }
}

}  // namespace

fs::path crash_note_of(const fs::path& replay) {
  return fs::path(replay) += ".crashes";
}

std::optional<std::string> reason_to_set_aside(const fs::path& replay) {
  std::error_code unknown;
  if (!fs::is_regular_file(crash_note_of(replay), unknown)) return std::nullopt;
  std::array<char, 1024> bytes{};
  std::ifstream note(crash_note_of(replay));
  note.read(bytes.data(), bytes.size());
  const std::string_view text(bytes.data(), note.gcount());
  if (text.find(kSecondCrash) != std::string_view::npos) return std::string(kSecondCrash);
  if (text.find(kLoading) != text.rfind(kLoading)) return std::string(kLoading) + ", twice";
  return std::nullopt;
}

void note_loading(const fs::path& replay) noexcept {
  append(replay, kLoading);
}

void note_second_crash(const fs::path& replay) noexcept {
  append(replay, kSecondCrash);
}

}  // namespace kirkwood::server

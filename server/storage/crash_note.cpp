#include "server/storage/crash_note.hpp"

#include <fstream>

#include "sim/os/small_file.hpp"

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
  const auto note = os::read_small_file(crash_note_of(replay), 1024);
  if (!note) return std::nullopt;
  const std::string& text = *note;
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

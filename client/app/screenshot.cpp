#include "client/app/screenshot.hpp"

#include "sim/os/shared_files.hpp"

namespace kirkwood::client {

namespace fs = std::filesystem;

std::optional<sim::Error> save_screenshot(const Window& window, const fs::path& file) {
  std::error_code error;
  const fs::file_status old = fs::symlink_status(file, error);
  if (!fs::exists(old) || fs::is_regular_file(old)) {
    const fs::path draft = os::draft_name(file);
    if (!window.save_png(draft)) {
      fs::rename(draft, file, error);
      if (!error) return std::nullopt;
      fs::remove(draft, error);
    }
  }
  // A link, a pipe or a file in a read-only folder can only be written in place. This also makes
  // any error name the player's file, and not the draft.
  return window.save_png(file);
}

}  // namespace kirkwood::client

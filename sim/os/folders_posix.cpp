#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

#include "sim/os/folders.hpp"

namespace kirkwood::os {
namespace {

namespace fs = std::filesystem;

/// The current folder if the user has none.
fs::path home_folder() {
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home != '\0') return home;
  const passwd* user = ::getpwuid(::getuid());
  return user != nullptr && user->pw_dir != nullptr ? user->pw_dir : ".";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
  const char* value = std::getenv(variable);
  // The specification has relative paths ignored.
  return (value != nullptr && *value == '/' ? fs::path(value) : home_folder() / under_home) /
         "kirkwood";
}

}  // namespace

fs::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path data_folder() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

fs::path server_folder() {
  return {};
}

fs::path installed_folder() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "share/kirkwood";
}

std::vector<fs::path> font_folders() {
  std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts"};
  const auto add = [&](const char* variable, const char* below) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') folders.push_back(fs::path(value) / below);
  };
  add("XDG_DATA_HOME", "fonts");
  add("HOME", ".local/share/fonts");
  add("HOME", ".fonts");
  add("CONDA_PREFIX", "fonts");
  return folders;
}

}  // namespace kirkwood::os

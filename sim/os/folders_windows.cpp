#include <windows.h>

#include <shlobj.h>

#include <string>

#include "sim/os/folders.hpp"

namespace kirkwood::os {
namespace {

namespace fs = std::filesystem;

/// The current folder if the user has none of that kind.
fs::path known_folder(const KNOWNFOLDERID& kind) {
  wchar_t* found = nullptr;
  const bool known = SHGetKnownFolderPath(kind, KF_FLAG_DONT_VERIFY, nullptr, &found) == S_OK;
  fs::path folder = known ? found : L".";
  CoTaskMemFree(found);
  return folder;
}

}  // namespace

fs::path config_folder() {
  return known_folder(FOLDERID_RoamingAppData) / "kirkwood";
}

fs::path data_folder() {
  return known_folder(FOLDERID_LocalAppData) / "kirkwood";
}

fs::path server_folder() {
  return data_folder();
}

fs::path installed_folder() {
  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  program.resize(GetModuleFileNameW(nullptr, program.data(), program.size()));
  return fs::path(program).parent_path();
}

std::vector<fs::path> font_folders() {
  return {installed_folder() / "fonts", known_folder(FOLDERID_Fonts),
          known_folder(FOLDERID_LocalAppData) / "Microsoft" / "Windows" / "Fonts"};
}

}  // namespace kirkwood::os

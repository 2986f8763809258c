#pragma once

// Where each system keeps the user's files and a program's own. None of these need exist yet.

#include <filesystem>
#include <vector>

namespace kirkwood::os {

/// For the player's settings: ~/.config/kirkwood, or %APPDATA%\kirkwood.
std::filesystem::path config_folder();

/// For progress, the token and replays: ~/.local/share/kirkwood, or %LOCALAPPDATA%\kirkwood.
std::filesystem::path data_folder();

/// Where a server's default paths start. On Linux that is the current folder, as an empty path. On
/// Windows it is `data_folder`, since a double click makes the program's folder the current one.
std::filesystem::path server_folder();

/// What was installed with the running program: PREFIX/share/kirkwood, or on Windows its own
/// folder.
std::filesystem::path installed_folder();

/// The folders to search for fonts, with their subfolders.
std::vector<std::filesystem::path> font_folders();

}  // namespace kirkwood::os

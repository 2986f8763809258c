#pragma once

#include "client/draw/window.hpp"

namespace kirkwood::client {

/// Saves what the window shows as a PNG. An old file is replaced in one step, so two games that are
/// given one name leave a whole picture.
std::optional<sim::Error> save_screenshot(const Window& window, const std::filesystem::path& file);

}  // namespace kirkwood::client

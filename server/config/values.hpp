#pragma once

#include <filesystem>

#include "server/config/settings.hpp"

namespace kirkwood::server {

/// What `text` means for `setting`, wherever it was typed. A relative path starts from `folder`. An
/// error is the words that follow the setting's name, and never shows a password.
sim::Result<SettingValue> read_value(const Setting& setting, const std::string& text,
                                     const std::filesystem::path& folder = {});

}  // namespace kirkwood::server

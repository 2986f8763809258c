#pragma once

#include "server/config/settings.hpp"

namespace kirkwood::server {

/// Adds a warning for each setting that was given, but that another leaves without effect.
void warn_of_idle_settings(const Settings& settings, std::vector<std::string>& warnings);

}  // namespace kirkwood::server

#pragma once

#include <filesystem>
#include <vector>

#include "server/config/settings.hpp"

namespace kirkwood::server {

/// Sets what a TOML file of at most 1 MiB gives. Its relative paths start from its own folder.
[[nodiscard]] std::optional<sim::Error> read_config_file(const std::filesystem::path& path,
                                                         Settings& settings);

/// Sets what the KIRKWOOD_* variables among `environment`, a null-terminated list of "NAME=value",
/// give; an empty one counts as unset. An unknown name is an error if it looks like a slip for a
/// known one. Otherwise it is a warning, since Kubernetes names variables after Services.
[[nodiscard]] std::optional<sim::Error> read_variables(const char* const* environment,
                                                       Settings& settings,
                                                       std::vector<std::string>& warnings);

}  // namespace kirkwood::server

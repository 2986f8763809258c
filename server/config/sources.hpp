#pragma once

#include <filesystem>
#include <vector>

#include "server/config/settings.hpp"

namespace kirkwood::server {

/// Sets what a TOML file of at most 1 MiB gives. Its relative paths start from its own folder.
/// One wrong key or line does not keep it from setting the others.
[[nodiscard]] std::optional<sim::Error> read_config_file(const std::filesystem::path& path,
                                                         Settings& settings);

/// The value of KIRKWOOD_CONFIG among `environment`, as below. Empty if it has none.
std::string config_file_variable(const char* const* environment);

/// Sets what the KIRKWOOD_* variables among `environment`, a null-terminated list of "NAME=value",
/// give; a blank one counts as unset. An unknown name gets a warning, since Kubernetes and Docker
/// name variables of their own after services.
[[nodiscard]] std::optional<sim::Error> read_variables(const char* const* environment,
                                                       Settings& settings,
                                                       std::vector<std::string>& warnings);

/// If the finished `settings` have no `data_dir`, takes it from KIRKWOOD_DEFAULT_DATA_DIR, and
/// leaves the replays where they would be without one. That is for a launcher such as ./run, whose
/// other variables would override the user's config file.
[[nodiscard]] std::optional<sim::Error> read_default_data_dir(const char* const* environment,
                                                              Settings& settings);

/// An error for a variable that is a slip or another name for the password, such as KIRKWOOD_PASS,
/// if the finished `settings` would leave the server open.
[[nodiscard]] std::optional<sim::Error> refuse_misnamed_password(const char* const* environment,
                                                                 const Settings& settings);

/// Whether KIRKWOOD_IN_CONTAINER is set, as the image has it.
bool is_in_container(const char* const* environment);

}  // namespace kirkwood::server

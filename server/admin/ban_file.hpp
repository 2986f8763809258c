#pragma once

// Bans as a TOML file, which an operator may also edit. docs/admin.md has the format.

#include <filesystem>
#include <span>

#include "server/admin/ban.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// A missing file has no bans. An error names the line.
sim::Result<std::vector<Ban>> read_ban_file(const std::filesystem::path& path);

/// Replaces the file whole, or not at all.
[[nodiscard]] std::optional<sim::Error> write_ban_file(const std::filesystem::path& path,
                                                       std::span<const Ban> bans);

}  // namespace kirkwood::server

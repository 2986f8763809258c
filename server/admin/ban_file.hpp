#pragma once

// Bans as a TOML file, which an operator may also edit. docs/admin.md has the format.

#include <filesystem>
#include <span>

#include "server/admin/ban.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// An error names the line. A file that is missing or blank gives `if_blank`; one that the server
/// wrote without bans still has its comment.
sim::Result<std::vector<Ban>> read_ban_file(
    const std::filesystem::path& path,
    const sim::Result<std::vector<Ban>>& if_blank = std::vector<Ban>());

/// Replaces the file whole, or not at all.
[[nodiscard]] std::optional<sim::Error> write_ban_file(const std::filesystem::path& path,
                                                       std::span<const Ban> bans);

}  // namespace kirkwood::server

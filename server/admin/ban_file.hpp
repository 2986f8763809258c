#pragma once

// Bans as a TOML file, which an operator may also edit. docs/admin.md has the format.

#include <filesystem>
#include <span>

#include "server/gateway/ban.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

constexpr std::size_t kMaxBans = 2000;

/// An error names the line. A file that is missing or blank gives `if_blank`; one that the server
/// wrote without bans still has its comment.
sim::Result<std::vector<Ban>> read_ban_file(
    const std::filesystem::path& path,
    const sim::Result<std::vector<Ban>>& if_blank = std::vector<Ban>());

/// As the file has it.
std::string entry_text(const Ban& ban);

/// Replaces the file whole, or not at all.
[[nodiscard]] std::optional<sim::Error> write_ban_file(const std::filesystem::path& path,
                                                       std::span<const Ban> bans);
/// Removes the drafts of writes that never ended.
void remove_ban_file_drafts(const std::filesystem::path& path);

}  // namespace kirkwood::server

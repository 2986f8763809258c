#pragma once

// The matches that make up a set of the corpus. Each function writes its files into `folder`,
// where they must not exist yet, and throws std::runtime_error if it can't.

#include <filesystem>

namespace kirkwood::tests {

/// Bots and scripts that drive the simulation directly.
void record_offline_matches(const std::filesystem::path& folder);

/// Matches that a server records on a simulated network.
void record_served_matches(const std::filesystem::path& folder);

}  // namespace kirkwood::tests

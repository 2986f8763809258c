#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kirkwood::replays {

/// Of replay files.
constexpr std::uint32_t kFormatVersion = 1;

/// Such as "1.0.0".
std::string_view release_version();

/// The abbreviated commit that was built, or "unknown" outside a git checkout.
std::string_view release_commit();

/// What `--version` prints, such as
/// "kirkwood-replay 1.0.0 (commit 0123456789ab, rules 1, replay format 1)".
std::string version_line(std::string_view program);

}  // namespace kirkwood::replays

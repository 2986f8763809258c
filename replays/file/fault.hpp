#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/units.hpp"

namespace kirkwood::replays {

/// Each value is also the exit code of `kirkwood-replay verify`.
enum class VerifyStatus : std::uint8_t {
  Ok = 0,
  Diverged = 1,     ///< The simulation no longer gives the recorded state.
  Damaged = 3,      ///< Not a replay, or a checksum fails.
  Unsupported = 4,  ///< Written by a newer release.
  Incomplete = 5,   ///< Cut short; all that is there verifies.
  OutOfMemory = 6,  ///< Its world needs more memory than there is; the file may be sound.
  Unsigned = 7,     ///< It verifies, but the server that was asked for did not sign it.
};

/// In lower case, such as "ok".
std::string_view status_name(VerifyStatus status);

/// Why a replay can't be read or played any further. What came before is still good.
struct Fault {
  VerifyStatus status = VerifyStatus::Damaged;
  std::string message;
  std::optional<std::uint64_t> offset;  ///< Where the damaged or missing part starts.
  std::optional<sim::Tick> tick;        ///< For Diverged: the first tick that differs.
};

Fault damage_at(std::uint64_t offset, std::string_view cause);
Fault divergence_at(sim::Tick tick, std::string_view cause);
/// For a caller that has caught `std::bad_alloc`.
Fault out_of_memory();

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace kirkwood::replays

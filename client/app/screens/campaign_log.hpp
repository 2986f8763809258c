#pragma once

#include "client/frame.hpp"
#include "client/settings/progress.hpp"

namespace kirkwood::client {

/// Follows a campaign's frames, and notes in `Progress` what the seats bring to each level.
class CampaignLog {
 public:
  /// True if `progress` changed. Allocates only then.
  bool note(const Frame& frame, Progress& progress);

 private:
  std::uint32_t started_ = 0;   ///< The highest level seen to start.
  std::uint32_t unlocked_ = 0;  ///< The highest level reached by clearing the one before.
};

}  // namespace kirkwood::client

#pragma once

#include <optional>
#include <string_view>

#include "client/frame.hpp"
#include "client/settings/progress.hpp"

namespace kirkwood::client {

/// Follows a campaign's frames, and notes in `Progress` what the seats bring to each level, and the
/// records with which they clear it.
class CampaignLog {
 public:
  /// True if `progress` changed. Allocates only then.
  bool note(const Frame& frame, Progress& progress);

  /// For the results on show: which records they beat, as a sentence and a space. Often empty.
  std::string_view news() const { return news_; }

 private:
  bool note_start(const Frame& frame, Progress& progress);
  bool note_record(const Frame& frame, Progress& progress);

  std::string_view news_;
  std::optional<LevelRecord> before_;  ///< As it stood when those results began.
  std::uint32_t started_ = 0;          ///< The highest level seen to start.
  std::uint32_t unlocked_ = 0;         ///< The highest level reached by clearing the one before.
};

}  // namespace kirkwood::client

#include "client/app/screens/campaign_log.hpp"

namespace kirkwood::client {

bool CampaignLog::note(const Frame& frame, Progress& progress) {
  for (const sim::SeatId seat : frame.seats) {
    if (!frame.roster[seat].present) return false;
  }
  // Only ever forwards: starting over after a defeat must not wipe what was saved. A cleared level
  // counts at once, for a player who quits during its results.
  std::uint32_t level = frame.level.number;
  if (frame.view.match.phase == sim::Phase::LevelCleared && level + 1 > unlocked_) {
    unlocked_ = ++level;
  } else if (frame.view.match.phase == sim::Phase::Countdown && level > started_) {
    started_ = level;
  } else {
    return false;
  }
  std::vector<SeatProgress> seats;
  for (const sim::SeatId seat : frame.seats) {
    const protocol::Score& score = frame.roster[seat].score;
    seats.push_back({.score = score.points, .lives = score.lives});
  }
  progress.begin_level(level, std::move(seats));
  return true;
}

}  // namespace kirkwood::client

#include "client/app/screens/campaign_log.hpp"

#include <algorithm>

namespace kirkwood::client {

bool CampaignLog::note(const Frame& frame, Progress& progress) {
  for (const sim::SeatId seat : frame.seats) {
    if (!frame.roster[seat].present) return false;
  }
  const bool started = note_start(frame, progress);
  return note_record(frame, progress) || started;
}

// The tallies may come a moment after the phase, so this looks at every frame of the results.
bool CampaignLog::note_record(const Frame& frame, Progress& progress) {
  const protocol::Results& results = frame.view.match.results;
  if (results.medal == sim::Medal::None) {
    news_ = {};
    before_.reset();
    return false;
  }
  std::uint64_t points = 0;
  for (const sim::SeatId seat : frame.seats) points += frame.roster[seat].tally.points();
  LevelRecord& record = progress.records[frame.level.number];
  const LevelRecord kept = record;
  if (!before_) before_ = kept;
  record.improve({results.play_ticks,
                  static_cast<std::uint32_t>(std::min<std::uint64_t>(points, UINT32_MAX)),
                  results.medal});

  const bool faster = record.time_ticks < before_->time_ticks;
  const bool higher = before_->time_ticks > 0 && record.score > before_->score;
  news_ = faster && higher ? "A new best time and score! "
          : faster         ? "A new best time! "
          : higher         ? "A new best score! "
                           : "";
  return record != kept;
}

bool CampaignLog::note_start(const Frame& frame, Progress& progress) {
  // A seat's score can come a frame after its player. Between levels everyone has a life.
  for (const sim::SeatId seat : frame.seats) {
    if (frame.roster[seat].score.lives == 0) return false;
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

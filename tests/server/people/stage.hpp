#pragma once

#include "sim/math/random.hpp"
#include "tests/server/people/promises.hpp"
#include "tests/server/people/recording_dates.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests::people {

/// A cluster with its model, and the passing of time, during which the promises are checked.
class Stage {
 public:
  explicit Stage(std::uint64_t seed);

  /// From 0 to `count` - 1.
  std::uint32_t pick(std::size_t count) { return sim::Random(random_state_).below(count); }
  /// One of those that are not gone and pass the test, or null.
  Tab* pick_tab(const std::function<bool(const Tab&)>& test);
  /// Notes a step for the report of a failure.
  void tell(const std::string& step);
  const std::string& story() const { return story_; }

  /// Wakes the tabs that are due, and starts the server again after a drain.
  void run_for(Time duration);
  /// With the model's club, whose rounds last that long.
  server::ServerSettings settings(std::uint32_t round_s) const;
  /// A `kill -9` unless it has stopped, and a new start.
  void restart();
  void stop_and_start();
  void stall_recordings(bool stalled);

  /// Nothing is promised to it any more.
  static void release(Tab& tab) { tab.must_get_in = tab.keeps_seat = tab.keeps_team = false; }
  /// The same for those that have yet to be seated.
  void release_newcomers();

  const TempFolder folder;
  const bool fixes_seed;
  Model model;
  Cluster cluster;
  Promises promises{cluster, model};

 private:
  std::uint64_t random_state_;
  std::string story_;
  RecordingDates dates_{folder.path()};
  Time recordings_stalled_until_ = kLongAgo;
};

}  // namespace kirkwood::tests::people

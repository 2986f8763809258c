#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

#include "protocol/net/time.hpp"
#include "server/counters.hpp"
#include "server/match/saved_match.hpp"

namespace kirkwood::server {

/// Finds a folder's interrupted matches for the server to resume, and keeps any one of them from
/// crashing the server at every start. A match that a crash interrupted is on probation for its
/// first minute. If the server crashes then, a note beside its file sets that match aside.
class Resumer {
 public:
  static constexpr protocol::Time kProbation = std::chrono::minutes(1);

  /// `clock` is called on any thread.
  Resumer(Counters& counters, std::function<protocol::Time()> clock)
      : counters_(counters), clock_(std::move(clock)) {}

  /// Looks at every file of the folder, and logs what it passes over. If memory runs out, it finds
  /// nothing.
  std::vector<std::shared_ptr<SavedMatch>> find(const std::filesystem::path& folder,
                                                std::size_t max_rooms,
                                                const std::stop_token& stop = {}) noexcept;

  /// As the process dies, on any thread. `room` is the one whose tick crashed. If it is null the
  /// cause is unknown, and the largest match on probation is taken for it.
  void note_crash(const std::string* room);
  /// As the process stops cleanly, on any thread: a match that is still loading is not to blame.
  void note_stop();

 private:
  class Found;

  Counters& counters_;
  std::function<protocol::Time()> clock_;
  std::mutex mutex_;  ///< For the list, and for what changes in its matches.
  std::vector<std::weak_ptr<Found>> matches_;
  bool stopped_ = false;
};

}  // namespace kirkwood::server

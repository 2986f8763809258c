#pragma once

#include "server/runtime/match_table.hpp"

namespace kirkwood::server {

/// A stop that cuts no round short. Each match pauses before its next round, and its players wait
/// there, so that all of them are still connected when the server stops and know to come back.
class Drain {
 public:
  Drain(const ServerSettings& settings, const MatchTable& matches)
      : settings_(settings), matches_(matches) {}

  /// During a drain, this only changes its deadline.
  void begin(protocol::Time now, std::optional<protocol::Time> within);
  /// False if there is none.
  bool cancel();
  bool is_on() const { return is_on_; }

  /// Tells the matches, and returns whether it is time to stop.
  bool advance(protocol::Time now) noexcept;
  /// As of the last `advance`.
  DrainStatus status() const;

 private:
  const ServerSettings& settings_;
  const MatchTable& matches_;
  bool is_on_ = false;
  protocol::Time earliest_{};
  protocol::Time deadline_ = protocol::kNever;
  protocol::Time now_{};
};

}  // namespace kirkwood::server

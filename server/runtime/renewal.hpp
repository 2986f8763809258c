#pragma once

#include "server/runtime/match_table.hpp"

namespace kirkwood::server {

/// Gives a room another match while people are in it: when its owner or the operator asks, or at a
/// break once the settings have changed. The clients are told to come back, and find their seats
/// held.
class Renewal {
 public:
  Renewal(const ServerSettings& settings, Counters& counters, Directory& rooms, MatchTable& matches)
      : settings_(settings), counters_(counters), rooms_(rooms), matches_(matches) {}

  /// Whether the match is not what its room would get now.
  bool is_outdated(const HostedMatch& hosted) const;
  /// Sets its fate, by the settings.
  void review(HostedMatch& hosted) const;
  /// Renews or closes the matches that are due for that, and have come to a break.
  void use_breaks(protocol::Time now) noexcept;

  /// For the room's owner. An error is a sentence for them.
  std::optional<sim::Error> change_match(const std::shared_ptr<HostedMatch>& hosted,
                                         const sim::MatchSpec& spec, protocol::Time now);

  /// What the room would play if its match began now.
  sim::Mode mode_of(const Room& room) const;
  /// For the operator. The room keeps these until it has emptied, or the settings change.
  std::optional<sim::Error> change_levels(Room& room, std::vector<sim::Level> levels,
                                          protocol::Time now);
  /// For the operator. Sends everyone away, and frees the room's name.
  void close(Room& room);

 private:
  sim::Result<MatchPlan> plan_again(const Room& room) const;
  bool has_memory_for(const MatchPlan& plan, const Room& room) const;
  void use_break(const std::shared_ptr<HostedMatch>& hosted, protocol::Time now);

  const ServerSettings& settings_;
  Counters& counters_;
  Directory& rooms_;
  MatchTable& matches_;
};

}  // namespace kirkwood::server

#pragma once

#include "server/room/players.hpp"
#include "server/runtime/renewal.hpp"

namespace kirkwood::server {

/// Brings back what the last run left: the players and rooms of the store, and the matches that are
/// to be resumed. Until it is done nobody enters, since any name may be that of a room yet to come.
class Startup {
 public:
  Startup(const ServerSettings& settings, const Facilities& facilities, Players& players,
          Directory& rooms, MatchTable& matches, Renewal& renewal)
      : settings_(settings),
        facilities_(facilities),
        players_(players),
        rooms_(rooms),
        matches_(matches),
        renewal_(renewal) {}

  /// It is not done before `give_matches`.
  void await_matches() { awaits_matches_ = true; }
  /// With `follow_settings`, those that the settings have outdated are renewed at their next break.
  void give_matches(std::vector<std::shared_ptr<SavedMatch>> matches,
                    bool follow_settings) noexcept;

  /// Does all that it can by now.
  void advance() noexcept;
  void cancel() { has_settled_ = true; }
  bool is_done() const { return has_settled_; }

 private:
  void restore();
  /// Null if a later room has its name, unless the operator named that very match.
  std::shared_ptr<Room> room_for(const SavedMatch& saved);
  /// Null, or why it cannot be resumed.
  const char* resume(const std::shared_ptr<SavedMatch>& saved);

  const ServerSettings& settings_;
  const Facilities& facilities_;
  Players& players_;
  Directory& rooms_;
  MatchTable& matches_;
  Renewal& renewal_;

  bool has_rooms_ = false;
  bool awaits_matches_ = false;
  bool has_settled_ = false;
  bool follow_settings_ = false;
  std::vector<std::shared_ptr<SavedMatch>> saved_;
};

}  // namespace kirkwood::server

#pragma once

#include <cstdint>
#include <string>

#include "replays/daily.hpp"
#include "server/names.hpp"
#include "server/room/records.hpp"
#include "server/room/roll.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// A name under which people play together: who they are, who may enter, and what they play. It
/// outlives its matches, and it alone says how private they are.
class Room {
 public:
  enum class Activity : std::uint8_t { NoMatch, MatchComing, MatchRunning };

  /// What the operator has it play, until it empties or the settings change.
  struct ChosenLevels {
    sim::Mode mode;
    std::vector<sim::Level> levels;
  };

  explicit Room(RoomRecord record);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  void set_id(std::uint64_t id) { record_.id = id; }
  const RoomRecord& record() const { return record_; }
  const std::string& name() const { return record_.name; }
  const std::u32string& key() const { return key_; }  ///< The `name_key` of that.
  Roll& roll() { return roll_; }
  const Roll& roll() const { return roll_; }

  bool is_main() const { return key_ == kMainRoomKey; }
  /// One player's, for their attempts at the daily challenge.
  bool is_daily() const { return !is_operators() && replays::is_room_of_daily_attempts(name()); }
  bool is_standing() const { return is_standing_; }
  /// `main` or a standing room.
  bool is_operators() const { return record_.is_operators; }
  /// Takes the privacy and password that the config gives. `standing` is null for a plain `main`.
  void become_operators(const StandingRoom* standing);

  replays::Privacy privacy() const { return record_.privacy; }
  /// Its `password_digest`.
  const std::optional<protocol::Key>& password() const { return password_; }
  /// Then only those whose places are held can enter, and one of them may bring it back.
  bool has_lost_password() const { return record_.privacy.locked && !password_; }
  void restore_password(std::string_view password);

  void set_spec(std::optional<sim::MatchSpec> spec);
  void begin_match(bool has_lobby);
  Activity activity() const { return activity_; }
  void set_activity(Activity activity);
  bool is_asleep() const { return activity_ == Activity::NoMatch && roll_.places().empty(); }

  /// Whether it has changed since `note_saved`.
  bool is_unsaved() const { return changed_ || roll_.revision() != saved_revision_; }
  void note_use(WallTime now) { record_.last_used = now; }
  void note_saved();

  // None of these is stored.
  std::optional<ChosenLevels> chosen_levels;
  protocol::Ip origin{};  ///< Its maker's address, if it was made in this run.

 private:
  RoomRecord record_;
  const std::u32string key_;
  Roll roll_{record_};
  std::optional<protocol::Key> password_;  ///< The record's, or the config's.
  bool is_standing_ = false;
  Activity activity_ = Activity::NoMatch;
  bool changed_ = false;
  std::uint64_t saved_revision_ = 0;
};

}  // namespace kirkwood::server

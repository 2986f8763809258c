#include "server/room/room.hpp"

#include "protocol/secure/channel.hpp"

namespace kirkwood::server {

Room::Room(RoomRecord record)
    : record_(std::move(record)), key_(name_key(record_.name)), password_(record_.password) {}

void Room::become_operators(const StandingRoom* standing) {
  const replays::Privacy privacy = standing != nullptr ? standing->privacy() : replays::Privacy();
  changed_ = changed_ || (!is_asleep() && (!record_.is_operators || privacy != record_.privacy));
  if (!record_.is_operators) {
    record_.removed.clear();
    record_.has_lobby = false;
  }
  record_.is_operators = true;
  record_.privacy = privacy;
  record_.password.reset();
  is_standing_ = standing != nullptr;
  password_.reset();
  if (privacy.locked) password_ = protocol::password_digest(standing->password);
}

void Room::restore_password(std::string_view password) {
  if (!has_lost_password() || password.empty()) return;
  password_ = record_.password = protocol::password_digest(password);
  changed_ = true;
}

void Room::set_spec(std::optional<sim::MatchSpec> spec) {
  record_.spec = std::move(spec);
  changed_ = true;
}

void Room::begin_match(bool has_lobby) {
  record_.has_lobby = has_lobby;
  set_activity(Activity::MatchComing);
}

void Room::set_activity(Activity activity) {
  activity_ = activity;
  changed_ = true;
  if (activity == Activity::MatchRunning) roll_.renew_holds();
}

void Room::note_saved() {
  changed_ = false;
  saved_revision_ = roll_.revision();
}

}  // namespace kirkwood::server

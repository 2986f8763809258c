#include "server/room/daily.hpp"

#include <cstring>

#include "replays/daily.hpp"
#include "server/names.hpp"
#include "sim/levels/builtin.hpp"

namespace kirkwood::server {

sim::Rules daily_rules(const protocol::Key& server_secret, WallTime now) {
  const auto day = std::chrono::floor<std::chrono::days>(now);
  const protocol::Key digest =
      protocol::hmac_sha256(server_secret, protocol::bytes_of("kirkwood daily challenge"),
                            protocol::bytes_of(std::to_string(day.time_since_epoch().count())));
  std::array<std::uint32_t, 2> chances{};
  std::memcpy(chances.data(), digest.data(), sizeof chances);
  const std::span<const sim::Level> levels = sim::builtin_levels();
  return {.mode = sim::Mode::Campaign,
          .seed = replays::daily_seed(day, chances[0]),
          .seats = 1,
          .levels = {levels[chances[1] % levels.size()]}};
}

bool asks_for_daily_challenge(const protocol::JoinRequest& join, const ServerSettings& settings) {
  const std::u32string key = name_key(join.room);
  if (settings.standing_room(key) != nullptr || settings.hosted_by_player) return false;
  // Going by the key, so that nobody can take a player's room under another spelling.
  const bool names_an_attempt = key.starts_with(name_key(replays::kDailyRoomPrefix)) &&
                                key.size() == replays::kDailyRoomBytes;
  return key == name_key(replays::kDailyRoom) || names_an_attempt ||
         replays::is_room_of_daily_attempts(trimmed_name(join.room));
}

protocol::JoinRequest daily_join(protocol::JoinRequest join, const PlayerId& player) {
  return {.room = std::string(replays::kDailyRoomPrefix) + player.text(),
          .names = std::move(join.names),
          .token = join.token,
          .password_proof = join.password_proof,
          .unlisted = join.unlisted,
          .room_password = std::move(join.room_password),
          .was_unlisted = join.was_unlisted,
          .was_locked = join.was_locked,
          .identity = join.identity,
          .spectator_name = std::move(join.spectator_name),
          .pilot = join.pilot};
}

}  // namespace kirkwood::server

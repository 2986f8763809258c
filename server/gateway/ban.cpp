#include "server/gateway/ban.hpp"

namespace kirkwood::server {

bool Ban::covers(const Suspect& suspect) const {
  const std::optional<Suspect::Player>& who = suspect.player;
  if (who && (player == who->id || token == who->token)) return true;
  if (!range || !(range->contains(suspect.ip) || range->contains(protocol::origin_of(suspect.ip))))
    return false;
  if (!newcomers_after) return true;
  return who && (!who->known_since || *who->known_since > *newcomers_after);
}

bool Ban::has_target_of(const Ban& other) const {
  return range == other.range && player == other.player && (player || token == other.token) &&
         newcomers_after.has_value() == other.newcomers_after.has_value();
}

std::string Ban::words() const {
  std::string text = "you are banned";
  if (until) text += time_text(*until, " until %Y-%m-%d %H:%M UTC");
  return reason.empty() ? text : text + " (" + reason + ")";
}

const Ban* longest_ban_on(const Suspect& suspect, std::span<const Ban> bans, WallTime now) {
  const Ban* longest = nullptr;
  for (const Ban& ban : bans) {
    if (ban.holds_at(now) && (longest == nullptr || ban.end() > longest->end()) &&
        ban.covers(suspect))
      longest = &ban;
  }
  return longest;
}

}  // namespace kirkwood::server

#include "server/ops/room_claims.hpp"

#include <set>

#include "server/names.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {

RoomClaims::Changes RoomClaims::compare(std::span<const std::string> listed,
                                        std::span<const std::string> open, protocol::Time now) {
  std::set<std::u32string> open_keys;
  for (const std::string& name : open) open_keys.insert(name_key(name));

  Changes changes;
  std::set<std::u32string> listed_keys;
  std::map<std::string, protocol::Time> last_used;
  for (const std::string& name : listed) {
    const bool is_open = open_keys.contains(*listed_keys.insert(name_key(name)).first);
    const auto before = last_used_.find(name);
    last_used[name] = is_open || before == last_used_.end() ? now : before->second;
    if (now - last_used[name] >= patience_) changes.to_remove.push_back(name);
  }
  last_used_ = std::move(last_used);
  for (const std::string& name : open) {
    if (!listed_keys.contains(name_key(name))) changes.to_add.push_back(sim::lowered(name));
  }
  return changes;
}

}  // namespace kirkwood::server

#pragma once

#include <map>

#include "protocol/secure/identity.hpp"
#include "server/gateway/address_limits.hpp"

namespace kirkwood::server {

/// Whose wrong passwords count together. Newcomers from one address share its limit. A player who
/// has been let in before has their own, so a neighbour's typos never lock them out.
class GuessLimits {
 public:
  /// `known` is the player, if they have been let in before.
  bool may_guess(const AddressLimits::Usage& address,
                 const std::optional<protocol::PlayerId>& known, protocol::Time now) const {
    if (!known) return address.wrong_passwords.available(now) >= 1;
    const auto found = by_player_.find(*known);
    return found == by_player_.end() || found->second.available(now) >= 1;
  }

  void count_wrong_guess(AddressLimits::Usage& address,
                         const std::optional<protocol::PlayerId>& known, protocol::Time now) {
    if (!known) return address.wrong_passwords.spend(1, now);
    std::erase_if(by_player_, [now](const auto& each) { return each.second.full(now); });
    by_player_.try_emplace(*known, AddressLimits::unused_guesses()).first->second.spend(1, now);
  }

 private:
  std::map<protocol::PlayerId, protocol::TokenBucket> by_player_;
};

}  // namespace kirkwood::server

#pragma once

#include <algorithm>

#include "protocol/secure/identity.hpp"
#include "protocol/wire/report.hpp"

namespace kirkwood::server {

/// Who a join is from.
struct Person {
  /// The id of a player who is known by nothing but a token.
  static protocol::PlayerId id_of(const sim::TokenHash& token) {
    protocol::PlayerId id;
    std::copy_n(token.bytes.begin(), id.bytes.size(), id.bytes.begin());
    return id;
  }

  static Person of(const protocol::JoinRequest& join) {
    const sim::TokenHash token = protocol::token_hash(join.token, 0);
    return {join.identity ? protocol::player_id_of(*join.identity) : id_of(token), token};
  }

  /// What was noted of their token, before it came with an identity, holds for them too.
  bool is(const protocol::PlayerId& other) const { return other == id || other == id_of(token); }

  protocol::PlayerId id;
  sim::TokenHash token;  ///< Of the first seat of their game or tab.
};

}  // namespace kirkwood::server

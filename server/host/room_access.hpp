#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "protocol/secure/crypto.hpp"
#include "replays/file/contents.hpp"

namespace kirkwood::server {

/// Who may find and enter a room. It outlasts the room's being set up anew.
struct RoomAccess {
  replays::Privacy privacy;
  /// Empty in a locked room that was resumed, until one of its players brings it back.
  std::string password;

  /// While this holds, it admits only players whose seats it is holding.
  bool awaits_password() const { return privacy.locked && password.empty(); }

  /// Only the last 32 who were removed are kept out.
  void keep_out(const protocol::Key& token) { removed[removals++ % removed.size()] = token; }
  bool keeps_out(const protocol::Key& token) const {
    return std::count(removed.begin(), removed.begin() + std::min(removals, removed.size()),
                      token) > 0;
  }

  std::array<protocol::Key, 32> removed{};
  std::size_t removals = 0;
};

}  // namespace kirkwood::server

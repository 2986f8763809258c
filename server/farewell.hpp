#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "server/causes.hpp"

namespace kirkwood::server {

/// Why a client is refused or sent away. It holds its own text, so that a tick, or a server that
/// has run out of memory, can still say so.
class Farewell {
 public:
  Farewell(protocol::Reason reason = protocol::Reason::Other, std::string_view detail = {},
           std::optional<Cause> cause = {})
      : reason_(reason), cause_(cause.value_or(cause_of(reason))) {
    size_ = detail.copy(detail_.data(), detail_.size());
  }

  static Farewell for_memory() { return {protocol::Reason::Full, "it has too little memory"}; }
  static Farewell for_overload() {
    return {protocol::Reason::Full, "it is too busy to take anyone new", Cause::Overloaded};
  }

  /// The same, of a password or of seats that are the room's own and not the server's.
  Farewell of_room() const {
    Farewell farewell = *this;
    farewell.of_room_ = true;
    return farewell;
  }

  /// Does not allocate.
  protocol::Bytes write(protocol::Builder& builder) const {
    return protocol::write_goodbye(builder, reason_, detail(), of_room_);
  }

  protocol::Reason reason() const { return reason_; }
  Cause cause() const { return cause_; }
  std::string_view detail() const { return {detail_.data(), size_}; }

  bool is_shutdown() const {
    return reason_ == protocol::Reason::ShuttingDown || reason_ == protocol::Reason::Restarting ||
           reason_ == protocol::Reason::HostLeft;
  }
  /// Whether the client did not choose to go and was not sent away, so that its place is kept.
  bool expects_return() const {
    return reason_ == protocol::Reason::TimedOut || reason_ == protocol::Reason::Replaced ||
           reason_ == protocol::Reason::Remade || is_shutdown();
  }

 private:
  protocol::Reason reason_;
  Cause cause_;
  bool of_room_ = false;
  std::array<char, 200> detail_{};
  std::size_t size_;
};

}  // namespace kirkwood::server

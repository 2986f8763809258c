#pragma once

// The front page makes a room before it shows the room's link, so that the room is its maker's
// whoever opens the link first. It joins without a seat, and leaves as soon as it is in.

#include "client/game/game.hpp"
#include "client/net/destination.hpp"
#include "client/web/program.hpp"

namespace kirkwood::client {

/// It needs no graphics, and ends with `page_room_made` or `page_offer_retry`.
class RoomMaker final : public Program {
 public:
  /// `name` is the player's, or empty for their saved one. `password` is the server's.
  void make(const HostPort& server, const Destination& link, const std::string& name,
            const std::string& password, const std::string& room_password);
  void run_due() override;

 private:
  std::unique_ptr<Game> game_;
};

}  // namespace kirkwood::client

#include "client/web/room_maker.hpp"

#include "client/app/profile.hpp"
#include "client/web/page_calls.hpp"

namespace kirkwood::client {

void RoomMaker::make(const HostPort& server, const Destination& link, const std::string& name,
                     const std::string& password, const std::string& room_password) {
  RemoteOptions options{.server = server};
  protocol::SessionOptions& session = options.play.session;
  // The token is left to chance, so that this takes the place of none of the player's tabs.
  session.join = {.room = link.room.value_or(""),
                  .spec = link.spec,
                  .intent = protocol::Intent::Make,
                  .unlisted = link.unlisted,
                  .room_password = room_password,
                  .spectator_name = name};
  session.password = password;
  Profile().introduce(session);
  game_ = Game::remote(options, platform());
  run_due();
}

void RoomMaker::run_due() {
  platform().poll_due();
  if (game_ && game_->state() != GameState::Connecting) {
    const bool made = game_->state() == GameState::Playing;
    const protocol::Ending ending = game_->ending();
    game_.reset();
    made ? page_room_made() : tell_page_of_failure("Cannot make the room", ending);
  }
  wake_at(protocol::kNever);
}

}  // namespace kirkwood::client

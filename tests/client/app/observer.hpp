#pragma once

#include "client/desktop/desktop_platform.hpp"
#include "client/game/game.hpp"

namespace kirkwood::client {

/// A client without a window, through which a test sees what others in its room do.
class Observer {
 public:
  /// Without a name, it spectates.
  Observer(const std::string& address, const std::string& room, const std::string& name = "")
      : Observer(address, protocol::JoinRequest{.room = room,
                                                .names = name.empty() ? std::vector<std::string>()
                                                                      : std::vector{name}}) {}
  Observer(const std::string& address, const protocol::JoinRequest& join)
      : Observer(address, protocol::SessionOptions{.join = join}) {}
  Observer(const std::string& address, const protocol::SessionOptions& session) {
    RemoteOptions options{.server = *parse_host_port(address)};
    options.play.session = session;
    game = Game::remote(options, platform_);
  }

  /// False while it has no frame.
  bool sees(const std::function<bool(const Frame&)>& holds) const {
    const Frame* frame = game->feed().refresh();
    return frame != nullptr && holds(*frame);
  }
  bool has_heard(std::string_view name, std::string_view text) const {
    return sees([&](const Frame& frame) {
      const protocol::ChatLine& last = frame.chat[frame.chat.end() - 1];
      return last.name.view() == name && last.text.view() == text;
    });
  }

 private:
  DesktopPlatform platform_;

 public:
  std::unique_ptr<Game> game;
};

}  // namespace kirkwood::client

#pragma once

// Games and replays in a browser, which gives the program one thread and never lets it wait. The
// page calls in on a timer, before each frame and with each message, and every call polls the
// drivers that are due. Messages still come in a hidden tab, whose timers are slowed and whose
// frames stop, so a remote match goes on there.

#include <vector>

#include "client/game/platform.hpp"

namespace kirkwood::client {

class BrowserPlatform final : public Platform {
 public:
  std::unique_ptr<Driver> make_driver(const char* name) override;
  std::unique_ptr<NetworkDriver> make_network_driver() override;

  void poll_due();
  /// When to call that again.
  protocol::Time next_due() const;

  // From the page's WebSocket.
  void receive(protocol::Bytes datagram);
  void note_socket(bool open);

 private:
  class CallbackDriver;
  class WebSocketChannel;

  std::vector<CallbackDriver*> drivers_;  ///< Null for one that has stopped since the last poll.
  WebSocketChannel* channel_ = nullptr;   ///< The one that has the page's socket.
};

}  // namespace kirkwood::client

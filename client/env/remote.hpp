#pragma once

#include "client/bots/bot.hpp"
#include "client/env/kirkwood/env.h"

namespace kirkwood::env {

/// One seat on a real server, flown by actions, through the same session as any other client.
class Remote {
 public:
  static sim::Result<std::unique_ptr<Remote>> connect(const KirkwoodClientOptions& options);
  ~Remote();
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;

  /// As `kirkwood_client_step`: whether there is a new observation.
  sim::Result<bool> step(const KirkwoodAction& action, KirkwoodObservation& observation);
  bool is_playing() const { return bot_.session().state() == protocol::SessionState::Playing; }
  std::uint32_t score() const;
  std::uint32_t delay() const { return delay_; }

 private:
  Remote(client::ServerAddresses server, protocol::SessionOptions session, sim::Tick repeat);

  client::SocketLoop loop_;
  client::ServerAddresses server_;
  client::Bot bot_;
  const sim::Tick repeat_;
  std::optional<sim::Tick> observed_;  ///< The view's tick at the last observation.
  std::uint32_t delay_ = 0;
};

}  // namespace kirkwood::env

#pragma once

#include <functional>

#include "client/game/platform.hpp"
#include "server/runtime/server.hpp"

namespace kirkwood::client {

/// The real server on its caller's thread, with one client joined to it through memory and any
/// guests through a port. Only the recording has a driver of its own, since it waits for the disk.
///
/// It goes by two clocks. Rooms tick by the game's, which a pause stops. Handshakes go by the
/// steady one, so that their limits and time-outs work during a pause too.
class EmbeddedServer final : private protocol::Transport, private Pollable {
 public:
  /// `guests` may be null. `deliver` hands a datagram to the client, and must not call back.
  EmbeddedServer(server::ServerSettings settings, GuestPort* guests, std::unique_ptr<Driver> disk,
                 std::function<void(protocol::Bytes)> deliver);
  /// Says goodbye to everyone, and completes the replay.
  ~EmbeddedServer() override;

  /// Queues one of the client's datagrams; when 16 are waiting, it is lost.
  void post(protocol::Bytes datagram);
  /// Reads those that were posted, and returns whether there were any.
  bool read_posted(protocol::Time steady);
  /// From now on, reads what comes to the port.
  void admit_guests();

  /// Returns the next tick's time, by the game's clock.
  protocol::Time tick_due(protocol::Time now);
  /// Returns when to call again, by the steady clock: never while stopped with no handshake under
  /// way.
  protocol::Time keep_house(protocol::Time steady, bool stopped);

  /// While the game's clock stands still: seats or refuses whoever has joined, without a tick.
  void take_arrivals();
  /// Remote clients that are in the room.
  std::size_t guests() const;
  bool recording_failed() const { return counters_.recording_errors > 0; }

 private:
  struct Posted {
    protocol::DatagramBuffer bytes{};
    std::size_t size_bytes = 0;
  };

  void send(const protocol::Path& path, protocol::Bytes datagram) override;
  /// For the disk's driver.
  protocol::Time poll(protocol::Time now) override;

  GuestPort* guests_;
  std::unique_ptr<Driver> disk_;
  std::function<void(protocol::Bytes)> deliver_;
  sim::BoundedList<Posted> posted_{16};

  protocol::Time ticked_at_{};
  protocol::Time house_due_{};

  server::Counters counters_;
  std::atomic<bool> disk_idle_ = false;
  server::Archive archive_{[this] { disk_->wake(); }};
  server::Scheduler scheduler_{1, 2, counters_, [](std::size_t /*worker*/) {}};
  server::Server server_;
};

}  // namespace kirkwood::client

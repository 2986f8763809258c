#pragma once

#include <utility>

#include "protocol/session/connection.hpp"

namespace kirkwood::protocol {

/// What a server has said of itself.
struct ServerReport {
  Listing listing;
  Time round_trip{};
};

/// Asks one server for its rooms, and again every two seconds for as long as it is updated. Like a
/// `Session`, it owns no socket and no clock.
class Lister {
 public:
  static constexpr Time kInterval = std::chrono::seconds(2);

  /// Only the password and the server's key count among the `options`.
  Lister(SessionOptions options, Time now);
  Lister(const Lister&) = delete;
  Lister& operator=(const Lister&) = delete;

  /// Takes any bytes. Call `update` afterwards.
  void receive(Bytes datagram, Time now);
  /// Returns when to call again at the latest.
  Time update(Time now, SendDatagram send);
  /// Lets the server forget us at once.
  void leave(SendDatagram send);

  /// The newest whole list, once, if one has come since the last call.
  std::optional<ServerReport> take_report() { return std::exchange(report_, std::nullopt); }
  /// Why no more will come, if so.
  const std::optional<Closure>& closure() const { return connection_.closure(); }
  bool answered() const { return connection_.answered(); }

 private:
  SessionOptions options_;
  Connection connection_;
  Listing pages_;  ///< Those so far of the list that is on its way.
  ListPlace place_;
  std::uint32_t number_ = 0;  ///< Of the last request.
  Time asked_at_{};
  Time next_request_ = Time::min();
  std::optional<ServerReport> report_;
};

}  // namespace kirkwood::protocol

#pragma once

#include "client/net/network_simulator.hpp"
#include "client/net/sockets.hpp"
#include "protocol/autopilot/autopilot.hpp"
#include "protocol/session/session.hpp"

namespace kirkwood::client {

/// Bytes are as each end sent them, before the imitated link, with IP and UDP headers.
struct Traffic {
  protocol::Time played{};
  std::uint64_t snapshots = 0;
  std::uint64_t late_inputs = 0;
  std::uint64_t down_bytes = 0;
  std::uint64_t up_bytes = 0;
};

/// With this secret, a user's bot of that name is the same player in every run.
protocol::Key bot_secret(const protocol::Key& user_secret, const std::string& name);

/// One headless client: a session, its socket, an imitated link and an autopilot for each seat.
class Bot {
 public:
  Bot(SocketLoop& loop, ServerAddresses& server, protocol::SessionOptions options,
      const LinkQuality& link, std::uint64_t seed, protocol::Time now);

  /// When `update` is next needed. A datagram may bring that forward.
  protocol::Time due() const { return due_; }
  void update(protocol::Time now);
  /// The farewell takes the imitated link too, so keep updating until nothing is due.
  void leave(protocol::Time now);

  /// From now on its seats give this input, and not the autopilot's.
  void hold(const sim::Input& input) { held_ = input; }

  const protocol::Session& session() const { return session_; }
  bool has_joined() const { return joined_; }
  /// Why it is not playing; empty if it is.
  std::string problem() const;

  /// Counted from the join, or from a later `restart_traffic`, until the session's end.
  const Traffic& traffic() const { return traffic_; }
  void restart_traffic(protocol::Time now);
  /// The largest UDP payload ever, in either direction.
  std::size_t max_datagram_bytes() const { return max_datagram_bytes_; }

 private:
  void receive(protocol::Bytes datagram, protocol::Time now);
  void send(protocol::Bytes datagram, protocol::Time now);
  void count(protocol::Bytes datagram, std::uint64_t& bytes);
  void measure(protocol::Time now);
  bool measuring() const { return joined_ && session_.state() != protocol::SessionState::Ended; }

  protocol::Time due_;
  protocol::Time session_due_;
  bool blind_;
  std::uint64_t seed_;
  protocol::Session session_;
  NetworkSimulator up_;
  NetworkSimulator down_;
  SessionSocket socket_;
  std::vector<autopilot::Autopilot> pilots_;
  std::optional<sim::Input> held_;

  bool joined_ = false;
  Traffic traffic_;
  protocol::Time measured_from_{};
  protocol::SessionStats stats_before_;
  std::size_t max_datagram_bytes_ = 0;
};

}  // namespace kirkwood::client

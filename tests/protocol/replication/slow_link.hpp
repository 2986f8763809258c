#pragma once

// A full versus room in which one player's link is measured. For the tests and the benchmark.

#include <algorithm>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

/// What a client's link carried over some time. Rates are with IPv4 and UDP headers.
struct LinkFigures {
  double down_kbps = 0;
  double up_kbps = 0;
  double snapshots_per_s = 0;
  double late_inputs_per_s = 0;
  /// The longest that a datagram took to get through the limit, its own transmission included.
  double down_queue_ms = 0;
  double up_queue_ms = 0;
};

/// Fifteen of the server's bots, and one client whose link the caller may change at any time.
class MeasuredRoom {
 public:
  explicit MeasuredRoom(LinkQuality link, std::uint64_t seed = 1, sim::Count asteroids = 1000,
                        std::size_t seats = 1)
      : cluster(settings(seed, asteroids, seats), seed),
        client(cluster.add_client(players(seats), link)) {
    cluster.tap = [this](bool to_server, const protocol::Address&, protocol::Bytes datagram) {
      const LinkQuality& now = client.link;
      Direction& way = to_server ? up_ : down_;
      const auto queued = way.bottleneck.pass(
          datagram.size(), to_server ? now.up_kbps : now.down_kbps, now.queue_bytes, cluster.now());
      way.longest = std::max(way.longest, queued.value_or(way.longest));
      way.bytes += datagram.size() + protocol::Bottleneck::kIpv4AndUdpBytes;
    };
  }

  LinkFigures run_for(protocol::Time duration) {
    const protocol::SessionStats before = client.session->stats();
    up_.bytes = down_.bytes = 0;
    up_.longest = down_.longest = {};
    cluster.run_for(duration);
    const protocol::SessionStats& after = client.session->stats();
    const auto per_s = [&](std::uint64_t count) {
      return static_cast<double>(count) / protocol::to_seconds(duration);
    };
    return {per_s(down_.bytes) * 8 / 1000,
            per_s(up_.bytes) * 8 / 1000,
            per_s(after.snapshots - before.snapshots),
            per_s(after.late_inputs - before.late_inputs),
            protocol::to_seconds(down_.longest) * 1000,
            protocol::to_seconds(up_.longest) * 1000};
  }

  /// How long it takes until a second begins throughout which no update is left waiting.
  protocol::Time run_until_nothing_waits(protocol::Time limit) {
    const protocol::Time start = cluster.now();
    protocol::Time last_backlog = start;
    const auto caught_up = [&] {
      if (client.replica().updates_waiting() > 0) last_backlog = cluster.now();
      return cluster.now() - last_backlog >= std::chrono::seconds(1);
    };
    return cluster.run_until(caught_up, limit) ? last_backlog - start : limit;
  }

  Cluster cluster;
  Client& client;

 private:
  /// The network's own queue, worked out again from what is sent.
  struct Direction {
    protocol::Bottleneck bottleneck;
    protocol::Time longest{};
    std::uint64_t bytes = 0;
  };

  static server::ServerSettings settings(std::uint64_t seed, sim::Count asteroids,
                                         std::size_t seats) {
    sim::Level level = sim::field_level(asteroids);
    level.tuning.versus_score_limit = 100'000'000;
    server::ServerSettings settings = settings_for(rules_of(level, sim::Mode::Versus, seed));
    settings.bots = 16 - seats;
    return settings;
  }

  Direction up_;
  Direction down_;
};

}  // namespace kirkwood::tests

#include "server/match/snapshot_sender.hpp"

#include "protocol/net/outbox.hpp"

namespace kirkwood::server {
namespace {

/// Fewer snapshots than this take less time than waking another thread.
constexpr std::size_t kLeastClientsToShare = 4;

}  // namespace

SnapshotSender::SnapshotSender(protocol::Transport& transport, sim::JobSystem* jobs,
                               std::size_t most_clients)
    : transport_(transport),
      jobs_(jobs),
      builders_(jobs != nullptr ? jobs->thread_count() : 0),
      written_(jobs != nullptr ? most_clients : 0) {}

void SnapshotSender::send(protocol::ChangeTracker& tracker, std::span<ClientSlot* const> clients) {
  protocol::Outbox outbox(transport_);
  if (jobs_ == nullptr || clients.size() < kLeastClientsToShare) {
    for (ClientSlot* client : clients) {
      client->replicator.send(
          tracker, tracker.builder(), client->sealer,
          [&](protocol::Bytes datagram) { outbox.send(client->path, datagram); });
    }
    return;
  }
  write_in_parts(tracker, clients);
  for (std::size_t i = 0; i < clients.size(); ++i) {
    const Written& own = written_[i];
    for (std::size_t k = 0; k < own.count; ++k) {
      outbox.send(clients[i]->path, {own.datagrams[k].data(), own.sizes[k]});
    }
  }
}

void SnapshotSender::write_in_parts(const protocol::ChangeTracker& tracker,
                                    std::span<ClientSlot* const> clients) {
  sim::in_parts(jobs_, [&](sim::Part part) {
    for (std::size_t i = part.index; i < clients.size(); i += part.count) {
      Written& own = written_[i];
      own.count = 0;
      const auto keep = [&](protocol::Bytes datagram) {
        KIRKWOOD_ASSERT(own.count < own.sizes.size());
        std::ranges::copy(datagram, own.datagrams[own.count].begin());
        own.sizes[own.count++] = datagram.size();
      };
      clients[i]->replicator.send(tracker, builders_[part.index], clients[i]->sealer, keep);
    }
  });
}

}  // namespace kirkwood::server

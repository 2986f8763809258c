#pragma once

#include <vector>

#include "server/gateway/peer.hpp"
#include "sim/base/prefetch.hpp"

namespace kirkwood::server {

/// A cache in front of the gateway's table of connections. Looking one up there takes several
/// reads, each of which waits for the one before; here it takes one, which can be started early.
class RecentPeers {
 public:
  /// Null if it is not in the cache.
  Peer* find(std::uint32_t id) const {
    const Entry& entry = entries_[id % kEntries];
    return entry.id == id ? entry.peer : nullptr;
  }
  void prefetch(std::uint32_t id) const { sim::prefetch(entries_[id % kEntries]); }

  void remember(std::uint32_t id, Peer& peer) { entries_[id % kEntries] = {id, &peer}; }
  /// Before the peer is destroyed.
  void forget(std::uint32_t id) { entries_[id % kEntries] = {}; }

 private:
  static constexpr std::size_t kEntries = 16384;

  struct Entry {
    std::uint32_t id = 0;
    Peer* peer = nullptr;
  };
  std::vector<Entry> entries_ = std::vector<Entry>(kEntries);
};

}  // namespace kirkwood::server

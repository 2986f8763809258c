#pragma once

#include <map>

#include "protocol/net/address.hpp"
#include "protocol/net/time.hpp"

namespace kirkwood::server {

/// An `Entry` for each of a bounded number of addresses, where all of an IPv6 /64 counts as one.
/// An entry is forgotten some time after its `is_idle(now)` comes true.
template <class Entry>
class AddressTable {
 public:
  static constexpr std::size_t kMaxAddresses = 65'536;

  /// The address's entry, made from `unused` if it has none. Null if the table is full. It is
  /// valid while it is not idle, and otherwise until the next call.
  Entry* find(const protocol::Ip& ip, const Entry& unused, protocol::Time now) {
    // Here and not on a timer: a server without connections has none, yet its table can fill.
    if (now >= next_forgetting_) {
      next_forgetting_ = now + std::chrono::seconds(5);
      std::erase_if(entries_, [now](const auto& each) { return each.second.is_idle(now); });
    }
    const protocol::Ip origin = protocol::origin_of(ip);
    if (entries_.size() == kMaxAddresses && !entries_.contains(origin)) return nullptr;
    return &entries_.try_emplace(origin, unused).first->second;
  }

  std::size_t size() const { return entries_.size(); }

 private:
  std::map<protocol::Ip, Entry> entries_;
  protocol::Time next_forgetting_{};
};

}  // namespace kirkwood::server

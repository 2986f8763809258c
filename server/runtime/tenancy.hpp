#pragma once

#include <utility>

#include "protocol/net/limits.hpp"
#include "server/gateway/address_limits.hpp"

namespace kirkwood::server {

/// The connections that are in a match or waiting for it, and the address that it counts against.
class Tenancy {
 public:
  /// With `charges`, the match counts against the first address to enter.
  void enter(AddressLimits::Usage& from, bool charges) {
    if (charges && payer_ == nullptr) {
      payer_ = &from;
      ++from.rooms;
    }
    ++visitors_;
    guests_ += payer_ != &from ? 1 : 0;
  }

  void leave(const AddressLimits::Usage& from, bool may_return, protocol::Time now) {
    --visitors_;
    if (payer_ == nullptr || payer_ == &from) return;
    --guests_;
    if (may_return) guest_expected_until_ = now + protocol::kSeatHold;
  }

  /// From the match that this one replaces, whose visitors are on their way.
  void take_over(Tenancy& before, protocol::Time now) {
    payer_ = std::exchange(before.payer_, nullptr);
    guest_expected_until_ = now + std::chrono::seconds(10);
  }

  /// From now on it counts against nobody.
  void release() {
    if (payer_ != nullptr) --std::exchange(payer_, nullptr)->rooms;
  }

  std::size_t visitors() const { return visitors_; }
  /// Null for `main` and standing rooms.
  const AddressLimits::Usage* payer() const { return payer_; }
  /// Whether anyone from another address is there, or is expected back.
  bool has_guests(protocol::Time now) const { return guests_ > 0 || now < guest_expected_until_; }

 private:
  std::size_t visitors_ = 0;
  AddressLimits::Usage* payer_ = nullptr;
  std::size_t guests_ = 0;
  protocol::Time guest_expected_until_{};
};

}  // namespace kirkwood::server

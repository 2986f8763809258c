#include "client/net/address_choice.hpp"

namespace kirkwood::client {
namespace {

using protocol::SessionState;
using protocol::Time;

/// Keeps addresses that all fail at once from being tried in a tight loop.
constexpr Time kShortestTry = std::chrono::milliseconds(50);

}  // namespace

void AddressChoice::note_heard(Time now) {
  heard_ = true;
  failed_ = false;
  quiet_since_ = now;
}

bool AddressChoice::spent(SessionState state, bool answered, bool open, Time now) const {
  if (state == SessionState::Ended || now - opened_at_ < kShortestTry) return false;
  if (!open) return true;
  if (state == SessionState::Playing) return false;
  const bool unusable = failed_ && !heard_ && count_ > 1;
  if (state == SessionState::Reconnecting) {
    return unusable || now - quiet_since_ >= kReconnectPatience;
  }
  // An answer that was delayed after an earlier socket read it says nothing about this address.
  if (count_ == 1 || (answered && heard_)) return false;
  return unusable || now - opened_at_ >= kConnectPatience;
}

bool AddressChoice::move_on(SessionState state, bool answered, bool open, Time now) {
  if (!spent(state, answered, open, now)) return false;
  index_ = (index_ + 1) % count_;
  opened_at_ = quiet_since_ = now;
  heard_ = failed_ = false;
  return true;
}

}  // namespace kirkwood::client

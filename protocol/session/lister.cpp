#include "protocol/session/lister.hpp"

#include <algorithm>
#include <tuple>

#include "messages_generated.h"

namespace kirkwood::protocol {
namespace {

/// Longer than any round trip that a game can be played over.
constexpr Time kListRepeatInterval = std::chrono::milliseconds(700);

}  // namespace

Lister::Lister(SessionOptions options, Time now)
    : options_(std::move(options)), connection_(options_, now, Connection::Purpose::List) {}

void Lister::receive(Bytes datagram, Time now) {
  const std::optional<Connection::Arrival> arrival = connection_.receive(datagram, now);
  const wire::Listing* page = arrival ? arrival->snapshot.listing() : nullptr;
  if (page == nullptr || page->number() != number_) return;
  ++number_;  // so that a copy of this page is not read
  const std::optional<ListPlace> next = read_listing_page(*page, pages_);
  const bool goes_on = next && next->room < kMaxListedRooms &&
                       std::tie(next->room, next->name) > std::tie(place_.room, place_.name);
  place_ = goes_on ? *next : ListPlace{};
  next_request_ = goes_on ? now : now + kInterval;
  if (!goes_on) report_ = ServerReport{std::exchange(pages_, {}), now - asked_at_};
}

Time Lister::update(Time now, SendDatagram send) {
  const Time due = connection_.update(now, send);
  if (closure() || !connection_.has_keys()) return due;
  if (now >= next_request_) {
    connection_.send_list_request(++number_, place_, send);
    asked_at_ = now;
    next_request_ = now + kListRepeatInterval;
  }
  return std::min(due, next_request_);
}

void Lister::leave(SendDatagram send) {
  if (closure()) return;
  Report report{.leave = true};
  connection_.send_report(report, send);
}

}  // namespace kirkwood::protocol

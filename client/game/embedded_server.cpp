#include "client/game/embedded_server.hpp"

#include <algorithm>
#include <utility>

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::Path;
using protocol::Time;

/// In 100::/64, which is reserved for discarding, so it shares no limits with any guest.
constexpr protocol::Address kOwnAddress{.ip = {1}, .port = 1};

}  // namespace

EmbeddedServer::EmbeddedServer(server::ServerSettings settings, GuestPort* guests,
                               std::unique_ptr<Driver> disk, std::function<void(Bytes)> deliver)
    : guests_(guests),
      disk_(std::move(disk)),
      deliver_(std::move(deliver)),
      server_(std::move(settings), {*this, scheduler_, archive_, counters_}) {
  disk_->start(*this);
}

EmbeddedServer::~EmbeddedServer() {
  if (guests_ != nullptr) guests_->receive_with({});
  server_.shut_down();
  // A room that is closing takes no step, so there is no need to wait for its tick.
  while (server_.matches() > 0) {
    server_.run_due(disk_->now());
    tick_due(ticked_at_ + protocol::duration_of_ticks(1));
  }
  disk_->stop();
  archive_.flush();
}

Time EmbeddedServer::poll(Time now) {
  const Time due = archive_.run_due(now);
  return disk_idle_ ? protocol::kNever : due;
}

void EmbeddedServer::send(const Path& path, Bytes datagram) {
  if (path.remote == kOwnAddress) return deliver_(datagram);
  guests_->send(path, datagram);
}

void EmbeddedServer::post(Bytes datagram) {
  Posted posted{.size_bytes = datagram.size()};
  KIRKWOOD_ASSERT(datagram.size() <= posted.bytes.size());
  std::ranges::copy(datagram, posted.bytes.begin());
  posted_.push(posted);
}

bool EmbeddedServer::read_posted(Time steady) {
  const bool any = !posted_.empty();
  for (const Posted& posted : posted_) {
    server_.receive({posted.bytes.data(), posted.size_bytes}, {kOwnAddress}, steady);
  }
  posted_.clear();
  return any;
}

void EmbeddedServer::admit_guests() {
  if (guests_ == nullptr) return;
  guests_->receive_with([this](Bytes datagram, const Path& from, Time steady) {
    if (from.remote.ip != kOwnAddress.ip) server_.receive(datagram, from, steady);
  });
}

void EmbeddedServer::take_arrivals() {
  if (server::Match* match = server_.match_of(kOwnAddress)) match->take_arrivals();
}

std::size_t EmbeddedServer::guests() const {
  return server_.clients_apart_from(kOwnAddress);
}

Time EmbeddedServer::tick_due(Time now) {
  ticked_at_ = now;
  return scheduler_.run_all_due([now] { return now; });
}

Time EmbeddedServer::keep_house(Time steady, bool stopped) {
  if (disk_idle_.exchange(stopped) != stopped) disk_->wake();
  if (steady >= house_due_) {
    server_.run_due(steady);
    house_due_ = steady + server::Server::kHousekeeping;
  }
  return stopped && server_.connections() <= 1 ? protocol::kNever : house_due_;
}

}  // namespace kirkwood::client

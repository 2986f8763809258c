#include "server/runtime/visit.hpp"

namespace kirkwood::server {
namespace {

/// `what` follows a description of the visit.
LogLine line_about(const Visit& visit, const char* event, const std::string& what) {
  const std::string& room = visit.hosted->room().name();
  std::string message = about_room(room) + (visit.is_spectator() ? "the spectator " : "");
  for (const sim::Name& name : visit.names()) message += sim::in_quotes(name.view()) + " ";
  return {.event = event,
          .message = message + "at " + visit.peer.path.remote.text() + what,
          .room = room,
          .player = std::string(visit.names()[0].view()),
          .id = visit.first_id,
          .address = ip_text(visit.peer.path.remote.ip),
          .player_id = visit.person.id.text()};
}

}  // namespace

std::span<const sim::Name> Visit::names() const {
  return is_spectator() ? std::span(&spectator_name, 1) : peer.mailbox->names();
}

std::vector<PlayerStatus> Visit::players() const {
  std::vector<PlayerStatus> players;
  if (!peer.known_seated || !is_staying()) return players;
  for (const sim::Name& name : names()) {
    players.push_back({.id = first_id + static_cast<std::uint32_t>(players.size()),
                       .name = std::string(name.view()),
                       .room = hosted->room().name(),
                       .ip = peer.path.remote.ip,
                       .on_web_socket = peer.path.web_socket != 0,
                       .round_trip = stats.round_trip,
                       .loss = loss,
                       .token = person.token,
                       .player_id = person.id,
                       .spectator = is_spectator()});
  }
  return players;
}

void Visit::save(Store& store, std::optional<WallTime> left) const {
  if (is_forgotten) return;
  std::uint32_t id = first_id;
  for (const sim::Name& name : names()) {
    store.save(VisitRecord{id++, person.id, person.token, std::string(name.view()),
                           hosted->room().name(), peer.path.remote.ip, is_spectator(), joined,
                           left});
  }
}

void Visit::log_arrival() const noexcept {
  log(LogLevel::Info, [&] { return line_about(*this, "joined", " joined"); });
}

void Visit::log_farewell(const Farewell& farewell) const noexcept {
  log(LogLevel::Info, [&] {
    LogLine line = line_about(
        *this, "left", " is gone: " + protocol::explain(farewell.reason(), farewell.detail()));
    line.reason = name_of(farewell.cause());
    return line;
  });
}

void log_refusal(const Peer& peer, const protocol::JoinRequest* join,
                 const Farewell& farewell) noexcept {
  log(farewell.reason() == protocol::Reason::TimedOut ? LogLevel::Debug : LogLevel::Info, [&] {
    return LogLine{.event = "refused",
                   .message = "refused " + peer.path.remote.text() + ": " +
                              protocol::explain(farewell.reason(), farewell.detail()),
                   .room = join != nullptr ? join->room : "",
                   .player = join != nullptr && !join->names.empty() ? join->names[0] : "",
                   .address = ip_text(peer.path.remote.ip),
                   .reason = name_of(farewell.cause())};
  });
}

void Visit::read_connection_stats(Counters& counters) {
  peer.mailbox->connection_stats().pop([&](const ConnectionStats& report) {
    const std::uint32_t settled = report.settled - stats.settled;
    const std::uint32_t lost = report.lost - stats.lost;
    stats = report;
    if (settled == 0) return;
    constexpr float kWeightOfASecond = 0.2F;
    loss += (static_cast<float>(lost) / settled - loss) * kWeightOfASecond;
    counters.settled_datagrams += settled;
    counters.lost_datagrams += lost;
    if (report.round_trip.count() > 0) counters.round_trip.add(report.round_trip);
  });
}

}  // namespace kirkwood::server

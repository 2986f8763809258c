#include "server/runtime/server.hpp"

#include "server/room/entry.hpp"
#include "server/runtime/room_list.hpp"

namespace kirkwood::server {

using protocol::Time;

Server::Server(ServerSettings settings, Facilities facilities)
    : settings_(std::move(settings)), facilities_(std::move(facilities)) {
  std::vector<std::shared_ptr<SavedMatch>> matches;
  for (Resumption& match : std::exchange(settings_.resumed, {}))
    matches.push_back(saved_match_of(std::move(match)));
  if (!matches.empty()) startup_.give_matches(std::move(matches), false);
}

void Server::on_join(Peer& peer, protocol::JoinRequest join, Time now) {
  startup_.advance();
  reception_.add(peer, std::move(join), now);
}

void Server::advance(Peer& peer, Time now) noexcept {
  if (Visit* visit = reception_.advance(peer, now)) moderation_.take_requests(*visit, now);
}

void Server::on_close(Peer& peer, const Farewell& farewell, Time now) noexcept {
  reception_.note_close(peer, farewell, now);
}

const protocol::Listing& Server::listing(Time now) {
  // It is cached, so that many requests cost little more than one.
  constexpr Time kLifetime = std::chrono::milliseconds(250);
  if (now < listing_expires_) return listing_;
  listing_ = {.server_name = settings_.name,
              .motd = std::string(settings_.motd.view()),
              .locked = !settings_.password.empty(),
              .makes_rooms = settings_.makes_rooms(),
              .max_bots = settings_.most_bots(),
              .rooms = listed_rooms(status(), settings_.max_players)};
  listing_expires_ = now + kLifetime;
  return listing_;
}

void Server::on_list(Peer& peer, const protocol::ListRequest& request, Time now) {
  if (const std::optional<std::string> words = facilities_.ban_on({peer.path.remote.ip}))
    return gateway_.close(peer, {protocol::Reason::Other, *words, Cause::Banned}, now);
  if (!settings_.password.empty() && !request.password_proof) {
    const protocol::Listing name_alone{.server_name = settings_.name, .locked = true};
    return gateway_.send(peer, protocol::write_listing_page(builder_, name_alone, request));
  }
  protocol::TokenBucket& guesses = peer.usage->wrong_passwords;
  const std::optional<Farewell> refusal = check_server_password(
      settings_, request.password_proof, peer.handshake_hash, guesses.available(now) >= 1);
  if (refusal && refusal->cause() == Cause::WrongGuess) guesses.spend(1, now);
  if (refusal) return gateway_.close(peer, *refusal, now);
  gateway_.send(peer, protocol::write_listing_page(builder_, listing(now), request));
}

void Server::stop(const Farewell& farewell) noexcept {
  gateway_.shut_down();
  startup_.cancel();
  matches_.close_all(farewell);
}

Time Server::run_due(Time now) noexcept {
  startup_.advance();
  gateway_.run_due(now);
  if (drain_.advance(now)) stop({settings_.shutdown_reason(), "", Cause::Draining});
  if (!drain_.is_on()) renewal_.use_breaks(now);
  matches_.tidy(now);
  try {
    if (startup_.is_done()) rooms_.tidy(now);
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;  // What was not saved is, at the next call.
  }
  return idle() ? protocol::kNever : now + kHousekeeping;
}

bool Server::idle() const {
  return connections() == 0 && matches() == 0 && rooms_.is_idle() && !drain_.is_on();
}

Status Server::status() const {
  Status status = list_rooms(settings_, rooms_, matches_, reception_.visits());
  status.accepting = !is_shutting_down() && !drain_.is_on();
  status.draining = !is_shutting_down() && drain_.is_on();
  status.room_count = matches();
  status.drain = drain_.status();
  return status;
}

std::vector<PlayerStatus> Server::players() const {
  std::vector<PlayerStatus> players;
  for (const auto& [id, visit] : reception_.visits())
    std::ranges::move(visit.players(), std::back_inserter(players));
  std::ranges::sort(players, {}, [](const PlayerStatus& each) {
    return std::tie(each.room, each.name, each.id);
  });
  return players;
}

std::shared_ptr<Room> Server::find_room(const std::string& name) {
  startup_.advance();
  return startup_.is_done() ? rooms_.find(name) : nullptr;
}

std::optional<std::size_t> Server::say(const protocol::ChatText& text,
                                       const std::optional<std::string>& room) {
  const std::shared_ptr<Room> only = room ? find_room(*room) : nullptr;
  if (room && !only) return std::nullopt;
  return std::ranges::count_if(matches_.all(), [&](const auto& each) {
    const HostedMatch& hosted = *each.second;
    return hosted.state() == HostedMatch::State::Running &&
           (!only || &hosted.room() == only.get()) &&
           hosted.match()->mailbox().notices.push({0, text});
  });
}

void Server::announce(const RoundNews& news) {
  const std::shared_ptr<HostedMatch> hosted = matches_.find(name_key(news.room));
  if (hosted == nullptr || hosted->state() != HostedMatch::State::Running) return;
  if (!news.replay.empty()) hosted->link_to_replay(news.replay);
  for (const auto& [id, visit] : reception_.visits()) {
    const auto line = news.lines.find(visit.person.id);
    if (visit.hosted == hosted && visit.is_staying() && line != news.lines.end())
      visit.peer.mailbox->results().push(protocol::ChatText(line->second));
  }
  hosted->match()->mailbox().has_results = true;
}

std::vector<std::string> Server::reload(ServerSettings fresh) {
  settings_.take_live_settings(std::move(fresh));
  listing_expires_ = Time::min();
  if (!startup_.is_done()) return {};  // It follows the settings when it is.
  rooms_.follow_settings();
  // Privacy comes first, since the rest may run out of memory.
  for (const auto& [key, hosted] : matches_.all()) hosted->follow_privacy();
  std::vector<std::string> waiting;
  for (const auto& [key, hosted] : matches_.all()) {
    if (hosted->state() == HostedMatch::State::Closed) continue;
    renewal_.review(*hosted);
    if (hosted->fate != HostedMatch::Fate::Stays && !hosted->room().is_daily())
      waiting.push_back(hosted->room().name());
  }
  return waiting;
}

std::optional<sim::Mode> Server::mode_of(const std::string& room) {
  const std::shared_ptr<Room> found = find_room(room);
  return found ? std::optional(renewal_.mode_of(*found)) : std::nullopt;
}

std::optional<sim::Error> Server::change_levels(const std::string& room,
                                                std::vector<sim::Level> levels, Time now) {
  if (!mode_of(room)) return sim::Error{"the room has closed"};
  if (drain_.is_on() || is_shutting_down()) return sim::Error{"the server is draining"};
  return renewal_.change_levels(*rooms_.find(room), std::move(levels), now);
}

bool Server::close_room(const std::string& room) {
  const std::shared_ptr<Room> found = find_room(room);
  if (found == nullptr || (found->is_operators() && found->is_asleep())) return false;
  renewal_.close(*found);
  return true;
}

std::size_t Server::clients_apart_from(const protocol::Address& address) const {
  return std::ranges::count_if(reception_.visits(), [&](const auto& each) {
    return each.second.peer.is_seated() && each.second.peer.path.remote != address;
  });
}

Match* Server::match(const std::string& room) const {
  for (const auto& [key, hosted] : matches_.all()) {
    if (hosted->room().name() == room && hosted->state() == HostedMatch::State::Running)
      return hosted->match();
  }
  return nullptr;
}

Match* Server::match_of(const protocol::Address& address) const {
  for (const auto& [id, visit] : reception_.visits()) {
    if (visit.peer.state == Peer::State::InMatch && visit.peer.path.remote == address)
      return visit.hosted->match();
  }
  return nullptr;
}

}  // namespace kirkwood::server

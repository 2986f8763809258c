#include "server/runtime/reception.hpp"

#include "server/room/daily.hpp"
#include "server/room/entry.hpp"
#include "server/runtime/admission.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;

/// A client that waits longer than this for its match is told why.
constexpr Time kQuietWait = std::chrono::seconds(2);

/// Tells the visit's room its names and teams.
void note_seats(Visit& visit) {
  visit.teams = visit.peer.mailbox->teams();
  const std::span<const sim::Name> names = visit.peer.mailbox->names();
  for (std::size_t i = 0; i < names.size(); ++i)
    visit.hosted->room().roll().note_seat(visit.connection, i, names[i], visit.teams[i]);
}

}  // namespace

void Reception::add(Peer& peer, protocol::JoinRequest join, Time now) {
  // A spectator's token may be all zeros, but those who send that are not all the same player.
  if (join.token == protocol::Key{} && join.names.empty()) join.token = protocol::random_key();
  const Person person = Person::of(join);
  if (asks_for_daily_challenge(join, parts_.settings))
    join = daily_join(std::move(join), person.id);
  connections_ = std::max(connections_ + 1, 1U);
  visits_.emplace(peer.id, Visit{.peer = peer,
                                 .join = std::move(join),
                                 .person = person,
                                 .connection = connections_,
                                 .next_notice = now + kQuietWait});
}

Visit* Reception::advance(Peer& peer, Time now) noexcept {
  Visit& visit = visits_.find(peer.id)->second;
  std::optional<Farewell> farewell;
  try {
    if (peer.state == Peer::State::Entering) farewell = enter(visit, now);
  } catch (const std::bad_alloc&) {
    ++parts_.facilities.counters.memory_shortages;
    farewell = Farewell::for_memory();
  }
  if (peer.state == Peer::State::InMatch) {
    const Departure* departure = peer.mailbox->departure();  // First, so that no seating is missed.
    if (peer.mailbox->seated() && !peer.known_seated) note_seating(visit);
    if (peer.known_seated && peer.mailbox->teams() != visit.teams) note_seats(visit);
    visit.read_connection_stats(parts_.facilities.counters);
    if (departure != nullptr) farewell = departure->farewell;
  }
  if (!farewell) return &visit;
  parts_.gateway.close(peer, *farewell, now);
  return nullptr;
}

std::optional<std::string> Reception::ban_on(const Visit& visit) const {
  const Person& person = visit.person;
  return parts_.facilities.ban_on(
      {visit.peer.path.remote.ip,
       Suspect::Player{person.id, person.token, parts_.players.known_since(person)}});
}

// It is the id that the server has noted, since a client could send a new one with each guess.
std::optional<PlayerId> Reception::admitted_before_as(const Person& person,
                                                      const Room* room) const {
  if (room != nullptr) {
    if (const PlaceRecord* place = room->roll().place_of(person.token)) return place->player;
    if (const MemberRecord* member = room->roll().member(person)) return member->player;
    if (room->privacy().locked) return std::nullopt;
  }
  const PlayerRecord* record = parts_.players.find(person);
  return record != nullptr ? std::optional(record->id) : std::nullopt;
}

std::optional<Farewell> Reception::decide(Visit& visit, const Room* room, Time now) {
  const Person& person = visit.person;
  const std::optional<PlayerId> known = admitted_before_as(person, room);
  AddressLimits::Usage& address = *visit.peer.usage;

  const Applicant applicant{visit.join, person, visit.peer.handshake_hash, ban_on(visit),
                            visit.passed_passwords || guesses_.may_guess(address, known, now)};
  std::optional<Farewell> refusal =
      decide_entry(applicant, room, parts_.settings, parts_.drain.is_on());
  if (refusal && refusal->cause() == Cause::WrongGuess)
    guesses_.count_wrong_guess(address, known, now);
  visit.passed_passwords = !refusal;
  return refusal;
}

// Each call starts from the room's name again, so a wait carries nothing over that could go stale.
std::optional<Farewell> Reception::enter(Visit& visit, Time now) {
  if (!parts_.startup.is_done()) {
    wait(visit, "the server is looking for matches to resume", now);
    return std::nullopt;
  }
  AddressLimits::Usage& address = *visit.peer.usage;
  if (visit.hosted) visit.hosted->follow(now);
  if (visit.hosted && visit.hosted->state() == HostedMatch::State::Closed) {
    if (visit.hosted->farewell().reason() != Reason::Remade) return visit.hosted->farewell();
    std::exchange(visit.hosted, nullptr)->tenancy.leave(address, false, now);
  }

  const std::shared_ptr<Room> room = parts_.rooms.find(visit.join.room);
  std::shared_ptr<HostedMatch> hosted = room ? parts_.matches.find(room->key()) : nullptr;
  if (hosted && hosted->is_resumed()) hosted->follow(now);
  if (hosted && hosted->is_resumed() && hosted->state() != HostedMatch::State::Running) {
    wait(visit, hosted->delay(), now);  // Only its state says who has a seat in it.
    return std::nullopt;
  }
  if (std::optional<Farewell> refusal = decide(visit, room.get(), now)) return refusal;

  if (hosted == nullptr) {
    const auto opened = open_match(parts_.settings, parts_.matches, parts_.facilities.counters,
                                   room, visit.join, visit.person, address, now);
    if (!opened) return opened.error();
    hosted = *opened;
    visit.join.intent = protocol::Intent::Enter;  // The next decision finds the room that it made.
    hosted->follow(now);
    if (hosted->state() == HostedMatch::State::Closed) return hosted->farewell();
  }
  if (visit.hosted == nullptr) {
    visit.hosted = hosted;
    hosted->tenancy.enter(address, !hosted->room().is_operators());
  }
  if (const char* reason = hosted->delay()) {
    wait(visit, reason, now);
    return std::nullopt;
  }
  return hosted->match()->can_admit() ? hand_over(visit, now) : std::nullopt;
}

void Reception::wait(Visit& visit, const char* reason, Time now) {
  if (now < visit.next_notice) return;
  visit.next_notice = now + kWaitNoticeInterval;
  parts_.gateway.send(visit.peer, protocol::write_wait_notice(builder_, reason));
}

PlaceRecord Reception::place_for(const Visit& visit) const {
  const Roll& roll = visit.hosted->room().roll();
  const Person& person = visit.person;
  const protocol::JoinRequest& join = visit.join;
  PlaceRecord place{.player = person.id,
                    .token = person.token,
                    .connection = visit.connection,
                    .is_from_this_run = true};
  const MemberRecord* member = roll.member(person);
  const PlaceRecord* old = roll.place_of(person.token);
  for (std::size_t i = 0; i < join.names.size(); ++i) {
    sim::Team team = member != nullptr ? member->teams[i] : sim::Team::None;
    if (old != nullptr && i < old->seats.size()) team = old->seats[i].team;
    place.seats.push_back({.token = protocol::token_hash(join.token, i), .team = team});
  }

  std::vector<std::size_t> others;
  for (const PlaceRecord& other : roll.places()) {
    // A spectator who reloads or takes a seat may be here before their last connection has ended.
    if (other.token == place.token || Roll::replaces(place, other)) continue;
    if (other.seats.empty()) others.push_back(name_hash(other.spectator_name.view()));
    for (const SeatRecord& seat : other.seats) others.push_back(name_hash(seat.name.view()));
  }
  const std::vector<std::string> watching{join.spectator_name.empty() ? "Spectator"
                                                                      : join.spectator_name};
  const std::vector<sim::Name> names = parts_.players.arrive(
      person, visit.is_spectator() ? watching : join.names,
      [&](std::size_t hash) { return std::ranges::count(others, hash) > 0; },
      parts_.facilities.wall_clock());
  if (visit.is_spectator()) place.spectator_name = names[0];
  for (std::size_t i = 0; i < place.seats.size(); ++i) place.seats[i].name = names[i];
  return place;
}

std::optional<Farewell> Reception::hand_over(Visit& visit, Time now) {
  Peer& peer = visit.peer;
  HostedMatch& hosted = *visit.hosted;
  Room& room = hosted.room();
  visit.had_place = room.roll().place_of(visit.person.token) != nullptr;
  if (std::optional<Farewell> refusal = admit_client(parts_.facilities, parts_.matches, hosted,
                                                     visit.had_place, *peer.usage, now))
    return refusal;

  PlaceRecord place = place_for(visit);
  Arrival arrival{peer.sealer, peer.path, visit.connection, place.seats};
  if (parts_.settings.limits_addresses()) arrival.origin = peer.usage->origin;
  arrival.player = visit.person.id;
  arrival.pilot = visit.join.pilot;
  room.roll().reserve();
  peer.mailbox =
      hosted.match()->admit(std::move(arrival), parts_.settings.motd, place.spectator_name);

  // Nothing can fail from here on.
  peer.state = Peer::State::InMatch;
  visit.spectator_name = place.spectator_name;
  visit.was_member = room.roll().member(visit.person) != nullptr;
  room.roll().take_place(visit.person, std::move(place));
  room.restore_password(visit.join.room_password);
  hosted.appoint_owner(now);
  return std::nullopt;
}

void Reception::note_seating(Visit& visit) noexcept {
  visit.peer.known_seated = true;
  ++parts_.facilities.counters.joins;
  visit.first_id = std::exchange(next_id_, next_id_ + visit.names().size());
  visit.joined = parts_.facilities.wall_clock();
  note_seats(visit);
  visit.log_arrival();
  save(visit, std::nullopt);
}

void Reception::save(const Visit& visit, std::optional<WallTime> left) const noexcept {
  try {
    visit.save(*parts_.facilities.store, left);
  } catch (const std::bad_alloc&) {
    ++parts_.facilities.counters.memory_shortages;
  }
}

void Reception::note_close(Peer& peer, const Farewell& farewell, Time now) noexcept {
  const auto found = visits_.find(peer.id);
  const Visit* visit = found != visits_.end() ? &found->second : nullptr;
  if (!peer.known_seated && (!peer.only_listed || farewell.reason() == Reason::WrongPassword)) {
    parts_.facilities.counters.count_refusal(farewell.cause());
    log_refusal(peer, visit != nullptr ? &visit->join : nullptr, farewell);
  }
  if (visit == nullptr) return;
  if (peer.known_seated) {
    visit->log_farewell(farewell);
    save(*visit, parts_.facilities.wall_clock());
  }
  if (visit->hosted) {
    // One who came back to a place, and found no room for more seats, still has that place.
    const bool keeps_place =
        farewell.expects_return() || (visit->had_place && farewell.reason() == Reason::Full);
    Roll& roll = visit->hosted->room().roll();
    roll.leave(visit->connection, keeps_place, now);
    if (!peer.known_seated && !visit->was_member) roll.withdraw_member(visit->person.id);
    visit->hosted->tenancy.leave(*peer.usage, peer.known_seated && keeps_place, now);
  }
  visits_.erase(found);
}

}  // namespace kirkwood::server

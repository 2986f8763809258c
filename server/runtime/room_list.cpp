#include "server/runtime/room_list.hpp"

namespace kirkwood::server {
namespace {

RoomStatus status_of(const HostedMatch& hosted) {
  const Room& room = hosted.room();
  RoomStatus status = hosted.match()->status();
  status.unlisted = room.privacy().unlisted || room.is_daily();  // Nobody else can play there.
  status.locked = room.privacy().locked;
  status.standing = room.is_standing();
  status.outdated = hosted.fate != HostedMatch::Fate::Stays && !room.is_daily();
  // A match with rules of its own may have had any number of bots.
  const MatchTerms& terms = hosted.terms();
  if (room.record().spec && terms.bots < terms.rules.seats)
    status.max_players = terms.rules.seats - terms.bots;
  return status;
}

RoomStatus status_of(const StandingRoom& standing, const Room* room) {
  const bool has_chosen = room != nullptr && room->chosen_levels;
  return {.name = standing.name,
          .mode = standing.rules.mode,
          .level = (has_chosen ? room->chosen_levels->levels : standing.rules.levels)[0].name,
          .bots = standing.bots,
          .unlisted = !standing.listed,
          .locked = !standing.password.empty(),
          .standing = true,
          .max_players = standing.rules.seats - standing.bots};
}

}  // namespace

Status list_rooms(const ServerSettings& settings, const Directory& rooms, const MatchTable& matches,
                  const Visits& visits) {
  std::map<const HostedMatch*, std::vector<std::string>> names;
  for (const auto& [id, visit] : visits) {
    if (!visit.peer.is_seated()) continue;
    for (const sim::Name& name : visit.peer.mailbox->names())
      names[visit.hosted.get()].emplace_back(name.view());
  }

  const Placement usual = matches.budget().placement_for(sim::capacities_of(settings.rules));
  Status status{.load = usual.thread.load, .overloaded = !usual.fits()};
  for (const auto& [key, hosted] : matches.all()) {
    if (hosted->state() != HostedMatch::State::Running) continue;
    RoomStatus& room = status.rooms.emplace_back(status_of(*hosted));
    room.names = std::move(names[hosted.get()]);
    std::ranges::sort(room.names);
  }
  std::ranges::sort(status.rooms, {}, &RoomStatus::name);

  for (const StandingRoom& standing : settings.standing_rooms) {
    const std::shared_ptr<HostedMatch> hosted = matches.find(standing.key);
    if (hosted == nullptr || hosted->state() != HostedMatch::State::Running)
      status.empty_rooms.push_back(status_of(standing, rooms.find_as_stored(standing.key).get()));
  }
  return status;
}

}  // namespace kirkwood::server

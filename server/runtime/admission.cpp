#include "server/runtime/admission.hpp"

#include "server/room/entry.hpp"

namespace kirkwood::server {
namespace {

using protocol::JoinRequest;
using protocol::Reason;
using protocol::Time;

/// Matches that give way to a newcomer's client leave the thread this much short of its limit.
constexpr float kReliefLoad = 0.05F;
constexpr Time kReliefTime = std::chrono::seconds(1);

/// Whom a maker had removed stays out of the room that they make in its place.
std::shared_ptr<Room> new_room(const JoinRequest& join, const Person& maker, const Room* replaced) {
  RoomRecord record{.name = std::string(trimmed_name(join.room)),
                    .privacy = {join.unlisted, !join.room_password.empty()},
                    .members = {{maker.id}}};
  if (record.privacy.locked) record.password = protocol::password_digest(join.room_password);
  if (replaced != nullptr && replaced->roll().is_maker(maker))
    record.removed = replaced->record().removed;
  return std::make_shared<Room>(std::move(record));
}

/// What the join chooses for a room that exists, or none if the room goes on as it was.
std::optional<sim::MatchSpec> choice_of(const JoinRequest& join, const Person& person,
                                        const Room& room) {
  if (!room.is_asleep()) return std::nullopt;
  if (room.is_operators()) return join.spec;
  if (join.spec == sim::MatchSpec() || !room.roll().is_maker(person)) return std::nullopt;
  return room.record().has_lobby ? with_lobby(join.spec) : join.spec;
}

void evict(const HostedMatch::List& hoarded, Counters& counters) {
  for (const std::shared_ptr<HostedMatch>& hosted : hoarded) {
    ++counters.evictions;
    hosted->close(
        {Reason::Other, "a newcomer needed a room, and your address was holding several"});
  }
}

}  // namespace

sim::Result<std::shared_ptr<HostedMatch>, Farewell> open_match(
    const ServerSettings& settings, MatchTable& matches, Counters& counters,
    std::shared_ptr<Room> room, const JoinRequest& join, const Person& person,
    AddressLimits::Usage& from, Time now) {
  const bool makes = makes_room(join, person, room.get());
  const std::optional<sim::MatchSpec> choice = makes ? join.spec : choice_of(join, person, *room);
  if (makes) room = new_room(join, person, room.get());
  sim::MatchSpec spec = choice.value_or(room->record().spec.value_or(sim::MatchSpec()));
  if (!choice && room->record().has_lobby && !room->record().spec) spec = with_lobby(spec);
  sim::Result<MatchPlan> plan =
      choice ? plan_match(settings, *room, spec) : plan_match_again(settings, *room, spec);
  if (!plan) return Farewell{Reason::BadRequest, plan.error().message};
  plan->carry_over = settings.carry_over;

  const Budget& budget = matches.budget();
  const Placement placement = budget.placement_for(sim::capacities_of(plan->rules));
  const Shortage shortage{.place = !budget.has_place_for(*room),
                          .thread = placement.thread.thread,
                          .load = placement.excess_load(),
                          .bytes = budget.bytes_lacking(*plan, *room, nullptr)};
  const HostedMatch::List hoarded = budget.hoarded_matches(shortage, from, now);
  if (shortage.place && hoarded.empty()) return Farewell{Reason::Full, "it can open no more rooms"};
  // Closing matches does not help a thread whose time other programs take.
  const bool frees_time = !hoarded.empty() && !placement.thread.starved;
  if (!frees_time && !budget.has_time_for(placement, *room)) return Farewell::for_overload();
  const bool is_limited =
      settings.limits_addresses() && room->roll().place_of(person.token) == nullptr;
  if (is_limited && from.new_rooms.available(now) < 1)
    return Farewell{Reason::TooManyAttempts, "it has made too many rooms"};

  std::shared_ptr<HostedMatch> hosted = matches.add(room, std::move(*plan), nullptr, hoarded);
  room->set_spec(std::move(spec));
  if (makes) room->origin = from.origin;
  if (is_limited) from.new_rooms.spend(1, now);
  evict(hoarded, counters);
  matches.order_if_due(*hosted);
  return hosted;
}

std::optional<Farewell> admit_client(const Facilities& facilities, MatchTable& matches,
                                     HostedMatch& hosted, bool returns,
                                     const AddressLimits::Usage& from, Time now) {
  if (!matches.budget().has_memory_for_client(hosted.capacities())) {
    ++facilities.counters.memory_shortages;
    return Farewell::for_memory();
  }
  // A match's first visitor was let in when the match was.
  const Gauges& gauges = hosted.match()->gauges();
  if (returns || !gauges.crowded || gauges.clients + gauges.players == 0 ||
      now < hosted.relieved_until)
    return std::nullopt;

  const float excess = facilities.scheduler.worker(hosted.home()).load() - kMaxLoad;
  if (excess <= 0) return Farewell::for_overload();
  const HostedMatch::List hoarded = matches.budget().hoarded_matches(
      {.thread = hosted.home(), .load = excess + kReliefLoad}, from, now);
  const auto is_this_one = [&](const auto& each) { return each.get() == &hosted; };
  if (hoarded.empty() || std::ranges::any_of(hoarded, is_this_one)) return Farewell::for_overload();
  evict(hoarded, facilities.counters);
  hosted.relieved_until = now + kReliefTime;
  return std::nullopt;
}

}  // namespace kirkwood::server

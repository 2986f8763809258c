#include "server/runtime/renewal.hpp"

#include "server/log.hpp"

namespace kirkwood::server {

sim::Result<MatchPlan> Renewal::plan_again(const Room& room) const {
  const std::shared_ptr<HostedMatch> hosted = matches_.find(room.key());
  const sim::MatchSpec unknown = hosted ? hosted->terms().spec() : sim::MatchSpec();
  const bool starts_anew = room.is_operators() && room.is_asleep();
  return plan_match_again(settings_, room,
                          starts_anew ? sim::MatchSpec() : room.record().spec.value_or(unknown));
}

bool Renewal::is_outdated(const HostedMatch& hosted) const {
  const Room& room = hosted.room();
  const sim::Result<MatchPlan> plan = plan_again(room);
  if (!plan) return false;
  MatchTerms terms = MatchTerms::of(*plan);
  if (!settings_.fixes_seed_of(room.key())) terms.rules.seed = hosted.terms().rules.seed;
  return terms != hosted.terms() || room.privacy() != hosted.recorded_as();
}

void Renewal::review(HostedMatch& hosted) const {
  Room& room = hosted.room();
  hosted.follow_privacy();
  if (!rooms_.allows(room)) {
    hosted.fate = HostedMatch::Fate::Closes;
    return;
  }
  if (room.is_operators()) hosted.tenancy.release();
  if (room.is_standing() || !settings_.player_rooms) room.set_spec(sim::MatchSpec());
  const bool renews = room.is_daily() || (room.record().spec && is_outdated(hosted));
  hosted.fate = renews ? HostedMatch::Fate::IsRenewed : HostedMatch::Fate::Stays;
}

// Asked before a match is replaced, or it might be closed for one that cannot be made.
bool Renewal::has_memory_for(const MatchPlan& plan, const Room& room) const {
  if (matches_.budget().bytes_lacking(plan, room, matches_.find(room.key()).get()) == 0)
    return true;
  ++counters_.memory_shortages;
  return false;
}

void Renewal::use_break(const std::shared_ptr<HostedMatch>& hosted, protocol::Time now) {
  if (hosted->fate == HostedMatch::Fate::Closes) return close(hosted->room());
  sim::Result<MatchPlan> plan = plan_again(hosted->room());
  if (!plan) return;
  if (has_memory_for(*plan, hosted->room())) return matches_.replace(hosted, std::move(*plan), now);
  hosted->fate = HostedMatch::Fate::Stays;
  log(LogLevel::Warn, about_room(hosted->room().name()) +
                          "keeps its settings until it empties, because there is too little "
                          "memory for the new ones; a reload tries again");
}

void Renewal::use_breaks(protocol::Time now) noexcept {
  for (const auto& [key, hosted] : matches_.all()) {
    if (hosted->fate == HostedMatch::Fate::Stays || hosted->state() != HostedMatch::State::Running)
      continue;
    // Without players a round never ends, but a resumed match may still be waiting for its first.
    const Gauges& gauges = hosted->match()->gauges();
    const bool only_watched = !gauges.has_players && gauges.clients > 0;
    try {
      // An attempt at the daily challenge is over when its results are, and not when it is watched.
      if (gauges.may_start_afresh || (only_watched && !hosted->room().is_daily()))
        use_break(hosted, now);
    } catch (const std::bad_alloc&) {
      ++counters_.memory_shortages;
    }
  }
}

std::optional<sim::Error> Renewal::change_match(const std::shared_ptr<HostedMatch>& hosted,
                                                const sim::MatchSpec& spec, protocol::Time now) {
  Room& room = hosted->room();
  if (room.is_standing() || !settings_.player_rooms || hosted->match()->mailbox().draining)
    return sim::Error{"The server's operator does not allow that now."};
  if (!hosted->changes.try_take(now))
    return sim::Error{"The room has been changed too often. Try again in 10 seconds."};
  room.chosen_levels.reset();
  sim::Result<MatchPlan> plan = plan_match(settings_, room, with_lobby(spec));
  if (!plan) return sim::Error{"The room stays as it is: " + plan.error().message + '.'};
  if (!has_memory_for(*plan, room))
    return sim::Error{"The room stays as it is: the server has too little memory."};
  matches_.replace(hosted, std::move(*plan), now);
  room.set_spec(with_lobby(spec));
  return std::nullopt;
}

sim::Mode Renewal::mode_of(const Room& room) const {
  const sim::Result<MatchPlan> plan = plan_again(room);
  const std::shared_ptr<HostedMatch> hosted = matches_.find(room.key());
  return (plan ? plan->rules : hosted ? hosted->terms().rules : settings_.rules).mode;
}

std::optional<sim::Error> Renewal::change_levels(Room& room, std::vector<sim::Level> levels,
                                                 protocol::Time now) {
  std::optional<Room::ChosenLevels> before =
      std::exchange(room.chosen_levels, Room::ChosenLevels{mode_of(room), std::move(levels)});
  sim::Result<MatchPlan> plan = plan_again(room);
  if (!plan || !has_memory_for(*plan, room)) {
    room.chosen_levels = std::move(before);
    return plan ? sim::Error{"the server has too little memory for that level"} : plan.error();
  }
  if (const std::shared_ptr<HostedMatch> hosted = matches_.find(room.key()))
    matches_.replace(hosted, std::move(*plan), now);
  return std::nullopt;
}

void Renewal::close(Room& room) {
  const std::shared_ptr<HostedMatch> hosted = matches_.find(room.key());
  if (hosted)
    hosted->close({protocol::Reason::Other, "the operator closed the room", Cause::Closed});
  rooms_.erase(room);
}

}  // namespace kirkwood::server

#include "server/runtime/hosted_match.hpp"

#include "server/log.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using protocol::Time;

/// A match that lays out a level for longer than this tells its clients to wait.
constexpr Time kQuietLayout = std::chrono::seconds(1);
/// How long a match waits for the players whose seats it began with, before others take charge.
constexpr Time kReturnWait = std::chrono::seconds(5);
/// And how long for spectators, if it has nobody else.
constexpr Time kSpectatorWait = std::chrono::seconds(10);

}  // namespace

HostedMatch::HostedMatch(std::shared_ptr<Room> room, MatchPlan plan,
                         std::shared_ptr<SavedMatch> saved, List follows,
                         const ServerSettings& settings, const Facilities& facilities)
    : settings_(settings),
      facilities_(facilities),
      room_(std::move(room)),
      terms_(MatchTerms::of(plan)),
      capacities_(sim::capacities_of(plan.rules)),
      saved_(std::move(saved)),
      recorded_as_(saved_ ? plan.privacy.with(saved_->privacy()) : plan.privacy),
      follows_(std::move(follows)) {
  plan.recording = recording_for(settings, plan, saved_, newest_replay_, facilities);
  if (plan.recording) {
    plan.recording->privacy = recorded_as_;
    plan.recording->room_id = room_->record().id;
  }
  if (room_->is_daily()) fate = Fate::IsRenewed;  // Each attempt starts from the day's seed.
  order_->plan = std::move(plan);
  order_->saved = saved_;
}

bool HostedMatch::waits_for_others() const {
  return std::ranges::any_of(follows_, [](const auto& other) { return other->match() != nullptr; });
}

void HostedMatch::order(std::size_t home, float estimated_load, std::uint64_t memory_to_leave,
                        bool disk_is_behind) noexcept {
  home_ = home;
  estimated_load_ = estimated_load;
  follows_.clear();
  order_->memory_to_leave = memory_to_leave;
  try {
    MatchPlan& plan = order_->plan;
    if (plan.recording && disk_is_behind) {
      plan.recording.reset();
      ++facilities_.counters.recording_errors;
      log(LogLevel::Error, about_room(room_->name()) + "not recorded, because the disk is behind");
    }
    const Executor& executor = saved_ ? facilities_.loader : facilities_.builder;
    executor([order = order_, &facilities = facilities_] { order->fulfil(facilities); });
    state_ = State::Making;
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    close(Farewell::for_memory());
    if (!saved_) return;
    ++facilities_.counters.failed_resumptions;
    saved_->failed("memory ran out");
  }
}

void HostedMatch::follow(Time now) noexcept {
  if (state_ != State::Making || !order_->done) return;
  if (order_->match == nullptr) {
    return close(
        {protocol::Reason::Full, "it has too little memory or too few threads for that room"});
  }
  try {
    room_->roll().hold_seats(order_->match->resumed_seats());
    if (const auto& recorder = order_->match->recorder()) facilities_.archive.add(recorder);
  } catch (const std::bad_alloc&) {
    return;  // The next call tries again.
  }
  match_ = std::move(order_->match);
  order_.reset();
  state_ = State::Running;
  running_since_ = last_tick_seen_ = now;
  follow_privacy();  // It may have changed since the plan was made.
  room_->set_activity(Room::Activity::MatchRunning);
  log(LogLevel::Info, [&] {
    return LogLine{saved_ ? "room_resumed" : "room_opened",
                   about_room(room_->name()) + (saved_ ? "resumed" : "opened") + " for " +
                       std::string(sim::mode_name(terms_.rules.mode)) + " with seed " +
                       std::to_string(terms_.rules.seed),
                   room_->name()};
  });
  facilities_.scheduler.add(*match_, home_);
}

void HostedMatch::follow_privacy() {
  recorded_as_ = recorded_as_.with(room_->privacy());
  if (match_ != nullptr && match_->recorder()) match_->recorder()->set_privacy(recorded_as_);
}

void HostedMatch::appoint_owner(Time now) noexcept {
  MatchMailbox& mailbox = match_->mailbox();
  const Roll& roll = room_->roll();
  if (mailbox.awaits_players && (now - running_since_ >= kReturnWait || !roll.holds_seats()))
    mailbox.awaits_players = false;
  const PlaceRecord* owner = roll.owner(mailbox.awaits_players);
  const std::uint32_t connection = owner != nullptr ? owner->connection : 0;
  if (mailbox.owner != connection) mailbox.owner = connection;
}

void HostedMatch::watch(protocol::Builder& builder, Time now) noexcept {
  const Gauges& gauges = match_->gauges();
  const std::uint64_t evictions = gauges.evictions;
  facilities_.counters.evictions += evictions - std::exchange(evictions_counted_, evictions);

  const sim::Tick tick = gauges.tick;
  const bool ticked = std::exchange(last_tick_, tick) != tick;
  if (ticked) last_tick_seen_ = now;
  looks_with_ticks_ += ticked ? 1 : 0;
  held_by_layout_ = !ticked && match_->laying_out();
  if (held_by_layout_ && now - last_tick_seen_ >= kQuietLayout) {
    match_->send_wait_notices(builder);
    last_tick_seen_ = now - kQuietLayout + kWaitNoticeInterval;
  }
  appoint_owner(now);
  announce_replay();
}

void HostedMatch::announce_replay() noexcept {
  if (settings_.replay_site.empty() || !recorded_as_.is_public()) return;
  try {
    const std::string name = newest_replay_->take();
    if (name.empty()) return;
    match_->mailbox().replay_links.push(protocol::ReplayLink(
        settings_.replay_site + "/watch?replay=" + sim::percent_encoded(name)));
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
  }
}

const char* HostedMatch::delay() const {
  // A large match's first ticks may take seconds, in which it could not answer a client.
  if (state_ != State::Running || (is_large(capacities_) && looks_with_ticks_ < 3))
    return saved_ ? "the match is being resumed" : "the room is being made";
  return held_by_layout_ ? kLayingOut : nullptr;
}

bool HostedMatch::is_on_trial() const {
  // One that has ticked for about a second holds up no other, even if it is not measured.
  constexpr std::uint64_t kLooksForMeasuring = 20;
  return state_ == State::Making ||
         (state_ == State::Running && !is_measured() && looks_with_ticks_ < kLooksForMeasuring);
}

bool HostedMatch::is_wanted(Time now) const {
  const bool has_places = !room_->roll().places().empty();
  switch (state_) {
    case State::Queued:
      return tenancy.visitors() > 0 || has_places;
    case State::Making:
      return true;
    case State::Running:
      // A resumed match waits for the server's first visitor, even if it has no seats to hold.
      return tenancy.visitors() > 0 || match_->has_players() ||
             (has_places && now - running_since_ < kSpectatorWait) ||
             (saved_ && facilities_.counters.joins == 0 &&
              now - running_since_ < protocol::kSeatHold);
    case State::Closed:
      break;
  }
  return false;
}

void HostedMatch::close(const Farewell& farewell) noexcept {
  if (state_ == State::Closed) return;
  if (state_ == State::Running) {
    log(LogLevel::Info, [&] {
      const bool gives_way = farewell.cause() == cause_of(protocol::Reason::Other);
      return LogLine{.event = "room_closed",
                     .message = about_room(room_->name()) + "closed" +
                                (gives_way ? ", to give way to another" : ""),
                     .room = room_->name(),
                     .reason = name_of(farewell.cause())};
    });
    match_->close(farewell);
  }
  if (order_) order_->cancelled = true;
  state_ = State::Closed;
  farewell_ = farewell;
  tenancy.release();
  if (farewell.reason() == protocol::Reason::Remade) return;
  room_->set_activity(Room::Activity::NoMatch);
  room_->chosen_levels.reset();
}

bool HostedMatch::destroy() noexcept {
  if (match_ == nullptr) return true;
  if (!match_->released()) return false;
  try {
    facilities_.builder([match = std::shared_ptr(std::move(match_))]() mutable { match.reset(); });
  } catch (const std::bad_alloc&) {
    match_.reset();  // Freeing it here is slow, but the memory is needed now.
  }
  return true;
}

}  // namespace kirkwood::server

#include "replays/highlights.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace kirkwood::replays {
namespace {

using HighlightKind = Highlight::Kind;

constexpr sim::Tick kSecond = sim::kTicksPerSecond;
constexpr sim::Tick kBuildUpTicks = 4 * kSecond;
constexpr sim::Tick kAftermathTicks = 2 * kSecond;

constexpr std::uint32_t kLeastStreak = 3;
constexpr sim::Tick kStreakGapTicks = 10 * kSecond;
constexpr float kNarrowShield = 0.1F;
constexpr sim::Tick kEscapeTicks = 5 * kSecond;
constexpr sim::Tick kLateTicks = 15 * kSecond;

// A streak's merit is the sum of its kills'.
constexpr std::uint32_t kRivalMerit = 25;
constexpr std::uint32_t kRaiderMerit = 12;
constexpr std::uint32_t kAsteroidKillMerit = 60;
constexpr std::uint32_t kLateLeadMerit = 80;
constexpr std::uint32_t kBossMerit = 100;
/// With no shield left. It falls to half of that at `kNarrowShield`.
constexpr float kEscapeMerit = 40;

/// The seat or the team that is ahead alone, if one is.
std::optional<std::size_t> sole_leader(const sim::World& world) {
  if (world.rules.has_teams()) {
    const std::uint32_t blue = world.match.blue_score();
    const std::uint32_t orange = world.match.orange_score();
    if (blue == orange) return std::nullopt;
    return static_cast<std::size_t>(blue > orange ? sim::Team::Blue : sim::Team::Orange);
  }
  std::optional<std::size_t> leader;
  std::uint32_t best = 0;
  for (const sim::Slot seat : world.ships.live()) {
    const std::uint32_t score = world.ships.score[seat];
    if (score == best) leader.reset();
    if (score > best) leader = seat;
    best = std::max(best, score);
  }
  return leader;
}

}  // namespace

std::string_view word_for(HighlightKind kind) {
  constexpr auto kKinds =
      sim::words("kill_streak", "asteroid_kill", "narrow_escape", "late_lead", "boss_fall");
  return kKinds[static_cast<std::size_t>(kind)];
}

std::string describe(const Highlight& highlight) {
  const std::string name(highlight.name.view());
  switch (highlight.kind) {
    case HighlightKind::KillStreak:
      return name + " makes " + std::to_string(highlight.kills) + " kills in a row";
    case HighlightKind::AsteroidKill:
      return name + " kills with an asteroid";
    case HighlightKind::NarrowEscape:
      return name + " escapes narrowly";
    case HighlightKind::LateLead:
      return name + " wins from behind";
    case HighlightKind::BossFall:
      break;
  }
  return highlight.seat == sim::kNoSeat ? "The boss falls" : name + " brings the boss down";
}

Highlight HighlightFinder::moment(const sim::World& world, HighlightKind kind, sim::SeatId seat,
                                  std::uint32_t merit) const {
  const bool is_seated = world.ships.is_live(seat);
  return {.kind = kind,
          .seat = is_seated ? seat : sim::kNoSeat,
          .name = is_seated ? world.ships.player_name[seat] : sim::Name(),
          .from = tick_ - std::min(tick_, kBuildUpTicks),
          .to = tick_ + kAftermathTicks,
          .merit = merit};
}

void HighlightFinder::note(const sim::World& world, std::span<const sim::Event> events) {
  tick_ = world.tick();
  first_tick_ = first_tick_.value_or(tick_);
  runs_.resize(world.ships.capacity());
  for (const sim::Event& event : events) note_event(world, event);
  if (world.in_play() && world.mode().goal == sim::Goal::TopScore) note_lead(world);
  for (std::size_t seat = 0; seat < runs_.size(); ++seat) {
    Run& run = runs_[seat];
    const bool flies_on = world.in_play() && world.ships.is_flying(seat);
    if (run.streak && (!flies_on || tick_ > run.last_kill + kStreakGapTicks)) end_streak(run);
    if (!flies_on) run.escape.reset();
    if (run.escape && tick_ >= run.escape->to) {
      add(*run.escape);
      run.escape.reset();
    }
  }
}

void HighlightFinder::note_event(const sim::World& world, const sim::Event& event) {
  using sim::ActorKind;
  using sim::EventKind;
  const auto destroys = [&](ActorKind kind) {
    return event.kind == EventKind::ActorDestroyed && static_cast<ActorKind>(event.detail) == kind;
  };
  if (event.kind == EventKind::PlayStarted) {
    leader_.reset();
    lead_taken_.reset();
  }
  if (event.kind == EventKind::RoundOver && event.seat != sim::kNoSeat && lead_taken_ &&
      tick_ <= *lead_taken_ + kLateTicks) {
    Highlight win = moment(world, HighlightKind::LateLead, event.seat, kLateLeadMerit);
    win.from = *lead_taken_ - std::min(*lead_taken_, kBuildUpTicks);
    add(win);
  }
  if (!world.in_play()) return;
  if (destroys(ActorKind::WeakPoint)) last_boss_hitter_ = event.seat;
  if (destroys(ActorKind::Boss))
    add(moment(world, HighlightKind::BossFall, last_boss_hitter_, kBossMerit));
  if (event.kind == EventKind::ShipHit || event.kind == EventKind::ShipBumped)
    note_damage(world, event.victim);
  if (event.seat == sim::kNoSeat) return;
  if (destroys(ActorKind::Raider)) note_kill(world, event.seat, kRaiderMerit);
  if (event.kind != EventKind::ShipKilled) return;
  note_kill(world, event.seat, kRivalMerit);
  if (static_cast<sim::Cause>(event.detail) == sim::Cause::Asteroid)
    add(moment(world, HighlightKind::AsteroidKill, event.seat, kAsteroidKillMerit));
}

void HighlightFinder::note_kill(const sim::World& world, sim::SeatId seat, std::uint32_t merit) {
  Run& run = runs_[seat];
  if (!run.streak) run.streak = moment(world, HighlightKind::KillStreak, seat, 0);
  ++run.streak->kills;
  run.streak->merit += merit;
  run.streak->to = tick_ + kAftermathTicks;
  run.last_kill = tick_;
}

void HighlightFinder::note_damage(const sim::World& world, sim::SeatId seat) {
  const float shield = world.ships.shield[seat] / world.tuning().ship_shield;
  if (!world.ships.is_flying(seat) || shield > kNarrowShield) return;
  std::optional<Highlight>& escape = runs_[seat].escape;
  if (!escape) escape = moment(world, HighlightKind::NarrowEscape, seat, 0);
  const float merit = kEscapeMerit * (1 - std::max(shield, 0.0F) / kNarrowShield / 2);
  escape->merit = std::max(escape->merit, static_cast<std::uint32_t>(merit));
  escape->to = tick_ + kEscapeTicks;
}

void HighlightFinder::note_lead(const sim::World& world) {
  const std::optional<std::size_t> leader = sole_leader(world);
  if (!leader || leader == leader_) return;
  if (leader_) lead_taken_ = tick_;
  leader_ = leader;
}

void HighlightFinder::end_streak(Run& run) {
  if (run.streak && run.streak->kills >= kLeastStreak) add(*run.streak);
  run.streak.reset();
}

void HighlightFinder::add(const Highlight& highlight) {
  found_.push_back(highlight);
  if (found_.size() == 2 * kMost) keep_best();
}

void HighlightFinder::keep_best() {
  std::sort(found_.begin(), found_.end(), [](const Highlight& a, const Highlight& b) {
    return std::tie(b.merit, a.from, a.seat, a.kind) < std::tie(a.merit, b.from, b.seat, b.kind);
  });
  found_.resize(std::min(found_.size(), kMost));
}

std::vector<Highlight> HighlightFinder::finish() {
  for (Run& run : runs_) end_streak(run);
  keep_best();
  for (Highlight& highlight : found_) {
    highlight.from = std::max(highlight.from, first_tick_.value_or(0));
    highlight.to = std::min(highlight.to, tick_);
  }
  return std::move(found_);
}

}  // namespace kirkwood::replays

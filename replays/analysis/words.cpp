#include "replays/analysis/words.hpp"

#include <algorithm>

#include "sim/rules/keys.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::replays {
namespace {

using sim::EventKind;
using sim::words;

constexpr auto kEventKinds =
    words("asteroid_hit", "asteroid_burst", "ship_hit", "ship_bumped", "drone_shot",
          "drone_exploded", "pickup_taken", "ship_spawned", "ship_killed", "player_joined",
          "player_left", "play_started", "level_cleared", "game_over", "victory", "round_over",
          "actor_hit", "actor_destroyed", "attack_warned", "attack_fired", "missile_launched",
          "missile_exploded", "missile_shot", "wave_started", "boss_phase_started");
constexpr auto kPhases =
    words("countdown", "playing", "level_cleared", "game_over", "victory", "round_over", "warm_up");
constexpr auto kTeams = words("none", "blue", "orange");
constexpr auto kStatuses = words("waiting", "flying", "parked", "out");
constexpr auto kPickups = words("shield", "rapid_fire", "spread_shot", "missiles");
constexpr auto kActors = words("raider", "target", "station", "boss", "weak_point");
constexpr auto kAttacks = words("seeking", "warning", "firing", "resting");
constexpr auto kTargets = words("asteroid", "ship", "drone", "actor", "missile");
constexpr auto kCauses = words("other", "asteroid", "missile", "bolt");

/// Whether there is a word for each value that the simulation knows, and no more.
template <class Enum>
constexpr bool covers(WordList list) {
  return is_known(static_cast<Enum>(list.size() - 1)) && !is_known(static_cast<Enum>(list.size()));
}
static_assert(covers<sim::Phase>(kPhases) && covers<sim::Team>(kTeams) &&
              covers<sim::ShipStatus>(kStatuses) && covers<sim::PickupKind>(kPickups) &&
              covers<sim::ActorKind>(kActors) && covers<sim::Attack>(kAttacks));
static_assert(sim::audience_of(static_cast<EventKind>(kEventKinds.size() - 1)) !=
                  sim::Audience::Nobody &&
              sim::audience_of(static_cast<EventKind>(kEventKinds.size())) ==
                  sim::Audience::Nobody);

}  // namespace

WordList event_kind_words() {
  return kEventKinds;
}

WordList detail_words(EventKind kind) {
  if (kind == EventKind::AsteroidBurst) return sim::kWords<sim::AsteroidKind>;
  if (kind == EventKind::PickupTaken) return kPickups;
  if (kind == EventKind::ShipKilled) return kCauses;
  if (kind == EventKind::RoundOver) return kTeams;
  if (kind >= EventKind::ActorHit && kind <= EventKind::AttackFired) return kActors;
  return {};
}

WordList column_words(std::string_view pool, std::string_view column) {
  if (column == "kind")
    return pool == "pickups"  ? WordList(kPickups)
           : pool == "actors" ? WordList(kActors)
                              : WordList();
  if (column == "colour") return sim::kWords<sim::AsteroidKind>;
  if (column == "status") return kStatuses;
  if (column == "team" || column == "winning_team") return kTeams;
  if (column == "attack") return kAttacks;
  if (column == "target_kind") return kTargets;
  if (column == "phase") return kPhases;
  if (column == "medal") return sim::kWords<sim::Medal>;
  return {};
}

std::string_view word_for(EventKind kind) {
  return kEventKinds[static_cast<std::size_t>(kind)];
}

std::string_view word_for(sim::Phase phase) {
  return kPhases[static_cast<std::size_t>(phase)];
}

std::string_view word_for(sim::Team team) {
  return kTeams[static_cast<std::size_t>(team)];
}

std::string detail_text(const sim::Event& event) {
  const WordList list = detail_words(event.kind);
  if (event.detail < list.size()) return std::string(list[event.detail]);
  const bool is_numbered =
      event.kind == EventKind::WaveStarted || event.kind == EventKind::BossPhaseStarted;
  return is_numbered ? std::to_string(event.detail) : "";
}

sim::Result<std::size_t> place_among(WordList words, std::string_view typed) {
  std::string word = sim::typed_word(typed);
  std::ranges::replace(word, '-', '_');
  const auto edits = [&](std::string_view known) { return sim::edits_between(word, known); };
  const auto nearest = std::ranges::min_element(words, {}, edits);
  if (edits(*nearest) == 0) return static_cast<std::size_t>(nearest - words.begin());
  if (edits(*nearest) <= 2)
    return sim::Error{"cannot be " + sim::shown(typed) + "; did you mean " + std::string(*nearest) +
                      '?'};
  return sim::Error{"must be " + sim::list_of_words(words) + ", not " + sim::shown(typed)};
}

}  // namespace kirkwood::replays

#include "replays/analysis/words.hpp"

#include <algorithm>

#include "sim/rules/keys.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::replays {
namespace {

using sim::EventKind;
using sim::words;

constexpr auto kEventKinds = [] {
  std::array<std::string_view, sim::kEventTypes.size()> names;
  std::ranges::transform(sim::kEventTypes, names.begin(), &sim::EventType::name);
  return names;
}();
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

}  // namespace

WordList event_kind_words() {
  return kEventKinds;
}

WordList detail_words(EventKind kind) {
  switch (type_of(kind).detail) {
    case sim::Detail::Material:
      return sim::kWords<sim::AsteroidKind>;
    case sim::Detail::Pickup:
      return kPickups;
    case sim::Detail::Cause:
      return kCauses;
    case sim::Detail::Team:
      return kTeams;
    case sim::Detail::Actor:
    case sim::Detail::Attacker:
      return kActors;
    case sim::Detail::None:
    case sim::Detail::Number:
      break;
  }
  return {};
}

bool can_have_detail(EventKind kind, std::size_t detail) {
  const auto actor = static_cast<sim::ActorKind>(detail);
  return type_of(kind).detail != sim::Detail::Attacker ||
         (actor != sim::ActorKind::Station && actor != sim::ActorKind::WeakPoint);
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
  return type_of(kind).name;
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
  return type_of(event.kind).detail == sim::Detail::Number ? std::to_string(event.detail) : "";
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

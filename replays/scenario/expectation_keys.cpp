#include "replays/scenario/expectation_keys.hpp"

#include <algorithm>
#include <limits>

#include "replays/analysis/named_fields.hpp"
#include "replays/analysis/names.hpp"
#include "replays/scenario/possible_events.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::replays {
namespace {

constexpr double kLargest = 1e15;
constexpr double kEndless = std::numeric_limits<double>::infinity();

std::optional<sim::SeatId> seat_named(std::string_view name, const Scenario& scenario) {
  for (std::size_t seat = 0; seat < scenario.seats.size(); ++seat) {
    if (is_same_name(name, scenario.seats[seat].name)) return seat;
  }
  return std::nullopt;
}

/// A seat's number, or its name.
std::optional<sim::SeatId> read_seat_id(const Section& section, std::string_view key,
                                        const Scenario& scenario) {
  if (!section.has(key)) return std::nullopt;
  const toml::node& node = *section.node(key);
  const std::optional<std::size_t> seat =
      node.is_number() ? node.value<std::size_t>()
                       : std::optional<std::size_t>(seat_named(node.value_or(""), scenario));
  if (seat && *seat < scenario.seats.size()) return *seat;
  section.refuse(key, "must be the name of one of the " + std::to_string(scenario.seats.size()) +
                          " seats, or its number, counted from 0");
  return std::nullopt;
}

/// `exact`, or else `at_least` and `at_most`. None if it has none of them.
std::optional<Range<double>> read_bounds(const Section& section, std::string_view exact,
                                         double least) {
  if (section.has(exact)) {
    section.forbid({"at_least", "at_most"}, "cannot go with " + std::string(exact));
    const double value = section.number(exact, least, kLargest).value_or(0);
    const double within = section.number("within", 0, kLargest).value_or(0);
    return Range{value - within, value + within};
  }
  section.forbid({"within"}, "needs " + std::string(exact));
  if (!section.has("at_least") && !section.has("at_most")) return std::nullopt;
  const Range bounds{section.number("at_least", least, kLargest).value_or(-kEndless),
                     section.number("at_most", least, kLargest).value_or(kEndless)};
  if (bounds.least > bounds.most) section.refuse("at_most", "is less than at_least");
  return bounds;
}

/// Refuses a filter on a field that the kind lacks, since no event would ever pass it.
void refuse_absent_fields(const Section& section, const sim::EventType& type) {
  const auto refuse = [&](std::string_view key, std::string_view other_key, bool has_other) {
    section.forbid({key}, "can never match, since " + std::string(type.name) + " has none" +
                              (has_other ? "; did you mean " + std::string(other_key) + '?' : ""));
  };
  if (type.seat.empty()) refuse("seat", "victim", !type.victim.empty());
  if (type.seat.empty()) refuse("by", "victim", !type.victim.empty());
  if (type.victim.empty()) refuse("victim", "seat", !type.seat.empty());
  if (type.detail == sim::Detail::None) refuse("detail", "", false);
}

std::string read_detail(const Section& section, sim::EventKind kind, const sim::Rules& rules) {
  if (const WordList words = detail_words(kind); !words.empty()) {
    const std::size_t place = section.word("detail", words).value_or(0);
    if (!can_have_detail(kind, place))
      section.refuse("detail", "can never match, since that kind of actor does not attack");
    return std::string(words[place]);
  }
  const bool is_wave = kind == sim::EventKind::WaveStarted;
  const std::size_t number = section.whole("detail", 0, UINT8_MAX).value_or(0);
  std::size_t last = 0;
  for (const sim::Level& level : rules.levels)
    last = std::max(last, is_wave ? level.waves.size() : level.phases.size());
  if (number > last || number < (is_wave ? 1U : 2U)) {
    section.refuse("detail", std::string("can never match: the first to be announced is number ") +
                                 (is_wave ? '1' : '2') + ", and there are " + std::to_string(last));
  }
  return std::to_string(number);
}

ExpectedEvents read_events(const Section& section, const Scenario& scenario) {
  section.forbid({"field", "outcome", "tick", "equals", "within", "winner"},
                 "does not go with event");
  const std::optional<std::size_t> kind = section.word("event", event_kind_words());
  if (!kind) return {};
  if (section.has("by")) section.forbid({"seat"}, "cannot go with by, which is the same filter");
  ExpectedEvents events{.kind = static_cast<sim::EventKind>(*kind),
                        .seat = read_seat_id(section, section.has("by") ? "by" : "seat", scenario),
                        .victim = read_seat_id(section, "victim", scenario),
                        .ticks = read_ticks(section, scenario.ticks),
                        .count = read_bounds(section, "count", 0).value_or(Range{1.0, kEndless})};
  refuse_absent_fields(section, type_of(events.kind));
  if (events.count.least <= 0 && events.count.most == kEndless)
    section.refuse("at_least", "is 0, which always holds");
  if (events.ticks.most == 0)
    section.refuse("to", "can never match: the first events are tick 1's");
  if (section.has("detail")) events.detail = read_detail(section, events.kind, scenario.rules);
  const char* const seat_key = section.has("by") ? "by" : "seat";
  if (events.seat && events.seat == events.victim)
    section.refuse(seat_key,
                   "can never match with the same victim; for any loss, give only victim");
  if (events.seat && events.kind == sim::EventKind::ActorDestroyed &&
      (events.detail == "boss" || events.detail == "station"))
    section.refuse(seat_key, "can never match, since no one player is credited with that");
  if (const std::optional<std::string> cause = why_never(events, scenario))
    section.remark("event", "can never happen here, since " + *cause);

  const bool is_named_for_victim =
      events.kind == sim::EventKind::ShipHit || events.kind == sim::EventKind::ShipKilled;
  events.is_ambiguous =
      is_named_for_victim && section.has("seat") && !events.victim && events.count.contains(0);
  if (events.is_ambiguous)
    section.remark("seat", "could be meant either way; write by for who did it, or else victim");
  return events;
}

/// What stands in a path's brackets: a number, or for a ship also its seat's name.
std::optional<std::uint64_t> slot_in(std::string_view text, bool is_ship,
                                     const Scenario& scenario) {
  const std::optional<std::uint64_t> number = sim::typed_whole(text, 0, UINT32_MAX);
  if (number || !is_ship) return number;
  const std::optional<sim::SeatId> seat = seat_named(text, scenario);
  return seat ? seat : seat_named(sim::unwrapped(text), scenario);
}

/// Takes "ships[0].shield", "match.phase" or "asteroids.count" apart. None for a count.
sim::Result<std::optional<NamedField>> resolve(ExpectedField& expected, const Scenario& scenario,
                                               const sim::World& world) {
  // A name may hold anything, dots and brackets too.
  const std::size_t open = expected.path.find('[');
  const std::size_t close = expected.path.rfind(']');
  const bool has_slot = open < close && close != std::string::npos;
  std::string path = expected.path;
  if (has_slot) path.erase(open, close + 1 - open);
  path = sim::typed_word(path);
  std::erase(path, ' ');
  std::string_view rest = path;
  const std::vector<std::string_view> pools = pool_names(world);
  const sim::Result<std::size_t> pool_place = place_among(pools, sim::take_until(rest, '.'));
  if (!pool_place) return sim::Error{"starts with a pool, which " + pool_place.error().message};
  expected.pool = pools[*pool_place];
  const sim::Pool& pool = pool_named(world, expected.pool);
  if (!has_slot && rest == "count") return std::optional<NamedField>();
  if (has_slot || &pool != &world.match) {
    const auto slot = has_slot ? slot_in(expected.path.substr(open + 1, close - open - 1),
                                         &pool == &world.ships, scenario)
                               : std::nullopt;
    if (!slot) {
      return sim::Error{
          "must be like ships[0].shield, ships[NAME].shield with a seat's name, match.phase or "
          "asteroids.count"};
    }
    if (*slot >= pool.capacity())
      return sim::Error{"names a slot beyond the " + std::to_string(pool.capacity()) + " of " +
                        expected.pool};
    expected.slot = *slot;
  }
  const std::vector<NamedField> fields = named_fields(world, pool);
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &NamedField::name);
  const sim::Result<std::size_t> place = place_among(names, rest);
  if (!place) return sim::Error{"ends with a column, which " + place.error().message};
  expected.field = names[*place];
  return std::optional(fields[*place]);
}

ExpectedField read_field(const Section& section, const Scenario& scenario,
                         const sim::World& world) {
  section.forbid({"outcome", "from", "to", "seat", "by", "victim", "detail", "count", "winner"},
                 "does not go with field");
  ExpectedField expected{.path = section.text("field", 100).value_or(""),
                         .tick = section.whole("tick", 1, scenario.ticks).value_or(scenario.ticks)};
  const auto field = resolve(expected, scenario, world);
  if (!field) {
    section.refuse("field", field.error().message);
  } else if (!section.has("equals") && !section.has("at_least") && !section.has("at_most")) {
    section.refuse("equals", "is missing, as are at_least and at_most");
  } else if (const std::optional<NamedField>& named = *field; named && named->is_text) {
    section.forbid({"within", "at_least", "at_most"}, "is only for numbers");
    const WordList words = named->words;
    expected.value = words.empty() ? section.text("equals", 100).value_or("")
                                   : std::string(words[section.word("equals", words).value_or(0)]);
  } else {
    expected.value = read_bounds(section, "equals", -kLargest).value_or(Range<double>{});
  }
  return expected;
}

ExpectedOutcome read_outcome(const Section& section, const Scenario& scenario) {
  section.forbid({"tick", "seat", "by", "victim", "detail", "count", "equals", "within", "at_least",
                  "at_most"},
                 "does not go with outcome");
  constexpr std::array kPhases = {sim::Phase::LevelCleared, sim::Phase::GameOver,
                                  sim::Phase::Victory, sim::Phase::RoundOver};
  std::vector<std::string_view> words = {"none"};
  for (const sim::Phase phase : kPhases) words.push_back(word_for(phase));
  ExpectedOutcome outcome{.ticks = read_ticks(section, scenario.ticks)};
  const std::size_t place = section.word("outcome", words).value_or(0);
  if (place > 0) outcome.phase = kPhases[place - 1];
  if (outcome.phase != sim::Phase::RoundOver)
    section.forbid({"winner"}, "goes only with the outcome round_over");
  if (!outcome.phase) section.forbid({"from"}, "does not go with the outcome none");
  if (sim::rules_of(scenario.rules.mode).goal == sim::Goal::None)
    section.remark("outcome", "tests nothing, since this mode never ends");
  if (outcome.ticks.most == 0) section.refuse("to", "is 0, and nothing ends before tick 1");
  if (!section.has("winner")) return outcome;
  const std::string word = sim::typed_word(section.node("winner")->value_or(std::string()));
  if (word == "nobody" || (scenario.rules.has_teams() && (word == "blue" || word == "orange"))) {
    outcome.winner = word;
  } else if (const std::optional<sim::SeatId> seat = read_seat_id(section, "winner", scenario)) {
    outcome.winner = scenario.seats[*seat].name;
  }
  return outcome;
}

}  // namespace

Range<sim::Tick> read_ticks(const Section& section, sim::Tick last_tick) {
  const Range ticks{section.whole("from", 0, last_tick).value_or(0),
                    section.whole("to", 0, last_tick).value_or(last_tick)};
  if (ticks.least > ticks.most) section.refuse("from", "is after to");
  return ticks;
}

std::vector<Expectation> read_expectations(const Section& root, const Scenario& scenario) {
  const sim::World world(scenario.rules);
  const double usual_share = root.number("share", 0.001, 1).value_or(1);
  std::vector<Expectation> expectations;
  for (const Section& section : root.sections(
           "expect", kMaxScenarioEntries,
           {"event", "field", "outcome", "share", "from", "to", "tick", "seat", "by", "victim",
            "detail", "count", "equals", "within", "at_least", "at_most", "winner"})) {
    Expectation& expectation = expectations.emplace_back(
        Expectation{section.line(), section.number("share", 0.001, 1).value_or(usual_share)});
    if (section.has("event")) {
      expectation.what = read_events(section, scenario);
    } else if (section.has("field")) {
      expectation.what = read_field(section, scenario, world);
    } else if (section.has("outcome")) {
      expectation.what = read_outcome(section, scenario);
    } else {
      section.refuse("[[expect]]", "needs an event, a field or an outcome");
    }
  }
  if (expectations.empty()) root.refuse("[[expect]]", "is missing, so nothing would be tested");
  return expectations;
}

}  // namespace kirkwood::replays

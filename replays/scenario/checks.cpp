#include "replays/scenario/checks.hpp"

#include <algorithm>
#include <cmath>

#include "replays/analysis/named_fields.hpp"

namespace kirkwood::replays {
namespace {

std::string text_of(const Range<double>& range) {
  if (range.least == range.most) return sim::number_text(range.least);
  if (std::isinf(range.most)) return "at least " + sim::number_text(range.least);
  if (std::isinf(range.least)) return "at most " + sim::number_text(range.most);
  return "from " + sim::number_text(range.least) + " to " + sim::number_text(range.most);
}

std::string text_of(const Range<sim::Tick>& ticks) {
  return "in ticks " + std::to_string(ticks.least) + " to " + std::to_string(ticks.most);
}

std::string particulars(std::optional<sim::SeatId> seat, std::optional<sim::SeatId> victim,
                        const std::string& detail) {
  const auto named = [](const char* role, std::optional<sim::SeatId> id) {
    return id && *id != sim::kNoSeat ? role + std::to_string(*id) : "";
  };
  return named(" by seat ", seat) + named(" with victim ", victim) +
         (detail.empty() ? "" : " (" + detail + ')');
}

class EventCheck final : public Check {
 public:
  explicit EventCheck(const ExpectedEvents& expected) : expected_(expected) {}

  void watch(const sim::Simulation& simulation) override {
    const sim::Tick tick = simulation.world().tick();
    for (const sim::Event& event : simulation.events()) {
      if (event.kind != expected_.kind) continue;
      const std::string detail = detail_text(event);
      const bool may_match =
          expected_.ticks.contains(tick) && expected_.detail.value_or(detail) == detail;
      const bool matches = may_match && expected_.seat.value_or(event.seat) == event.seat &&
                           expected_.victim.value_or(event.victim) == event.victim;
      if (may_match && expected_.is_ambiguous && expected_.seat == event.victim) ++as_victim_;
      Sightings& sightings = matches ? matching_ : others_;
      if (++sightings.count > kShown) continue;
      sightings.text += (sightings.text.empty() ? "at tick " : ", at tick ") +
                        std::to_string(tick) + particulars(event.seat, event.victim, detail);
    }
  }

  // One that fails watches on, so that it can tell of an event that came late.
  bool is_settled(sim::Tick tick) const override {
    return tick >= expected_.ticks.most && !failure();
  }

  std::optional<std::string> failure() const override {
    if (expected_.count.contains(static_cast<double>(matching_.count))) {
      if (static_cast<double>(as_victim_) <= expected_.count.most) return std::nullopt;
      return "that seat was the victim of " + std::to_string(as_victim_) +
             "; if only what it does to others counts, write by in place of seat";
    }
    return (matching_.count == 0 ? "there was none" : "there were " + matching_.listed()) +
           (others_.count == 0 ? "" : "; others of that kind, " + others_.listed());
  }

 private:
  static constexpr std::uint64_t kShown = 3;

  struct Sightings {
    std::string listed() const {
      return std::to_string(count) + ": " + text + (count > kShown ? " and so on" : "");
    }

    std::uint64_t count = 0;
    std::string text;
  };

  const ExpectedEvents& expected_;
  Sightings matching_;
  Sightings others_;
  std::uint64_t as_victim_ = 0;  ///< Those that match an ambiguous filter's other meaning.
};

class FieldCheck final : public Check {
 public:
  explicit FieldCheck(const ExpectedField& expected) : expected_(expected) {}

  void watch(const sim::Simulation& simulation) override {
    const sim::World& world = simulation.world();
    if (world.tick() != expected_.tick) return;
    const sim::Pool& pool = pool_named(world, expected_.pool);
    if (expected_.field.empty()) {
      value_ = std::int64_t{pool.count()};
    } else if (pool.is_live(expected_.slot)) {
      const std::vector<NamedField> fields = named_fields(world, pool);
      value_ = std::ranges::find(fields, expected_.field, &NamedField::name)->read(expected_.slot);
    }
  }

  bool is_settled(sim::Tick tick) const override { return tick >= expected_.tick; }

  std::optional<std::string> failure() const override {
    if (!value_) return "there was no " + indexed(expected_.pool, expected_.slot);
    return holds(*value_) ? std::nullopt : std::optional("it was " + replays::text_of(*value_));
  }

 private:
  bool holds(const Value& value) const {
    const auto* range = std::get_if<Range<double>>(&expected_.value);
    if (range == nullptr) return value == Value(std::get<std::string>(expected_.value));
    if (const auto* whole = std::get_if<std::int64_t>(&value))
      return range->contains(static_cast<double>(*whole));
    // The state has 32-bit floats, so 0.1 means the nearest of those.
    const auto* real = std::get_if<double>(&value);
    return real != nullptr &&
           Range{static_cast<float>(range->least), static_cast<float>(range->most)}.contains(
               static_cast<float>(*real));
  }

  const ExpectedField& expected_;
  std::optional<Value> value_;
};

class OutcomeCheck final : public Check {
 public:
  explicit OutcomeCheck(const ExpectedOutcome& expected) : expected_(expected) {}

  void watch(const sim::Simulation& simulation) override {
    const sim::World& world = simulation.world();
    if (phase_) return;
    tick_ = world.tick();
    if (!sim::shows_results(world.match.phase())) return;
    phase_ = world.match.phase();
    if (world.match.winner() != sim::kNoSeat)
      winner_ = world.ships.player_name[world.match.winner()].view();
    if (world.match.winning_team() != sim::Team::None) team_ = word_for(world.match.winning_team());
  }

  bool is_settled(sim::Tick tick) const override {
    return phase_ || (!expected_.phase && tick >= expected_.ticks.most);
  }

  std::optional<std::string> failure() const override {
    const bool in_time = phase_ && expected_.ticks.contains(tick_);
    const bool winner_holds =
        !expected_.winner || expected_.winner == winner_ || expected_.winner == team_;
    if (expected_.phase ? in_time && phase_ == expected_.phase && winner_holds : !in_time)
      return std::nullopt;
    if (!phase_) return "it had not ended by tick " + std::to_string(tick_);
    const std::string winner = phase_ == sim::Phase::RoundOver
                                   ? ", won by " + winner_ + (team_.empty() ? "" : " for " + team_)
                                   : "";
    return "it was " + std::string(word_for(*phase_)) + " at tick " + std::to_string(tick_) +
           winner;
  }

 private:
  const ExpectedOutcome& expected_;
  std::optional<sim::Phase> phase_;
  sim::Tick tick_ = 0;
  std::string winner_ = "nobody";
  std::string team_;
};

}  // namespace

std::unique_ptr<Check> check_for(const Expectation& expectation) {
  if (const auto* events = std::get_if<ExpectedEvents>(&expectation.what))
    return std::make_unique<EventCheck>(*events);
  if (const auto* field = std::get_if<ExpectedField>(&expectation.what))
    return std::make_unique<FieldCheck>(*field);
  return std::make_unique<OutcomeCheck>(std::get<ExpectedOutcome>(expectation.what));
}

std::string describe(const Expectation& expectation) {
  if (const auto* events = std::get_if<ExpectedEvents>(&expectation.what)) {
    return text_of(events->count) + ' ' + std::string(word_for(events->kind)) +
           particulars(events->seat, events->victim, events->detail.value_or("")) + ' ' +
           text_of(events->ticks);
  }
  if (const auto* field = std::get_if<ExpectedField>(&expectation.what)) {
    const auto* range = std::get_if<Range<double>>(&field->value);
    return field->path + " to be " +
           (range != nullptr ? text_of(*range)
                             : sim::in_quotes(std::get<std::string>(field->value))) +
           " at tick " + std::to_string(field->tick);
  }
  const auto& outcome = std::get<ExpectedOutcome>(expectation.what);
  return (outcome.phase ? "the outcome " + std::string(word_for(*outcome.phase)) : "no outcome") +
         (outcome.winner ? ", won by " + *outcome.winner + ',' : "") + ' ' + text_of(outcome.ticks);
}

}  // namespace kirkwood::replays

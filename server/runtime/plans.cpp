#include "server/runtime/plans.hpp"

#include <algorithm>

#include "server/room/daily.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::server {
namespace {

/// The levels of a room in that mode whose maker named none. A lobby goes round all the built-in
/// arenas, so that there is a vote, unless the operator chose a rotation or a file.
std::optional<sim::LevelChoice> arenas_to_vote_on(const sim::MatchSpec& asked, sim::Mode mode,
                                                  const sim::Rules& usual) {
  const bool is_usual_mode = mode == usual.mode;
  if (!asked.options || !asked.options->warm_up || !rules_of(mode).rivals ||
      (is_usual_mode && (usual.levels.size() > 1 || usual.levels[0].number == 0))) {
    return std::nullopt;
  }
  const sim::Count first = is_usual_mode ? usual.levels[0].number : sim::kDefaultArena;
  std::vector<std::uint8_t> numbers(sim::builtin_levels().size());
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = (first - 1 + i) % numbers.size() + 1;
  return sim::LevelChoice::just(numbers);
}

/// Nobody runs `main` or a standing room, or its first visitor could shut everyone else out.
bool has_lobby(const ServerSettings& settings, const Room& room, const sim::Rules& rules) {
  return settings.hosted_by_player || (rules.options.warm_up && !room.is_operators());
}

/// By the settings alone.
MatchPlan usual_plan(const ServerSettings& settings, const Room& room) {
  const StandingRoom* standing = room.is_standing() ? settings.standing_room(room.key()) : nullptr;
  MatchPlan plan{.name = room.name(),
                 .rules = standing != nullptr ? standing->rules : settings.rules,
                 .bots = standing != nullptr ? standing->bots : settings.bots,
                 .fills = standing != nullptr ? standing->fills : settings.fills,
                 .snapshot_rate_hz = settings.snapshot_rate_hz,
                 .privacy = room.privacy(),
                 .max_bots = settings.most_bots()};
  if (standing == nullptr) plan.rules.seats = settings.max_players + plan.bots;
  if (!settings.fixes_seed_of(room.key())) plan.rules.seed = protocol::random_u32();
  if (room.is_daily()) {
    plan.rules = daily_rules(settings.key.secret, wall_now());
    plan.bots = 0;
    plan.fills = false;
  }
  return plan;
}

std::optional<sim::Error> apply(const sim::MatchSpec& asked, const ServerSettings& settings,
                                MatchPlan& plan) {
  if (asked.mode && !is_known(*asked.mode)) return sim::Error{"that mode is unknown here"};
  plan.bots = asked.bots.value_or(plan.bots);
  plan.fills = plan.fills && !asked.bots;
  if (plan.bots > plan.max_bots)
    return sim::Error{"a room here has at most " + std::to_string(plan.max_bots) + " bots"};

  sim::Rules& rules = plan.rules;
  rules.seats = settings.max_players + plan.bots;
  rules.options = asked.options.value_or(rules.options);
  const sim::Mode mode = asked.mode.value_or(rules.mode);
  const sim::MatchSpec spec{
      .mode = mode,
      .levels = asked.levels ? asked.levels : arenas_to_vote_on(asked, mode, settings.rules),
      .seed = rules.seed,
      .options = rules.options};
  if (!spec.levels && mode == rules.mode)
    return asked.options ? sim::validate(rules) : std::nullopt;
  sim::Result<sim::Rules> chosen = sim::rules_for(spec, rules.seats);
  if (!chosen) return chosen.error();
  rules = std::move(*chosen);
  return std::nullopt;
}

}  // namespace

sim::MatchSpec MatchTerms::spec() const {
  return {.mode = rules.mode,
          .bots = fills ? std::nullopt : std::optional(bots),
          .options = rules.options};
}

sim::MatchSpec with_lobby(sim::MatchSpec spec) {
  spec.options = spec.options.value_or(sim::MatchOptions());
  spec.options->warm_up = true;
  return spec;
}

sim::Result<MatchPlan> plan_match(const ServerSettings& settings, const Room& room,
                                  const sim::MatchSpec& spec) {
  MatchPlan plan = usual_plan(settings, room);
  if (!room.is_standing() && !room.is_daily() && settings.player_rooms) {
    if (std::optional<sim::Error> error = apply(spec, settings, plan)) return *error;
  }
  if (!room.is_daily() && room.chosen_levels && room.chosen_levels->mode == plan.rules.mode) {
    plan.rules.levels = room.chosen_levels->levels;
    if (std::optional<sim::Error> error = sim::validate(plan.rules)) return *error;
  }
  plan.has_lobby = has_lobby(settings, room, plan.rules);
  // If the seats are too few, those who are connected come first.
  for (const bool connected : {true, false}) {
    for (const PlaceRecord& place : room.roll().places()) {
      if ((place.connection != 0) == connected)
        plan.held.insert(plan.held.end(), place.seats.begin(), place.seats.end());
    }
  }
  return plan;
}

sim::Result<MatchPlan> plan_match_again(const ServerSettings& settings, const Room& room,
                                        sim::MatchSpec spec) {
  if (spec.bots) spec.bots = std::min<sim::Count>(*spec.bots, settings.most_bots());
  return plan_match(settings, room, spec);
}

MatchPlan plan_resumed_match(const ServerSettings& settings, const Room& room,
                             const SavedMatch& saved) {
  MatchPlan plan = usual_plan(settings, room);
  const sim::Count usual_seats = plan.rules.seats;
  plan.rules = saved.rules();
  if (room.is_standing()) plan.bots = std::min(plan.bots, plan.rules.seats - 1);
  // Bots that were chosen have seats beyond the players'.
  const std::optional<sim::MatchSpec>& spec = room.record().spec;
  plan.fills = plan.fills && !(spec && spec->bots) && plan.rules.seats <= usual_seats;
  plan.has_lobby = has_lobby(settings, room, plan.rules);
  return plan;
}

}  // namespace kirkwood::server

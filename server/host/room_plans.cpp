#include "server/host/room_plans.hpp"

#include <algorithm>

#include "server/names.hpp"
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

MatchPlan plain_plan(const ServerSettings& settings, std::string_view name, const sim::Rules& rules,
                     replays::Privacy privacy) {
  return {.name = std::string(name),
          .rules = rules,
          .bots = settings.bots,
          .snapshot_rate_hz = settings.snapshot_rate_hz,
          .privacy = privacy,

          .max_bots = settings.most_bots()};
}

/// Nobody owns `main`, or its first visitor could shut everyone else out.
bool is_owned(const ServerSettings& settings, const MatchPlan& plan) {
  return settings.hosted_by_player ||
         (plan.rules.options.warm_up && name_key(plan.name) != kMainRoomKey);
}

}  // namespace

sim::Result<MatchPlan> plan_new_room(const ServerSettings& settings, std::string_view name,
                                     const sim::MatchSpec& asked, replays::Privacy privacy,
                                     const std::optional<sim::TokenHash>& owner) {
  if (asked.mode && !is_known(*asked.mode)) return sim::Error{"that mode is unknown here"};
  MatchPlan plan = plain_plan(settings, trimmed_name(name), settings.rules, privacy);
  plan.bots = asked.bots.value_or(settings.bots);
  if (plan.bots > plan.max_bots) {
    return sim::Error{"a room here has at most " + std::to_string(plan.max_bots) + " bots"};
  }

  sim::Rules& rules = plan.rules;
  rules.seats = settings.max_players + plan.bots;
  rules.options = asked.options.value_or(rules.options);
  const sim::Mode mode = asked.mode.value_or(rules.mode);
  const sim::MatchSpec spec{
      .mode = mode,
      .levels = asked.levels ? asked.levels : arenas_to_vote_on(asked, mode, settings.rules),
      .seed = rules.seed,
      .options = rules.options};
  if (spec.levels || mode != rules.mode) {
    sim::Result<sim::Rules> chosen = sim::rules_for(spec, rules.seats);
    if (!chosen) return chosen.error();
    rules = std::move(*chosen);
  } else if (asked.options) {
    if (std::optional<sim::Error> error = sim::validate(rules)) return *error;
  }
  if (!settings.fixed_seed) rules.seed = protocol::random_u32();
  plan.owned = is_owned(settings, plan);
  if (plan.owned) plan.owner = owner;
  return plan;
}

MatchPlan plan_standing_room(const ServerSettings& settings, const StandingRoom& room) {
  MatchPlan plan = plain_plan(settings, room.name, room.rules, room.privacy());
  plan.bots = room.bots;
  if (!room.fixed_seed) plan.rules.seed = protocol::random_u32();
  return plan;
}

MatchPlan plan_resumed_room(const ServerSettings& settings, const SavedMatch& match) {
  MatchPlan plan = plain_plan(settings, match.room(), match.rules(), match.privacy());
  plan.owned = is_owned(settings, plan);
  if (const StandingRoom* standing = settings.standing_room(name_key(plan.name))) {
    plan.owned = false;
    plan.bots = std::min(standing->bots, plan.rules.seats - 1);
    plan.privacy = standing->privacy();
  }
  return plan;
}

}  // namespace kirkwood::server

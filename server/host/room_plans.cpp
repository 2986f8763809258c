#include "server/host/room_plans.hpp"

#include <algorithm>

#include "server/names.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::server {
namespace {

/// Only ever numbers, so that a client cannot name a file.
std::string level_numbers(const protocol::RoomWish& wish) {
  if (!wish.level) return "";
  std::string numbers = std::to_string(*wish.level);
  for (const std::uint8_t number : wish.further_levels) {
    if (number == 0) break;
    numbers += ',' + std::to_string(number);
  }
  return numbers;
}

/// A lobby whose maker named no arena goes round all the built-in ones, so that there is a vote.
protocol::RoomWish with_usual_arenas(protocol::RoomWish wish, const sim::Rules& usual) {
  const sim::Mode mode = wish.mode.value_or(usual.mode);
  const bool is_usual_mode = mode == usual.mode;
  if (wish.level || !wish.options || !wish.options->warm_up || !rules_of(mode).rivals ||
      (is_usual_mode && (usual.levels.size() > 1 || usual.levels[0].number == 0))) {
    return wish;
  }
  wish.level = is_usual_mode ? usual.levels[0].number : sim::kDefaultArena;
  const std::size_t arenas = sim::builtin_levels().size();
  wish.further_levels = {};
  for (std::size_t i = 0; i + 1 < arenas; ++i)
    wish.further_levels[i] = (*wish.level + i) % arenas + 1;
  return wish;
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
                                     const protocol::RoomWish& asked, replays::Privacy privacy,
                                     const std::optional<sim::TokenHash>& owner) {
  if (asked.mode && !is_known(*asked.mode)) return sim::Error{"that mode is unknown here"};
  const protocol::RoomWish wish = with_usual_arenas(asked, settings.rules);
  MatchPlan plan = plain_plan(settings, trimmed_name(name), settings.rules, privacy);
  plan.bots = wish.bots ? *wish.bots : settings.bots;
  if (plan.bots > plan.max_bots) {
    return sim::Error{"a room here has at most " + std::to_string(plan.max_bots) + " bots"};
  }

  sim::Rules& rules = plan.rules;
  rules.seats = settings.max_players + plan.bots;
  rules.options = wish.options.value_or(rules.options);
  if (wish.level || wish.mode.value_or(rules.mode) != rules.mode) {
    sim::Result<sim::Rules> chosen = sim::rules_for({.mode = wish.mode.value_or(rules.mode),
                                                     .level = level_numbers(wish),
                                                     .seed = rules.seed,
                                                     .options = rules.options},
                                                    rules.seats);
    if (!chosen) return chosen.error();
    rules = std::move(*chosen);
  } else if (wish.options) {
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

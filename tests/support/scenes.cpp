#include "tests/support/scenes.hpp"

#include "sim/rules/validation.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {

sim::Rules rules_of(sim::Level level, sim::Mode mode, std::uint64_t seed, sim::Count seats) {
  sim::Rules rules{.mode = mode, .seed = seed, .seats = seats};
  rules.levels.push_back(std::move(level));
  if (const auto error = sim::validate(rules)) {
    sim::assertion_failed(error->message.c_str(), __FILE__, __LINE__);
  }
  return rules;
}

sim::Rules field_rules(sim::Count asteroids, std::uint64_t seed, sim::Count seats) {
  return rules_of(sim::field_level(asteroids), sim::Mode::Field, seed, seats);
}

sim::Level crowded_level() {
  using Kind = sim::AsteroidKind;
  sim::Level level{.name = "Crowded"};
  level.tuning.world_size_m = sim::Vec3(60);
  level.tuning.world_speed_cap_mps = 25;
  level.tuning.world_refill_s = 0.1F;
  level.tuning.asteroid_radius_m = 1;
  level.tuning.ship_clearance_m = 1;
  level.tuning.ship_invulnerable_s = 0.2F;
  level.tuning.ship_respawn_s = 0.2F;
  level.tuning.match_countdown_s = 0.1F;
  level.tuning.match_results_s = 0.1F;
  level.groups = {{.count = 70, .rank = 2, .kind = Kind::Ice, .speed_mps = 5},
                  {.count = 20, .rank = 2, .kind = Kind::Iron, .speed_mps = 5},
                  {.count = 120, .rank = 1, .kind = Kind::Ice, .speed_mps = 10},
                  {.count = 120, .rank = 0, .kind = Kind::Rock, .speed_mps = 20}};
  return level;
}

RandomPlayers::RandomPlayers(sim::Count seats, std::uint64_t seed)
    : random_state_(~seed), inputs_(seats) {
  for (sim::Count seat = 0; seat < seats; ++seat) {
    joins_.push_back({.seat = static_cast<sim::SeatId>(seat), .name = sim::Name::from("Pilot")});
  }
}

sim::TickInput RandomPlayers::next() {
  sim::Random random(random_state_);
  for (sim::Input& input : inputs_) {
    if (joined_ && random.below(20) != 0) continue;
    for (auto& axis : input.thrust) axis = static_cast<std::int8_t>(random.next());
    for (auto& axis : input.turn) axis = static_cast<std::int16_t>(random.next());
    input.buttons = static_cast<std::uint8_t>(random.next());
    if (random.below(4) != 0) input.buttons |= sim::Input::kFire;
  }
  if (std::exchange(joined_, true)) return {.inputs = inputs_};
  return {joins_, inputs_};
}

std::vector<std::uint8_t> saved_state(const sim::World& world) {
  std::vector<std::uint8_t> bytes(sim::max_state_bytes(world));
  bytes.resize(sim::save_state(world, bytes));
  return bytes;
}

}  // namespace kirkwood::tests

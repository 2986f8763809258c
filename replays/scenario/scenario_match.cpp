#include "replays/scenario/scenario_match.hpp"

#include <algorithm>

#include "protocol/autopilot/named_skills.hpp"
#include "sim/play/actors.hpp"
#include "sim/play/objectives.hpp"
#include "sim/play/spawning.hpp"

namespace kirkwood::replays {
namespace {

sim::Rules with_seed(sim::Rules rules, std::uint64_t seed) {
  rules.seed = seed;
  return rules;
}

sim::Input scripted_input(std::span<const HeldInput> script, sim::Tick tick) {
  sim::Input sum;
  for (const auto& [ticks, input] : script) {
    if (!ticks.contains(tick)) continue;
    sum.buttons |= input.buttons;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      sum.thrust[axis] =
          static_cast<std::int8_t>(std::clamp(sum.thrust[axis] + input.thrust[axis],
                                              -sim::Input::kFullThrust, sim::Input::kFullThrust));
      sum.turn[axis] = static_cast<std::int16_t>(std::clamp(
          sum.turn[axis] + input.turn[axis], -sim::Input::kFullTurn, sim::Input::kFullTurn));
    }
  }
  return sum;
}

/// The shortest turn from forward.
sim::Quat turned_towards(sim::Vec3 facing) {
  const sim::Vec3 nose = sim::direction(facing);
  const float ahead = sim::dot(sim::kForward, nose);
  const sim::Vec3 axis = ahead < -0.999999F ? sim::kUp : sim::cross(sim::kForward, nose);
  return sim::normalized(sim::Quat(1 + ahead, axis.x, axis.y, axis.z));
}

/// False if its pool is full.
bool add_enemy(sim::World& world, const PlacedEnemy& enemy, sim::Position position) {
  using enum PlacedEnemy::Kind;
  const sim::ActorKind kind =
      enemy.kind == Raider ? sim::ActorKind::Raider : sim::ActorKind::Target;
  const sim::Slot slot =
      enemy.kind == Drone ? world.drones.take() : sim::add_actor(world, kind, position);
  if (slot == sim::kNoSlot) return false;
  if (enemy.kind == Drone) {
    world.drones.position.set(slot, position);
    world.drones.velocity.set(slot, enemy.velocity_mps);
    return true;
  }
  world.actors.velocity.set(slot, enemy.velocity_mps);
  world.actors.orientation.set(slot, turned_towards(enemy.facing));
  world.actors.health[slot] = enemy.health;
  return true;
}

}  // namespace

ScenarioMatch::ScenarioMatch(const Scenario& scenario, std::uint64_t seed)
    : scenario_(scenario),
      simulation_(with_seed(scenario.rules, seed)),
      inputs_(scenario.rules.seats),
      flown_(scenario.rules.seats) {
  for (const ScenarioSeat& seat : scenario.seats) {
    if (seat.pilot)
      pilots_.try_emplace(*seat.pilot, simulation_.world(),
                          autopilot::skill_for(*seat.pilot, simulation_.world().mode()));
  }
}

std::optional<sim::Error> ScenarioMatch::start() {
  simulation_.start();
  if (scenario_.skipped_stages > 0) sim::skip_stages(simulation_.world(), scenario_.skipped_stages);
  std::vector<sim::Command> joins;
  for (const ScenarioSeat& seat : scenario_.seats) {
    joins.push_back({.seat = static_cast<sim::SeatId>(joins.size()),
                     .bot = seat.pilot.has_value(),
                     .lives = seat.lives.value_or(0),
                     .name = sim::Name::from(seat.name)});
    if (!seat.replay || replays_.contains(*seat.replay)) continue;
    sim::Result<Reader, Fault> reader = Reader::open(*seat.replay);
    if (!reader) return sim::Error{seat.replay->string() + ": " + reader.error().message};
    replays_.emplace(*seat.replay, RecordedInputs{std::move(*reader)});
  }
  const sim::Result<sim::TickInput> first = next_input();
  if (!first) return first.error();
  simulation_.step({joins, first->inputs});
  return place();
}

std::optional<sim::Error> ScenarioMatch::place() {
  sim::World& world = simulation_.world();
  const auto position_of = [&](sim::Vec3 metres) {
    return world.space().moved(world.space().moved(sim::kMiddleOfTheWorld, metres / 2.0F),
                               metres / 2.0F);
  };
  for (sim::Slot slot = 0; slot < scenario_.seats.size(); ++slot) {
    const ScenarioSeat& seat = scenario_.seats[slot];
    if (seat.is_placed() && !world.ships.is_flying(slot))
      return sim::Error{"the ship of line " + std::to_string(seat.line) +
                        " found no clear spot to spawn in, so it cannot be placed"};
    if (seat.position_m) world.ships.position.set(slot, position_of(*seat.position_m));
    if (seat.position_m || seat.facing)
      world.ships.orientation.set(slot, turned_towards(seat.facing.value_or(sim::kForward)));
    if (seat.velocity_mps) world.ships.velocity.set(slot, *seat.velocity_mps);
    if (seat.shield) world.ships.shield[slot] = *seat.shield;
    if (seat.team) world.ships.team[slot] = *seat.team;
  }
  for (const PlacedAsteroid& each : scenario_.asteroids) {
    if (sim::add_asteroid(world, each.rank, each.kind, position_of(each.position_m),
                          each.velocity_mps) == sim::kNoSlot)
      return sim::Error{"pool.asteroids has too few slots for the placed asteroids"};
  }
  for (const PlacedEnemy& each : scenario_.enemies) {
    if (!add_enemy(world, each, position_of(each.position_m)))
      return sim::Error{"the level's own enemies leave too few slots for the placed ones"};
  }
  return std::nullopt;
}

/// Hands off at any tick that the replay does not hold.
sim::Result<sim::Input> ScenarioMatch::recorded_input(const ScenarioSeat& seat) {
  const std::filesystem::path& path = seat.replay.value();
  RecordedInputs& recorded = replays_.at(path);
  const sim::Tick tick = simulation_.world().tick() + 1;
  const TickBatch& batch = recorded.reader.ticks();
  while (!recorded.has_ended && !(recorded.has_ticks && tick < batch.first_tick + batch.size())) {
    const auto item = recorded.reader.next();
    if (!item && item.error().status != VerifyStatus::Incomplete)
      return sim::Error{path.string() + ": " + item.error().message};
    recorded.has_ended = !item || *item == Reader::Item::End;
    recorded.has_ticks = item && *item == Reader::Item::Ticks;
  }
  return recorded.has_ticks && tick >= batch.first_tick
             ? batch.input(tick - batch.first_tick).inputs[seat.replay_seat]
             : sim::Input();
}

sim::Result<sim::TickInput> ScenarioMatch::next_input() {
  const sim::Tick tick = simulation_.world().tick() + 1;
  const std::vector<ScenarioSeat>& seats = scenario_.seats;
  for (std::size_t i = 0; i < seats.size(); ++i) {
    // The first step comes before the placing, so a shot in it would start from somewhere else.
    if (tick == 1 && (!seats[i].replay || seats[i].is_placed())) continue;
    const sim::Result<sim::Input> input =
        seats[i].replay ? recorded_input(seats[i]) : scripted_input(seats[i].script, tick);
    if (!input) return input.error();
    inputs_[i] = *input;
  }
  for (auto& [skill, pilots] : pilots_) {
    pilots.fly(simulation_, flown_);
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if (seats[i].pilot == skill) inputs_[i] = flown_[i];
    }
  }
  return sim::TickInput{{}, inputs_};
}

}  // namespace kirkwood::replays

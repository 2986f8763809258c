#include "protocol/autopilot/bot_controllers.hpp"

#include <charconv>
#include <utility>

#include "protocol/autopilot/named_skills.hpp"
#include "protocol/view/observe.hpp"

namespace kirkwood::autopilot {

BotControllers::BotControllers(const sim::World& world)
    : BotControllers(world, skill_for(world.rules.options.bot_skill, world.mode())) {}

BotControllers::BotControllers(const sim::World& world, const Skill& skill)
    : pilots_(world.rules.seats), view_(sim::capacities_of(world.rules)) {
  restart(world.rules.seed, [&](sim::SeatId /*seat*/) { return skill; });
}

void BotControllers::restart(std::uint64_t seed, sim::FunctionRef<Skill(sim::SeatId)> skill_of) {
  std::uint64_t state = ~seed;  // not the world's own series
  sim::Random seeds(state);
  for (std::size_t seat = 0; seat < pilots_.size(); ++seat)
    pilots_[seat] = Autopilot(seeds.next(), skill_of(static_cast<sim::SeatId>(seat)));
}

sim::Command BotControllers::join_command(sim::SeatId seat, unsigned number) {
  std::array<char, sim::Name::kMaxBytes> text{'B', 'o', 't', ' '};
  std::to_chars(text.data() + 4, text.data() + text.size() - 1, number);
  return {.kind = sim::CommandKind::Join,
          .seat = seat,
          .bot = true,
          .name = sim::Name::from(text.data())};
}

void BotControllers::fly(sim::Simulation& simulation, std::span<sim::Input> inputs) {
  const sim::World& world = simulation.world();
  bool has_looked = false;
  for (const sim::Slot seat : world.ships.live()) {
    if (world.ships.bot[seat] == 0) continue;
    if (!std::exchange(has_looked, true)) protocol::observe_match(world, view_);
    KIRKWOOD_ASSERT(seat < inputs.size());
    Autopilot& pilot = pilots_[seat];
    const sim::Position eye = world.ships.position[seat];
    if (!world.ships.is_flying(seat)) {
      view_.ships.clear();
    } else if (const std::optional<Autopilot::Focus> focus = pilot.focus_at(world.tick())) {
      protocol::observe_craft(world, {eye, focus->range_m}, focus->asteroid, view_);
    } else {
      protocol::observe_bodies(world, simulation.refreshed_physics(),
                               {eye, world.tuning().world_view_range_m}, view_);
    }
    inputs[seat] = pilot.fly(view_, static_cast<sim::SeatId>(seat));
  }
}

}  // namespace kirkwood::autopilot

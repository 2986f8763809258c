#include "client/viewer/take_over.hpp"

#include "sim/state/encoding.hpp"

namespace kirkwood::client {

sim::Result<replays::Resumption> hand_over_seat(const sim::World& world, sim::SeatId seat,
                                                const sim::TokenHash& token) {
  if (seat >= world.ships.capacity() || !world.ships.is_live(seat)) {
    return sim::Error{"nobody is in that seat at this point of the replay"};
  }
  std::vector<std::uint8_t> state(sim::max_state_bytes(world));
  sim::World changed(world.rules);
  const std::size_t size_bytes = sim::save_state(world, state);
  if (auto error = sim::load_state(changed, {state.data(), size_bytes})) return *error;

  sim::Ships& ships = changed.ships;
  for (const sim::Slot each : ships.live()) {
    ships.bot[each] = each == seat ? 0 : 1;
    ships.away[each] = 0;
    ships.token[each] = each == seat ? token : sim::TokenHash{};
    ships.player[each] = {};
    ships.pilot[each] = sim::Pilot::Person;
  }
  state.resize(sim::save_state(changed, state));
  // A room takes the validity of its state for granted.
  if (auto error = sim::load_state(changed, state)) return *error;
  return replays::Resumption{
      .room = "main", .rules = world.rules, .state = std::move(state), .is_altered = true};
}

}  // namespace kirkwood::client

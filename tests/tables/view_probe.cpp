// Usage: kirkwood-view-probe MODE
//
// Replicates twelve seconds of a match to its one player, and prints what the player then sees. It
// names no pool and no mode, so it works unchanged for new ones.

#include <algorithm>
#include <iostream>

#include "messages_generated.h"
#include "protocol/replication/replicator.hpp"
#include "protocol/session/replica.hpp"

namespace kirkwood::tests {
namespace {

constexpr sim::Tick kTicks = 12 * sim::kTicksPerSecond + 30;

void replicate(sim::Simulation& simulation, protocol::Replica& replica) {
  protocol::ChangeTracker tracker(simulation);
  protocol::Replicator replicator(sim::capacities_of(simulation.world().rules));
  protocol::Sealer sealer({}, 1);
  protocol::Opener opener({});
  protocol::DatagramBuffer plain;
  replicator.welcome(tracker, "main", std::array<sim::SeatId, 1>{0});
  while (simulation.world().tick() < kTicks) {
    simulation.step();
    tracker.note_step({});
    tracker.prepare();
    replicator.send(tracker, tracker.builder(), sealer, [&](protocol::Bytes datagram) {
      const protocol::Bytes bytes = opener.open(datagram, plain).value().plain;
      if (!replica.apply(*flatbuffers::GetRoot<wire::Snapshot>(bytes.data()), false)) {
        throw std::runtime_error("the client refused a snapshot");
      }
    });
    tracker.finish();
    replicator.acknowledge({static_cast<std::uint32_t>(sealer.counter() - 1), ~0U});
  }
}

void print(const sim::World& world, const protocol::View& view) {
  std::cout << "mode " << sim::mode_name(view.mode) << '\n';
  if (sim::shows_results(view.match.phase)) std::cout << "shows results\n";
  sim::for_each_pool(
      [&](sim::PoolId, const sim::Bodies& pool, const auto& seen) {
        if constexpr (requires { seen[0].position_at(0); }) {
          const auto in_place = std::ranges::count_if(seen, [&](const protocol::Track& body) {
            return pool.id(body.id.slot) == body.id &&
                   world.space().within(body.position_at(world.tick()), pool.position[body.id.slot],
                                        0.1F);
          });
          std::cout << pool.name() << ": " << in_place << " of " << pool.count() << " in place\n";
        }
      },
      world, view);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) try {
  using namespace kirkwood;
  if (argc != 2) throw std::runtime_error("usage: kirkwood-view-probe MODE");
  sim::Simulation simulation(
      {.mode = sim::mode_named(argv[1]).value(), .levels = {sim::field_level(20)}});
  simulation.start();
  const std::array join{sim::Command{.kind = sim::CommandKind::Join, .seat = 0}};
  simulation.step({.commands = join});
  protocol::Replica replica;
  tests::replicate(simulation, replica);
  tests::print(simulation.world(), replica.view());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

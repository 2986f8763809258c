#pragma once

#include <vector>

#include "client/scene/camera_rig.hpp"
#include "client/scene/layout.hpp"
#include "protocol/autopilot/bot_controllers.hpp"
#include "protocol/view/bodies.hpp"
#include "protocol/view/observe.hpp"

namespace kirkwood::tests {

/// Four bots in a match, as the client's frames and panes.
class BotMatch {
 public:
  explicit BotMatch(sim::Rules rules)
      : simulation_(std::move(rules)), controllers_(simulation_.world()) {
    const sim::World& world = simulation_.world();
    frame.view = protocol::View(sim::capacities_of(world.rules));
    frame.level = world.rules.levels.front();
    std::vector<sim::Command> joins;
    for (sim::SeatId seat = 0; seat < client::kMaxPanes; ++seat) {
      joins.push_back(autopilot::BotControllers::join_command(seat, seat + 1));
      frame.seats.push(seat);
    }
    inputs_.resize(world.rules.seats);
    simulation_.start();
    simulation_.step({joins, inputs_});
  }

  /// One tick. The frame then holds every asteroid of the world, in view or not.
  std::span<const sim::Event> step() {
    controllers_.fly(simulation_, inputs_);
    simulation_.step({{}, inputs_});
    const sim::World& world = simulation_.world();
    protocol::View& view = frame.view;
    protocol::observe(world, simulation_.refreshed_physics(), world.ships.position[0],
                      view.tuning.world_view_range_m, view);
    view.asteroids.clear();
    for (const sim::Slot slot : world.asteroids.live())
      view.asteroids.push(protocol::view_of(world, world.asteroids, slot));
    view.shots.clear();
    for (const sim::Slot slot : world.shots.live())
      view.shots.push(protocol::view_of(world, world.shots, slot));
    view.ships.clear();
    for (const sim::SeatId seat : frame.seats) {
      frame.roster[seat] = protocol::player_at(world, seat);
      if (!world.ships.is_flying(seat)) continue;
      protocol::ShipView ship = protocol::view_of(world, world.ships, seat);
      ship.input = inputs_[seat];
      view.ships.push(ship);
    }
    return simulation_.events();
  }

  /// Chase cameras behind the first `players` ships, a tick after the last call.
  std::span<const client::Pane> panes(std::size_t players, client::Rect window) {
    const client::Layout layout = client::split_screen(players, window.width, window.height);
    for (std::size_t i = 0; i < layout.count; ++i) {
      panes_[i] = rigs_[i].follow(frame, kFraction, sim::kTickSeconds, layout.panes[i],
                                  frame.seats[i], client::CameraMode::Chase);
    }
    return {panes_.data(), layout.count};
  }

  static constexpr float kFraction = 0.5F;
  client::Frame frame;

 private:
  sim::Simulation simulation_;
  autopilot::BotControllers controllers_;
  std::vector<sim::Input> inputs_;
  std::array<client::CameraRig, client::kMaxPanes> rigs_;
  std::array<client::Pane, client::kMaxPanes> panes_;
};

}  // namespace kirkwood::tests

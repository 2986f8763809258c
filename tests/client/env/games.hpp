#pragma once

#include <gtest/gtest.h>

#include "client/env/action.hpp"
#include "client/env/batch.hpp"

namespace kirkwood::env {

struct Game {
  const char* name;
  const char* mode;
  const char* level = nullptr;
  std::int32_t asteroids = -1;
  std::uint32_t seats = 1;
  std::uint32_t bots = 0;
  bool teams = false;

  KirkwoodOptions options(std::uint32_t worlds = 1) const {
    KirkwoodOptions options = default_options();
    options.worlds = worlds;
    options.mode = mode;
    options.level = level;
    options.asteroids = asteroids;
    options.seats = seats;
    options.bots = bots;
    options.teams = teams;
    return options;
  }
};

inline std::ostream& operator<<(std::ostream& out, const Game& game) {
  return out << game.name;
}

constexpr Game kSmallField{.name = "SmallField", .mode = "field", .asteroids = 20};

inline Setup setup_of(const KirkwoodOptions& options) {
  sim::Result<Setup> setup = Setup::from(options);
  if (!setup) throw std::runtime_error(setup.error().message);
  return std::move(*setup);
}

inline std::string message_of(const Batch::Problem& problem) {
  return problem ? problem->message : "";
}

/// Turns to the first thing worth shooting, flies at it and fires.
inline KirkwoodAction attack(const KirkwoodObservation& seen) {
  KirkwoodAction action{.fire = 1, .missile = 1};
  for (const KirkwoodBody& body : {seen.ships[0].rival != 0 ? seen.ships[0].body : KirkwoodBody{},
                                   seen.raiders[0].body, seen.asteroids[0].body}) {
    if (body.present == 0) continue;
    action.turn[0] = 6 * (body.direction[1] + body.velocity[1] / 1.8F);
    action.turn[1] = -6 * (body.direction[0] + body.velocity[0] / 1.8F);
    action.thrust[2] = body.distance > 0.3F ? -1 : 0;
    break;
  }
  return action;
}

}  // namespace kirkwood::env

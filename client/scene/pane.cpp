#include "client/scene/pane.hpp"

#include <array>

#include "client/draw/appearance.hpp"

namespace kirkwood::client {

sim::Quat turn_between(sim::Vec3 from, sim::Vec3 to) {
  const float along = 1 + sim::dot(from, to);
  // For opposites, any axis across them will do.
  const sim::Vec3 axis = sim::cross(from, along > 1e-4F ? to : sim::Vec3(0.6F, -0.1F, 0.79F));
  return sim::normalized({along, axis.x, axis.y, axis.z});
}

sim::Vec3 seat_colour(sim::SeatId seat) {
  // The first four differ most, also to an eye that confuses red and green.
  static const std::array<sim::Vec3, 12> kColours{{{0.20F, 0.72F, 1.00F},
                                                   {1.00F, 0.56F, 0.14F},
                                                   {0.45F, 1.00F, 0.55F},
                                                   {1.00F, 0.36F, 0.78F},
                                                   {1.00F, 0.92F, 0.28F},
                                                   {0.66F, 0.50F, 1.00F},
                                                   {0.16F, 0.92F, 0.84F},
                                                   {1.00F, 0.45F, 0.42F},
                                                   {0.74F, 0.90F, 0.20F},
                                                   {0.38F, 0.50F, 1.00F},
                                                   {1.00F, 0.78F, 0.62F},
                                                   {0.86F, 0.36F, 1.00F}}};
  // After Okabe and Ito's set, which no common kind of colour blindness confuses, made brighter.
  static const std::array<sim::Vec3, 8> kSafeColours{{{0.34F, 0.72F, 1.00F},
                                                      {1.00F, 0.64F, 0.00F},
                                                      {1.00F, 1.00F, 1.00F},
                                                      {0.90F, 0.50F, 0.72F},
                                                      {0.98F, 0.94F, 0.26F},
                                                      {0.00F, 0.72F, 0.53F},
                                                      {0.20F, 0.45F, 0.95F},
                                                      {0.92F, 0.40F, 0.00F}}};
  if (seat == sim::kNoSeat) return sim::Vec3(0.85F);
  return appearance().colour_blind ? kSafeColours[seat % kSafeColours.size()]
                                   : kColours[seat % kColours.size()];
}

sim::Vec3 team_colour(sim::Team team) {
  return seat_colour(team == sim::Team::None ? sim::kNoSeat : team == sim::Team::Blue ? 0 : 1);
}

sim::Vec3 seat_colour(const protocol::View& view, sim::SeatId seat) {
  const sim::Team team = view.team_of(seat);
  return team == sim::Team::None ? seat_colour(seat) : team_colour(team);
}

}  // namespace kirkwood::client

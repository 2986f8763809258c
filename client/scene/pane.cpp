#include "client/scene/pane.hpp"

#include <array>

namespace kirkwood::client {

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
  return seat == sim::kNoSeat ? sim::Vec3(0.85F) : kColours[seat % kColours.size()];
}

}  // namespace kirkwood::client

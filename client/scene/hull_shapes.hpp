#pragma once

#include "client/scene/draw_list.hpp"
#include "client/scene/mesh.hpp"

namespace kirkwood::client {

/// Where a ship's right engine ends, in its radii. The left one mirrors it.
inline const sim::Vec3 kShipNozzle{0.33F, 0, 0.95F};

/// A flat-shaded model of about unit radius, facing -z.
Mesh hull_mesh(Hull hull);

}  // namespace kirkwood::client

// The actors' models, as `hull_mesh` gives them. Their bulk fills the unit sphere, which is what is
// hit; only thin parts reach beyond it.
#pragma once

#include "client/scene/mesh.hpp"

namespace kirkwood::client {

Mesh raider_mesh();
Mesh target_mesh();
Mesh station_mesh();
Mesh foreman_mesh();
Mesh shepherd_mesh();

}  // namespace kirkwood::client

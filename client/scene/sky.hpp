#pragma once

#include "client/scene/mesh.hpp"

namespace kirkwood::client {

/// The unit vector towards the sun, in world axes.
inline const sim::Vec3 kSunward = sim::direction({-0.62F, 0.62F, 0.42F});

/// The nebula's light is stored this many times too bright, for finer steps in the dark.
constexpr float kNebulaGain = 2;

/// A band of glowing gas with lanes of dust. Its colour changes around the sky, so that a pilot can
/// tell directions apart.
CubeImage nebula();

/// Points on the unit sphere, thickest along the nebula. It has no indices.
Mesh stars();

}  // namespace kirkwood::client

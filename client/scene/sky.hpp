#pragma once

#include "client/scene/mesh.hpp"

namespace kirkwood::client {

/// The pole of the band of gas and stars that these two make. A level's sky turns it to its own.
inline const sim::Vec3 kBandPole = sim::direction({0.42F, 0.89F, 0.18F});

/// The nebula's glow is stored at this share, so that its brightest fits.
constexpr float kNebulaScale = 0.6F;

/// A band of glowing gas with lanes of dust. Red is its glow. Green is how far its colour has gone
/// from the level's first to its other, which changes around the sky so that a pilot can tell
/// directions apart.
CubeImage nebula();

/// Points on the unit sphere, thickest along the nebula, and last the sun, whose position is zero
/// since each level has its own. It has no indices.
Mesh stars();

}  // namespace kirkwood::client

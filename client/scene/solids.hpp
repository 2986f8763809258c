// The flat-shaded pieces that hulls are put together from, and their paints.
#pragma once

#include <vector>

#include "client/scene/mesh.hpp"

namespace kirkwood::client::solids {

using Outline = std::vector<sim::Vec3>;

// Grey, share of the owner's colour, own light, gloss.
inline const glm::vec4 kPlate{0.62F, 0.08F, 0, 0.5F};
inline const glm::vec4 kLivery{0.9F, 1, 0.1F, 0.5F};
inline const glm::vec4 kMetal{0.11F, 0.1F, 0, 0.8F};
inline const glm::vec4 kGlass{0.05F, 0.7F, 0.6F, 3};
inline const glm::vec4 kLamp{1, 0.85F, 1.6F, 0};

/// A convex polygon that faces away from `inside`.
void add_face(Mesh& mesh, Outline corners, sim::Vec3 inside, glm::vec4 paint);

/// The convex solid between two outlines with equally many corners.
void add_block(Mesh& mesh, const Outline& from, const Outline& to, glm::vec4 paint);

Outline polygon(int corners, sim::Vec3 centre, sim::Vec3 across, sim::Vec3 up);

/// A polygon across the z axis.
Outline rib(sim::Vec3 centre, float half_width, float half_height, int corners = 6);

void add_rod(Mesh& mesh, sim::Vec3 from, sim::Vec3 to, float from_radius, float to_radius,
             glm::vec4 paint);

/// A ball of `radius` that glows between its armour plates, which are `cover` of each face wide.
void add_plated_ball(Mesh& mesh, std::size_t splits, float radius, float cover, float thickness,
                     glm::vec4 paint);

}  // namespace kirkwood::client::solids

#include "client/hud/placement.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "client/draw/appearance.hpp"

namespace kirkwood::client {

float hud_unit(Rect area) {
  const Point least = is_upright(area) ? Point(390, 560) : Point(640, 360);
  const float point = appearance().pixels_per_point;
  const float scale = std::min(area.width / least.x, area.height / least.y) / point;
  const float wanted = std::max(1 + 0.4F * (scale - 1), 0.55F * scale) * appearance().text_scale;
  return std::min(scale, wanted) * point;
}

Point arrow_place(Rect area, Point bearing) {
  const float unit = hud_unit(area);
  const Point radii = is_upright(area)
                          ? Point(area.width / 2 - 28 * unit, area.height / 2 - 150 * unit)
                          : Point(std::min(area.width / 2 - 70 * unit, 0.62F * area.height),
                                  area.height / 2 - 58 * unit);
  return middle_of(area) + bearing / glm::length(bearing / radii);
}

RadarPlot radar_plot(sim::Quat orientation, sim::Vec3 offset_m, float range_m) {
  constexpr float kStalk = 0.7F;
  sim::Vec3 local = sim::limit_length(sim::unrotate(orientation, offset_m) / range_m, 1);
  local *= 2 / (1 + sim::length(local));
  const Point foot{local.x, local.z * kRadarTilt};
  return {foot, foot - Point(0, local.y * kStalk)};
}

}  // namespace kirkwood::client

#include "client/scene/draw_list.hpp"

#include <algorithm>

namespace kirkwood::client {
namespace {

constexpr std::array<std::size_t, kDetailLevels> kMostAtLevel{16384, 4096, 2048, 512, 64};
constexpr std::array<float, kDetailLevels - 1> kFinerFromPixels{4, 15, 48, 150};
constexpr std::size_t kMostSeeThrough = 32;
constexpr std::size_t kMostHulls = 2048;
constexpr std::size_t kMostSprites = 16384;

}  // namespace

DrawList::DrawList() : sprites(kMostSprites) {
  for (auto& levels : asteroids) {
    for (std::size_t i = 0; i < kDetailLevels; ++i) levels[i] = Instances(kMostAtLevel[i]);
  }
  see_through.fill(Instances(kMostSeeThrough));
  hulls.fill(Instances(kMostHulls));
}

void DrawList::clear() {
  for (auto& levels : asteroids) {
    for (Instances& each : levels) each.clear();
  }
  for (Instances& each : see_through) each.clear();
  for (Instances& each : hulls) each.clear();
  sprites.clear();
}

void DrawList::add_asteroid(sim::AsteroidKind kind, float radius_pixels, const Instance& instance) {
  auto& levels = asteroids[static_cast<std::size_t>(kind)];
  std::size_t level = 0;
  while (level < kFinerFromPixels.size() && radius_pixels >= kFinerFromPixels[level]) ++level;
  while (!levels[level].push(instance) && level > 0) --level;
}

void DrawList::add_hull(Hull hull, const Sighting& seen, float radius_m, sim::Quat turn,
                        sim::Vec3 colour) {
  hulls[static_cast<std::size_t>(hull)].push(
      {seen.offset_m, radius_m, as_form(turn), {colour, seen.opacity}});
}

void DrawList::add_sprite(SpriteStyle style, sim::Vec3 offset_m, float radius_m, sim::Vec3 light,
                          sim::Vec3 tail_m, float phase) {
  sprites.push({offset_m, radius_m, {tail_m, static_cast<float>(style)}, {light, phase}});
}

void DrawList::add_beacon(const Sighting& seen, sim::Vec3 colour) {
  const float farness = std::clamp((seen.distance_m - 25) / 60, 0.0F, 1.0F);
  if (farness == 0) return;
  add_sprite(SpriteStyle::Glow, seen.offset_m, seen.distance_m * 0.035F,
             colour * (0.7F * farness * seen.opacity));
}

}  // namespace kirkwood::client

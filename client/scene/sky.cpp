#include "client/scene/sky.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "sim/math/random.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;

/// 1 along the band's middle, and nearly 0 at its poles.
float band(Vec3 direction) {
  const float height = sim::dot(direction, kBandPole);
  return 1 / (1 + 14 * height * height);
}

glm::vec4 nebula_texel(Vec3 direction) {
  const float swirl = noise(direction * 2.1F + 3.0F, 3);
  const float along = band(direction + swirl * 0.13F);
  const float gas = std::max(0.55F + 0.45F * noise(direction * 3.0F + swirl * 0.5F, 5), 0.0F);
  const float lanes = glm::smoothstep(0.0F, 0.9F, noise(direction * 4.6F + 20.0F, 4));
  const float warmth = glm::smoothstep(-0.8F, 0.8F, direction.x + 0.55F * swirl);
  const float glow = (0.17F + along) * gas * (1 - 0.75F * lanes * along);
  return {glow * kNebulaScale, warmth, 0, 1};
}

}  // namespace

CubeImage nebula() {
  CubeImage image{192};
  for (int face = 0; face < 6; ++face) {
    for (int i = 0; i < image.side * image.side; ++i) {
      image.push(nebula_texel(image.direction(face, i % image.side, i / image.side)));
    }
  }
  return image;
}

Mesh stars() {
  constexpr std::size_t kStars = 5000;
  std::uint64_t seed = 5;
  sim::Random random(seed);
  Mesh mesh;
  while (mesh.vertices.size() < kStars) {
    const Vec3 direction = random.unit_vector();
    if (random.fraction() > 0.35F + band(direction)) continue;
    const float rank = std::pow(random.fraction(), 9.0F);
    const Vec3 hue = glm::mix(Vec3(0.66F, 0.8F, 1), Vec3(1, 0.84F, 0.68F), random.fraction());
    const float light = 0.16F + 0.22F * random.fraction() + 0.7F * rank;
    mesh.vertices.push_back({direction, {}, {hue * light, 1.3F + 0.8F * rank}});
  }
  mesh.vertices.push_back({{}, {}, {4.7F, 4.4F, 3.4F, 15}});
  return mesh;
}

}  // namespace kirkwood::client

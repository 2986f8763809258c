#pragma once

// GLM supplies the types and the element-wise operators. Whatever sums several products is
// spelled out here, so that a new GLM cannot change the order of rounding.

#include <cmath>
#include <glm/ext/quaternion_float.hpp>
#include <glm/vec3.hpp>

#include "sim/base/units.hpp"

namespace kirkwood::sim {

using Vec3 = glm::vec3;
using Quat = glm::quat;

/// A ship's own axes.
inline const Vec3 kRight{1, 0, 0};
inline const Vec3 kUp{0, 1, 0};
inline const Vec3 kForward{0, 0, -1};
inline const Quat kUnrotated{1, 0, 0, 0};

inline float dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float length_squared(Vec3 v) {
  return dot(v, v);
}

inline float length(Vec3 v) {
  return std::sqrt(dot(v, v));
}

/// The unit vector along `v`; +x for a vector too short to have a direction.
inline Vec3 direction(Vec3 v) {
  const float size = length(v);
  return size > 1e-9F ? v / size : kRight;
}

inline Vec3 limit_length(Vec3 v, float limit) {
  const float size = length(v);
  return size > limit ? v * (limit / size) : v;
}

/// Moves at most `reach` from `from` towards `to`, and arrives exactly.
inline Vec3 approach(Vec3 from, Vec3 to, float reach) {
  const Vec3 gap = to - from;
  const float size = length(gap);
  return size > reach ? from + gap * (reach / size) : to;
}

/// How far `from` can move along the unit vector `along` before it is longer than both `limit`
/// and what it was.
inline float room_along(Vec3 from, Vec3 along, float limit) {
  const float ahead = dot(from, along);
  const float spare = limit * limit - length_squared(from);
  const float room = std::sqrt(ahead * ahead + (spare > 0 ? spare : 0.0F)) - ahead;
  return room > 0 ? room : 0.0F;
}

inline Vec3 rotate(Quat q, Vec3 v) {
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 twice = cross(axis, v) * 2.0F;
  return v + twice * q.w + cross(axis, twice);
}

/// The inverse of `rotate`: a world vector in the body's own axes.
inline Vec3 unrotate(Quat q, Vec3 v) {
  return rotate(Quat{q.w, -q.x, -q.y, -q.z}, v);
}

inline float length_squared(Quat q) {
  return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

inline Quat normalized(Quat q) {
  const float scale = 1.0F / std::sqrt(length_squared(q));
  return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}

/// One tick of q += ½·dt·ω·q, normalised. `spin` is in world axes, in rad/s.
inline Quat tumble(Quat q, Vec3 spin) {
  const Vec3 half = spin * (0.5F * kTickSeconds);
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 turned = axis + (half * q.w + cross(half, axis));
  return normalized(Quat{q.w - dot(half, axis), turned.x, turned.y, turned.z});
}

/// The cube root of a volume up to 10^15, by bisection: libm's differs between platforms.
inline float cube_root(double volume) {
  double low = 0;
  double high = 1e5;
  for (int i = 0; i < 60; ++i) {
    const double middle = (low + high) / 2;
    (middle * middle * middle < volume ? low : high) = middle;
  }
  return static_cast<float>(high);
}

}  // namespace kirkwood::sim

#include "protocol/wire/compact.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::protocol {
namespace {

// What the largest number of a fixed-point field stands for.
constexpr float kShortMax = 32767;
constexpr float kByteMax = 127;
constexpr float kOffsetRangeM = kShortMax / 128;
constexpr float kShipSpeedRangeMps = kShortMax / 128;
constexpr float kBodySpeedRangeMps = kShortMax / 64;

constexpr float kEventSizeScale = 256;
constexpr float kFullShield = 255;
constexpr float kFullBoost = 31;
// Bits for each axis.
constexpr int kShipOrientationBits = 10;
constexpr int kAsteroidSpinBits = 5;
constexpr int kMostStride = 256 * 32767;
constexpr int kMoveSlotBits = 20;
/// From the range of a `ByteVec3` to that of an input's turn.
constexpr int kTurnStep = sim::Input::kFullTurn / 127;

static_assert(sim::kMaxSeats <= 128 && sim::kMaxRank <= 15);

int nearest(float value) {
  return static_cast<int>(value + std::copysign(0.5F, value));
}

bool fits(sim::Vec3 v, float range) {
  return std::abs(v.x) <= range && std::abs(v.y) <= range && std::abs(v.z) <= range;
}

wire::ShortVec3 to_shorts(sim::Vec3 v, float range) {
  v *= kShortMax / range;
  return {static_cast<std::int16_t>(nearest(v.x)), static_cast<std::int16_t>(nearest(v.y)),
          static_cast<std::int16_t>(nearest(v.z))};
}

wire::ByteVec3 to_bytes(sim::Vec3 v, float range) {
  v *= kByteMax / range;
  return {static_cast<std::int8_t>(nearest(v.x)), static_cast<std::int8_t>(nearest(v.y)),
          static_cast<std::int8_t>(nearest(v.z))};
}

sim::Vec3 to_vector(const wire::ShortVec3& v, float range) {
  return sim::Vec3(v.x(), v.y(), v.z()) * (range / kShortMax);
}

sim::Vec3 to_vector(const wire::ByteVec3& v, float range) {
  return sim::Vec3(v.x(), v.y(), v.z()) * (range / kByteMax);
}

std::optional<wire::ShortVec3> offset_of(sim::Position position, const CodecContext& context) {
  const sim::Vec3 offset_m = context.space.offset(context.origin, position);
  if (!fits(offset_m, kOffsetRangeM)) return std::nullopt;
  return to_shorts(offset_m, kOffsetRangeM);
}

// `Space::moved` stops short of half the world's side, which an offset can reach.
sim::Position position_at(const wire::ShortVec3& offset, const CodecContext& context) {
  const sim::Vec3 units = to_vector(offset, kOffsetRangeM) * context.space.units_per_metre;
  return context.origin + sim::Position(glm::vec<3, std::int64_t>(units));
}

/// Its modified Rodrigues parameters. They lie in the unit ball, and any vector is some rotation.
sim::Vec3 to_rodrigues(sim::Quat q) {
  return sim::Vec3(q.x, q.y, q.z) / (q.w + std::copysign(1.0F, q.w));
}

sim::Quat from_rodrigues(sim::Vec3 p) {
  return sim::normalized({1 - sim::length_squared(p), 2 * p.x, 2 * p.y, 2 * p.z});
}

/// Three bit fields in one number, x lowest. The middle of each stands for zero.
std::uint32_t to_bits(sim::Vec3 v, float range, int bits) {
  const int zero = (1 << (bits - 1)) - 1;
  if (range > 0) v = v / range * static_cast<float>(zero);
  const auto axis = [&](int i) {
    return static_cast<std::uint32_t>(nearest(v[i]) + zero) << (bits * i);
  };
  return axis(0) | axis(1) | axis(2);
}

sim::Vec3 from_bits(std::uint32_t fields, float range, int bits) {
  const std::uint32_t mask = (1U << bits) - 1;
  const auto zero = static_cast<float>(mask >> 1);
  const sim::Vec3 counts(fields & mask, fields >> bits & mask, fields >> (2 * bits) & mask);
  return (counts - zero) / zero * range;
}

struct SplitStride {
  wire::ShortVec3 high;
  wire::ByteVec3 low;
};

std::optional<SplitStride> split_stride(const Track& track) {
  const glm::ivec3 stride(track.stride);
  if (!fits(sim::Vec3(stride), kMostStride)) return std::nullopt;
  const glm::vec<3, std::int8_t> low(stride);
  const glm::vec<3, std::int16_t> high((stride - glm::ivec3(low)) / 256);
  return SplitStride{{high.x, high.y, high.z}, {low.x, low.y, low.z}};
}

template <class Compact>
Track exact_track(sim::Id id, const Compact& compact, const CodecContext& context) {
  const wire::ShortVec3& high = compact.stride_high();
  const wire::ByteVec3& low = compact.stride_low();
  const glm::ivec3 stride =
      256 * glm::ivec3(high.x(), high.y(), high.z()) + glm::ivec3(low.x(), low.y(), low.z());
  return {id, context.tick, unpack(compact.position()),
          sim::Vec3(stride) / context.space.stride_per_mps, sim::Position(stride)};
}

std::uint8_t move_identity(sim::Id id) {
  return static_cast<std::uint8_t>(id.generation << 4 | id.slot >> 16);
}

std::optional<wire::CompactBody> compress_body(const Track& track, sim::Tick life_ticks,
                                               std::uint8_t detail, const CodecContext& context) {
  const std::optional<wire::ShortVec3> offset = offset_of(track.position, context);
  if (!offset || !fits(track.velocity, kBodySpeedRangeMps) || life_ticks > UINT8_MAX)
    return std::nullopt;
  return wire::CompactBody(static_cast<std::uint16_t>(track.id.slot), track.id.generation, *offset,
                           to_shorts(track.velocity, kBodySpeedRangeMps),
                           static_cast<std::uint8_t>(life_ticks), detail);
}

Track expand_body(const wire::CompactBody& body, const CodecContext& context) {
  const sim::Vec3 velocity = to_vector(body.velocity(), kBodySpeedRangeMps);
  return {{body.slot(), body.generation()},
          context.tick,
          position_at(body.offset(), context),
          velocity,
          context.space.stride(velocity)};
}

}  // namespace

std::optional<wire::CompactAsteroid> compress_asteroid(const AsteroidView& asteroid,
                                                       const CodecContext& context) {
  const sim::Tuning& tuning = context.tuning;
  const std::optional<SplitStride> stride = split_stride(asteroid);
  if (!stride || asteroid.heat != 0 ||
      asteroid.radius_m != tuning.radius_of_rank_m(asteroid.rank) ||
      asteroid.heat_rate != tuning.cooling_per_s(asteroid.kind) ||
      !fits(asteroid.spin, tuning.asteroid_spin_radps)) {
    return std::nullopt;
  }
  const std::uint32_t identity = static_cast<std::uint32_t>(asteroid.kind) << 28 |
                                 std::uint32_t{asteroid.rank} << 24 | asteroid.id.slot;
  const std::uint32_t spin = to_bits(asteroid.spin, tuning.asteroid_spin_radps, kAsteroidSpinBits);
  return wire::CompactAsteroid(identity, pack(asteroid.position), stride->high, stride->low,
                               to_bytes(to_rodrigues(asteroid.orientation), 1),
                               static_cast<std::uint16_t>(spin), asteroid.id.generation);
}

AsteroidView expand_asteroid(const wire::CompactAsteroid& asteroid, const CodecContext& context) {
  const sim::Id id{asteroid.identity() & 0xFF'FFFF, asteroid.generation()};
  const auto rank = std::min<std::uint8_t>(asteroid.identity() >> 24 & 15, sim::kMaxRank);
  const sim::AsteroidKind kind = known(asteroid.identity() >> 28, sim::AsteroidKind::Rock);
  return {exact_track(id, asteroid, context),
          context.tuning.radius_of_rank_m(rank),
          0,
          context.tuning.cooling_per_s(kind),
          rank,
          kind,
          from_bits(asteroid.spin(), context.tuning.asteroid_spin_radps, kAsteroidSpinBits),
          from_rodrigues(to_vector(asteroid.orientation(), 1)),
          context.tick};
}

std::optional<wire::CompactMove> compress_move(const AsteroidView& asteroid) {
  const std::optional<SplitStride> stride = split_stride(asteroid);
  if (!stride || asteroid.heat != 0 || asteroid.id.slot >> kMoveSlotBits != 0) return std::nullopt;
  return wire::CompactMove(pack(asteroid.position), stride->high, stride->low,
                           move_identity(asteroid.id),
                           static_cast<std::uint16_t>(asteroid.id.slot));
}

sim::Slot slot_of(const wire::CompactMove& move) {
  return (move.identity() & 15U) << 16 | move.slot_low();
}

bool is_for(const wire::CompactMove& move, sim::Id asteroid) {
  return slot_of(move) == asteroid.slot && move.identity() == move_identity(asteroid);
}

void expand_move(const wire::CompactMove& move, const CodecContext& context,
                 AsteroidView& asteroid) {
  static_cast<Track&>(asteroid) = exact_track(asteroid.id, move, context);
  asteroid.heat = 0;
}

std::optional<wire::CompactShip> compress_ship(const ShipView& ship, const CodecContext& context) {
  const sim::Flight& flight = ship.flight;
  const sim::Input& input = ship.input;
  const std::optional<wire::ShortVec3> offset = offset_of(flight.position, context);
  // Rounding can leave a spin just over the limit.
  const float turn_radps = context.tuning.ship_turn_radps;
  if (!offset || !fits(flight.velocity, kShipSpeedRangeMps) ||
      !fits(flight.spin, 1.001F * turn_radps))
    return std::nullopt;
  const int shield =
      nearest(std::clamp(ship.shield / context.tuning.ship_shield, 0.0F, 1.0F) * kFullShield);
  const int boost = nearest(std::clamp(flight.boost, 0.0F, 1.0F) * kFullBoost);
  return wire::CompactShip(
      to_bits(to_rodrigues(flight.orientation), 1, kShipOrientationBits), *offset,
      to_shorts(flight.velocity, kShipSpeedRangeMps), to_bytes(flight.spin, turn_radps),
      to_bytes(sim::Vec3(input.turn[0], input.turn[1], input.turn[2]), sim::Input::kFullTurn),
      {input.thrust[0], input.thrust[1], input.thrust[2]},
      static_cast<std::uint8_t>((ship.invulnerable ? 128 : 0) | ship.seat),
      static_cast<std::uint8_t>(shield),
      static_cast<std::uint8_t>(boost << 3 | (input.buttons & 7)));
}

ShipView expand_ship(const wire::CompactShip& ship, const CodecContext& context) {
  const auto turn = [](std::int8_t axis) {
    return static_cast<std::int16_t>(std::max<int>(axis, -127) * kTurnStep);
  };
  return {.seat = static_cast<sim::SeatId>(ship.seat() & 127),
          .flight = {position_at(ship.offset(), context),
                     to_vector(ship.velocity(), kShipSpeedRangeMps),
                     to_vector(ship.spin(), context.tuning.ship_turn_radps),
                     from_rodrigues(from_bits(ship.orientation(), 1, kShipOrientationBits)),
                     static_cast<float>(ship.boost_and_buttons() >> 3) / kFullBoost},
          .input = {{ship.thrust().x(), ship.thrust().y(), ship.thrust().z()},
                    {turn(ship.turn().x()), turn(ship.turn().y()), turn(ship.turn().z())},
                    static_cast<std::uint8_t>(ship.boost_and_buttons() & 7)},
          .shield = static_cast<float>(ship.shield()) / kFullShield * context.tuning.ship_shield,
          .invulnerable = ship.seat() >= 128};
}

std::optional<wire::CompactBody> compress_shot(const ShotView& shot, const CodecContext& context) {
  return compress_body(shot, shot.expires - shot.tick, shot.owner, context);
}

ShotView expand_shot(const wire::CompactBody& body, const CodecContext& context) {
  return {expand_body(body, context), body.detail(), context.tick + body.life_ticks()};
}

std::optional<wire::CompactBody> compress_drone(const DroneView& drone,
                                                const CodecContext& context) {
  return compress_body({drone.id, 0, drone.position, drone.velocity}, 0, 0, context);
}

DroneView expand_drone(const wire::CompactBody& body, const CodecContext& context) {
  const Track track = expand_body(body, context);
  return {track.id, track.position, track.velocity};
}

std::optional<wire::CompactMissile> compress_missile(const MissileView& missile,
                                                     const CodecContext& context) {
  const std::optional<wire::CompactBody> body =
      compress_body(missile, missile.expires - missile.tick, missile.owner, context);
  if (!body) return std::nullopt;
  return wire::CompactMissile(*body, missile.quarry);
}

MissileView expand_missile(const wire::CompactMissile& missile, const CodecContext& context) {
  const wire::CompactBody& body = missile.body();
  return {expand_body(body, context), body.detail(), missile.quarry(),
          context.tick + body.life_ticks()};
}

std::optional<wire::CompactEvent> compress_event(const sim::Event& event,
                                                 const CodecContext& context) {
  const std::optional<wire::ShortVec3> offset = offset_of(event.position, context);
  const float size = event.size * kEventSizeScale;
  if (!offset || size < 0 || size > UINT16_MAX) return std::nullopt;
  return wire::CompactEvent(static_cast<std::uint8_t>(event.kind), event.seat, event.victim,
                            event.detail, *offset, static_cast<std::uint16_t>(nearest(size)));
}

sim::Event expand_event(const wire::CompactEvent& event, const CodecContext& context) {
  return {static_cast<sim::EventKind>(event.kind()),
          event.seat(),
          event.victim(),
          event.detail(),
          position_at(event.offset(), context),
          static_cast<float>(event.size()) / kEventSizeScale};
}

}  // namespace kirkwood::protocol

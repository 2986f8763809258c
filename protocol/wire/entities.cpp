#include "protocol/wire/entities.hpp"

#include <cmath>

namespace kirkwood::protocol {
namespace {

constexpr float kSpinScale = 1024;
constexpr float kSpeedScale = 128;
constexpr float kUnitScale = 32767;

float sanitised(float value) {
  return std::abs(value) <= 1e6F ? value : 0.0F;
}

std::int16_t fixed(float value, float scale) {
  return static_cast<std::int16_t>(std::lrint(std::clamp(value * scale, -kUnitScale, kUnitScale)));
}

template <class T>
T pack_fraction(float fraction) {
  return static_cast<T>(
      std::lrint(std::clamp(fraction, 0.0F, 1.0F) * std::numeric_limits<T>::max()));
}

template <class T>
float unpack_fraction(T value) {
  return static_cast<float>(value) / std::numeric_limits<T>::max();
}

wire::ShortVec3 pack(sim::Vec3 v, float scale) {
  return {fixed(v.x, scale), fixed(v.y, scale), fixed(v.z, scale)};
}

wire::ShortQuat pack(sim::Quat q) {
  return {fixed(q.x, kUnitScale), fixed(q.y, kUnitScale), fixed(q.z, kUnitScale),
          fixed(q.w, kUnitScale)};
}

sim::Vec3 unpack(const wire::ShortVec3& v, float scale) {
  return sim::Vec3(v.x(), v.y(), v.z()) / scale;
}

sim::Quat unpack(const wire::ShortQuat& packed) {
  const sim::Quat q(packed.w(), packed.x(), packed.y(), packed.z());
  return sim::length_squared(q) > 0 ? sim::normalized(q) : sim::kUnrotated;
}

sim::Quat unpack(const wire::Quat& packed) {
  const sim::Quat q(packed.w(), packed.x(), packed.y(), packed.z());
  return std::abs(sim::length_squared(q) - 1) < 0.01F ? q : sim::kUnrotated;
}

template <class Packed>
Track unpack_track(const Packed& packed, const CodecContext& context) {
  const sim::Vec3 velocity = protocol::unpack(packed.velocity());
  return {{packed.slot(), packed.generation()},
          context.tick,
          protocol::unpack(packed.position()),
          velocity,
          context.space.stride(velocity)};
}

}  // namespace

wire::Position pack(sim::Position position) {
  return {position.x, position.y, position.z};
}

sim::Position unpack(const wire::Position& position) {
  return {position.x(), position.y(), position.z()};
}

wire::Vec3 pack(sim::Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

sim::Vec3 unpack(const wire::Vec3& vector) {
  return {sanitised(vector.x()), sanitised(vector.y()), sanitised(vector.z())};
}

wire::Input pack(const sim::Input& input) {
  return {{input.turn[0], input.turn[1], input.turn[2]},
          input.thrust[0],
          input.thrust[1],
          input.thrust[2],
          input.buttons};
}

sim::Input unpack(const wire::Input& input) {
  return {{input.thrust_x(), input.thrust_y(), input.thrust_z()},
          {input.turn().x(), input.turn().y(), input.turn().z()},
          input.buttons()};
}

wire::Event pack(const sim::Event& event) {
  return {static_cast<std::uint8_t>(event.kind),
          event.seat,
          event.victim,
          event.detail,
          pack(event.position),
          event.size};
}

sim::Event unpack(const wire::Event& event) {
  return {static_cast<sim::EventKind>(event.kind()),
          event.seat(),
          event.victim(),
          event.detail(),
          unpack(event.position()),
          sanitised(event.size())};
}

wire::Asteroid pack_asteroid(const AsteroidView& a) {
  return {a.id.slot,
          a.id.generation,
          a.rank,
          static_cast<std::uint8_t>(a.kind),
          pack(a.position),
          pack(a.velocity),
          a.radius_m,
          a.heat_rate,
          pack_fraction<std::uint16_t>(a.heat),
          pack(a.spin, kSpinScale),
          pack(a.orientation)};
}

AsteroidView unpack_asteroid(const wire::Asteroid& asteroid, const CodecContext& context) {
  return {unpack_track(asteroid, context),
          std::max(sanitised(asteroid.radius()), 0.01F),
          unpack_fraction(asteroid.heat()),
          sanitised(asteroid.heat_rate()),
          std::min<std::uint8_t>(asteroid.rank(), sim::kMaxRank),
          known(asteroid.kind(), sim::AsteroidKind::Rock),
          unpack(asteroid.spin(), kSpinScale),
          unpack(asteroid.orientation()),
          context.tick};
}

wire::AsteroidMove pack_move(const AsteroidView& a) {
  return {a.id.slot, a.id.generation, pack_fraction<std::uint16_t>(a.heat), pack(a.position),
          pack(a.velocity)};
}

void unpack_move(const wire::AsteroidMove& move, const CodecContext& context,
                 AsteroidView& asteroid) {
  static_cast<Track&>(asteroid) = unpack_track(move, context);
  asteroid.heat = unpack_fraction(move.heat());
}

wire::Body pack_body(const Track& track, sim::Tick expires, std::uint8_t detail) {
  return {static_cast<std::uint16_t>(track.id.slot),
          track.id.generation,
          pack(track.position),
          pack(track.velocity),
          static_cast<std::uint16_t>(expires - track.tick),
          detail};
}

Track unpack_body(const wire::Body& body, const CodecContext& context) {
  return unpack_track(body, context);
}

wire::OwnShip pack_own_ship(const ShipView& ship) {
  const sim::Flight& f = ship.flight;
  const sim::Quat q = f.orientation;
  return {pack(f.position),
          pack(f.velocity),
          pack(f.spin),
          {q.x, q.y, q.z, q.w},
          f.boost,
          ship.shield,
          ship.gun.reload_ticks,
          ship.gun.rapid_ticks,
          ship.gun.spread_ticks,
          ship.seat,
          ship.invulnerable};
}

ShipView unpack_own_ship(const wire::OwnShip& ship) {
  return {.seat = ship.seat(),
          .flight = {unpack(ship.position()), unpack(ship.velocity()), unpack(ship.spin()),
                     unpack(ship.orientation()), sanitised(ship.boost())},
          .gun = {ship.reload_ticks(), ship.rapid_ticks(), ship.spread_ticks()},
          .shield = sanitised(ship.shield()),
          .invulnerable = ship.invulnerable()};
}

wire::OtherShip pack_other_ship(const ShipView& ship, const CodecContext& context) {
  const sim::Flight& f = ship.flight;
  return {pack(f.position),
          pack(f.velocity, kSpeedScale),
          pack(f.spin, kSpinScale),
          pack(f.orientation),
          pack(ship.input),
          ship.seat,
          ship.invulnerable,
          pack_fraction<std::uint8_t>(ship.shield / context.tuning.ship_shield),
          pack_fraction<std::uint8_t>(f.boost)};
}

ShipView unpack_other_ship(const wire::OtherShip& ship, const CodecContext& context) {
  return {.seat = ship.seat(),
          .flight = {unpack(ship.position()), unpack(ship.velocity(), kSpeedScale),
                     unpack(ship.spin(), kSpinScale), unpack(ship.orientation()),
                     unpack_fraction(ship.boost())},
          .input = unpack(ship.input()),
          .shield = unpack_fraction(ship.shield()) * context.tuning.ship_shield,
          .invulnerable = ship.invulnerable()};
}

wire::Actor pack_actor(const ActorView& a, const CodecContext& /*context*/) {
  return {static_cast<std::uint16_t>(a.id.slot),
          a.id.generation,
          pack(a.position),
          pack(a.velocity, kSpeedScale),
          pack(a.spin, kSpinScale),
          pack(a.orientation),
          a.radius_m,
          pack_fraction<std::uint16_t>(a.health),
          static_cast<std::uint8_t>(a.kind),
          pack_fraction<std::uint8_t>(a.charge),
          a.quarry};
}

ActorView unpack_actor(const wire::Actor& actor, const CodecContext& context) {
  const sim::Vec3 velocity = unpack(actor.velocity(), kSpeedScale);
  return {{{actor.slot(), actor.generation()},
           context.tick,
           unpack(actor.position()),
           velocity,
           context.space.stride(velocity)},
          known(actor.kind(), sim::ActorKind::Raider),
          std::clamp(sanitised(actor.radius()), 0.01F, 128.0F),
          unpack_fraction(actor.health()),
          unpack_fraction(actor.charge()),
          actor.quarry(),
          unpack(actor.spin(), kSpinScale),
          unpack(actor.orientation())};
}

}  // namespace kirkwood::protocol

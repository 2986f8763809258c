#include "client/scene/effects.hpp"

#include <optional>

#include "client/draw/appearance.hpp"
#include "client/scene/camera_rig.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::client {
namespace {

using sim::EventKind;
using sim::Vec3;

struct Recipe {
  float seconds = 0;
  float radius_m = 0;
  Vec3 colour{};
  int flames = 0;
  int sparks = 0;
  int chips = 0;
  sim::AsteroidKind chip_kind = sim::AsteroidKind::Iron;
  std::optional<Vec3> ring;
  /// Whose shield lights up. It moves with the ship.
  sim::SeatId shielded = sim::kNoSeat;
};

/// No part of an effect gets further from its centre, in its radii.
constexpr float kReach = 5;

/// One that lasts no time, for an event that is not shown.
Recipe recipe_of(const sim::Event& event, const protocol::View& view) {
  const Vec3 fire{1, 0.42F, 0.12F};
  const Vec3 frost{0.3F, 0.62F, 1};
  const Vec3 red{1, 0.2F, 0.12F};
  const auto iron = sim::AsteroidKind::Iron;
  const float ship_m = view.tuning.ship_radius_m;
  // Sizes come from a server, which may send anything.
  const float size_m = event.size > 0.25F ? std::min(event.size, 128.0F) : 0.25F;
  switch (event.kind) {
    case EventKind::AsteroidHit:
      return {0.4F, 1.2F, {1, 0.62F, 0.25F}, 1, 9};
    case EventKind::AsteroidBurst: {
      const bool ice = event.detail == static_cast<std::uint8_t>(sim::AsteroidKind::Ice);
      const auto kind = ice ? sim::AsteroidKind::Ice : sim::AsteroidKind::Rock;
      const Vec3 colour = ice ? frost : fire;
      return {1.1F + std::min(size_m, 16.0F) * 0.05F,
              1 + size_m * 0.8F,
              colour,
              7,
              36,
              14,
              kind,
              colour * 0.4F};
    }
    case EventKind::ShipHit:
    case EventKind::ShipBumped:
      return {.seconds = 0.35F,
              .radius_m = ship_m * 0.6F,
              .colour = {0.6F, 0.8F, 1},
              .sparks = 10,
              .shielded = event.victim};
    case EventKind::DroneShot:
      return {0.9F, size_m * 1.6F, red, 5, 24, 6, iron};
    case EventKind::DroneExploded:
      return {0.9F, size_m * 0.4F, red, 7, 36, 6, iron, red};
    case EventKind::ShipKilled:
      return {1.8F, ship_m * 2.2F, fire, 9, 60, 12, iron, seat_colour(view, event.victim)};
    case EventKind::ShipSpawned:
    case EventKind::PickupTaken:
      return {.seconds = 0.6F,
              .radius_m = ship_m,
              .colour = seat_colour(view, event.seat) * 0.6F,
              .sparks = 16,
              .ring = seat_colour(view, event.seat)};
    case EventKind::ActorHit: {
      // A hull that shrugs a shot off sparks white.
      const bool hurt = event.detail != static_cast<std::uint8_t>(sim::ActorKind::Boss);
      return {0.4F, 1.3F, hurt ? Vec3(1, 0.5F, 0.2F) : Vec3(0.5F, 0.6F, 0.7F), hurt ? 2 : 0, 10};
    }
    case EventKind::ActorDestroyed:
      return {1.4F + 0.12F * std::min(size_m, 24.0F), size_m * 1.5F, fire, 12, 70, 16, iron, red};
    case EventKind::MissileExploded:
      return {1, size_m * 0.35F, {1, 0.6F, 0.25F}, 8, 40, 0, iron, Vec3(1, 0.8F, 0.5F)};
    case EventKind::MissileShot:
      return {0.6F, 1.6F, fire, 3, 18, 3, iron};
    case EventKind::BossPhaseStarted:
      return {.seconds = 1.6F,
              .radius_m = view.tuning.boss_radius_m,
              .colour = fire,
              .sparks = 80,
              .ring = red};
    case EventKind::AttackWarned:
    case EventKind::AttackFired:
    case EventKind::MissileLaunched:
    case EventKind::WaveStarted:
    case EventKind::PlayerJoined:
    case EventKind::PlayerLeft:
    case EventKind::PlayStarted:
    case EventKind::LevelCleared:
    case EventKind::GameOver:
    case EventKind::Victory:
    case EventKind::RoundOver:
      break;
  }
  return {};
}

/// `age` runs from 0 to 1.
void list_blast(const Recipe& recipe, float age, std::uint64_t seed, const Sighting& seen,
                DrawList& list) {
  const float left = 1 - age;
  const float spread = 1 - left * left * left;
  const float radius_m = recipe.radius_m;
  const Vec3 colour = recipe.colour * seen.opacity;
  sim::Random random(seed);

  if (const float flash = 1 - 5 * age; flash > 0 && recipe.flames > 0 && !appearance().calm) {
    list.add_sprite(SpriteStyle::Glow, seen.offset_m, radius_m * 2,
                    colour * (0.8F * flash * flash));
  }
  if (const float wave = 1 - 2 * age; wave > 0 && recipe.ring) {
    list.add_sprite(SpriteStyle::Ring, seen.offset_m, radius_m * (4 - 3.4F * wave * wave),
                    *recipe.ring * (wave * wave * seen.opacity));
  }
  // Their light adds up, and must keep its colour: the reticle is usually in front of it.
  const float flame = std::min(0.6F, 2.6F / static_cast<float>(std::max(recipe.flames, 1)));
  for (int i = 0; i < recipe.flames; ++i) {
    const Vec3 way = random.in_cube(1.4F);
    const float size = (0.7F + 0.5F * random.fraction()) * (0.9F + 1.1F * spread);
    list.add_sprite(SpriteStyle::Fire, seen.offset_m + way * (radius_m * spread), radius_m * size,
                    colour * (flame * left * left * left), {}, random.around_zero(3) + age * 2);
  }
  for (int i = 0; i < recipe.sparks; ++i) {
    const Vec3 way = random.unit_vector();
    const Vec3 flight_m = way * (radius_m * (1.2F + 3.6F * random.fraction()));
    const float glow = std::max(1 - age * (1 + random.fraction()), 0.0F);
    list.add_sprite(SpriteStyle::Glow, seen.offset_m + flight_m * spread, 0.06F + radius_m * 0.025F,
                    (colour + 0.2F * seen.opacity) * (2.0F * glow * glow),
                    flight_m * -std::min(spread, 0.16F * glow));
  }
  for (int i = 0; i < recipe.chips; ++i) {
    const Vec3 way = random.in_cube(2.4F);
    const float size = (0.05F + 0.1F * random.fraction()) * std::min(left * 2.5F, 1.0F);
    const sim::Quat turn = sim::tumble(random.orientation(), way * (age * 150));
    list.add_asteroid(recipe.chip_kind, seen.radius_pixels / kReach * size,
                      {seen.offset_m + way * (radius_m * (1 - left * left)),
                       radius_m * size,
                       as_form(turn),
                       {left * left * 0.8F, way.x, way.y, seen.opacity}});
  }
}

float seconds_between(sim::Tick from, sim::Tick to) {
  return static_cast<float>(static_cast<std::int64_t>(to - from)) * sim::kTickSeconds;
}

}  // namespace

void Effects::update(const Frame& frame, std::span<const sim::Event> events) {
  const protocol::View& view = frame.view;
  if (frame.epoch != epoch_) started_.clear();
  epoch_ = frame.epoch;
  started_.remove_if([&](const Started& each) {
    return seconds_between(each.tick, view.tick) >= recipe_of(each.event, view).seconds;
  });
  for (const sim::Event& event : events) {
    if (recipe_of(event, view).seconds == 0) continue;
    // A kill is reported once for each seat that is credited.
    const auto repeats = [&](const Started& each) {
      return each.event.kind == event.kind && each.event.position == event.position &&
             each.tick == view.tick;
    };
    if (std::ranges::any_of(started_, repeats) || started_.push({event, view.tick})) continue;
    *std::ranges::min_element(started_, {}, &Started::tick) = {event, view.tick};
  }
}

void Effects::list(const Sight& sight, DrawList& list) const {
  const protocol::View& view = sight.view();
  for (const Started& each : started_) {
    const Recipe recipe = recipe_of(each.event, view);
    const float age =
        (seconds_between(each.tick, view.tick) + sight.fraction() * sim::kTickSeconds) /
        recipe.seconds;
    if (age < 0 || age >= 1) continue;
    const protocol::ShipView* ship = view.ship(recipe.shielded);
    const sim::Position centre =
        ship ? drawn_pose(view, *ship, sight.fraction()).position : each.event.position;
    const std::uint64_t seed = std::uint64_t{each.event.position.x} << 32 | each.event.position.y;
    sight.for_each_image(sight.offset(centre), recipe.radius_m * kReach, [&](const Sighting& seen) {
      list_blast(recipe, age, seed, seen, list);
      if (ship == nullptr) return;
      list.add_sprite(SpriteStyle::Bubble, seen.offset_m, 1.45F * view.tuning.ship_radius_m,
                      recipe.colour * (0.7F * (1 - age) * seen.opacity), {}, age * 6);
    });
  }
}

}  // namespace kirkwood::client

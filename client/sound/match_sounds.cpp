#include "client/sound/match_sounds.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::client {
namespace {

using sim::EventKind;

constexpr float kHalfLoudnessM = 45;
/// Within about this distance a sound comes from all round.
constexpr float kCentredM = 4;
constexpr float kWidestPan = 0.85F;
/// A predicted shot and the server's may differ by this much, and are one shot.
constexpr sim::Tick kSameShotTicks = 3;

/// Up to 6% either way, so that repeats don't sound mechanical.
float varied(std::uint64_t seed) {
  return 0.94F + 0.12F * static_cast<float>((seed * 0x9E37'79B9'7F4A'7C15) >> 56) / 255;
}

std::optional<Cue> placed_cue(const sim::Event& event) {
  const float pitch = varied(event.position.x);
  const float size = std::max(event.size, 0.01F);
  switch (event.kind) {
    // Hits rise in pitch as the rock nears bursting.
    case EventKind::AsteroidHit:
      return Cue{Effect::Hit, 1, 0, 0.8F + 0.7F * std::min(size, 1.0F)};
    case EventKind::AsteroidBurst:
      return Cue{Effect::Burst, std::min(0.55F + 0.12F * size, 1.5F), 0,
                 pitch * 1.6F / std::sqrt(std::max(size, 0.5F))};
    case EventKind::ShipHit:
      return Cue{Effect::ShieldHit, 1, 0, pitch};
    case EventKind::ShipBumped:
      return Cue{Effect::Bump, std::min(0.35F + size / 30, 1.3F), 0, pitch};
    case EventKind::DroneShot:
      return Cue{Effect::Explosion, 0.7F, 0, 1.8F * pitch};
    case EventKind::DroneExploded:
      return Cue{Effect::Explosion, 1, 0, 1.3F * pitch};
    case EventKind::ShipKilled:
      return Cue{Effect::Explosion, 1.2F, 0, 0.9F};
    case EventKind::PickupTaken:
      return Cue{Effect::Pickup};
    case EventKind::ShipSpawned:
      return Cue{Effect::Spawn};
    case EventKind::ActorHit:
      // A boss's hull rings dully. Anything else rises in pitch as it weakens.
      if (event.detail == static_cast<std::uint8_t>(sim::ActorKind::Boss))
        return Cue{Effect::Bump, 0.4F, 0, 2};
      return Cue{Effect::ShieldHit, 0.6F, 0, 2.2F - 0.8F * std::min(size, 1.0F)};
    case EventKind::ActorDestroyed:
      return Cue{Effect::Explosion, std::min(0.9F + 0.05F * size, 2.0F), 0,
                 pitch * 2 / std::sqrt(std::max(size, 1.0F))};
    case EventKind::AttackWarned:
      return Cue{Effect::Charge, 2, 0,
                 event.detail == static_cast<std::uint8_t>(sim::ActorKind::Boss) ? 0.6F : pitch};
    case EventKind::AttackFired:
      return Cue{Effect::Bolt, 1.6F, 0, pitch};
    case EventKind::MissileLaunched:
      return Cue{Effect::Launch, 1, 0, pitch};
    case EventKind::MissileExploded:
      return Cue{Effect::Explosion, 1.1F, 0, 1.2F * pitch};
    case EventKind::MissileShot:
      return Cue{Effect::Explosion, 0.5F, 0, 2 * pitch};
    case EventKind::WaveStarted:
    case EventKind::BossPhaseStarted:
    case EventKind::PlayerJoined:
    case EventKind::PlayerLeft:
    case EventKind::PlayStarted:
    case EventKind::LevelCleared:
    case EventKind::GameOver:
    case EventKind::Victory:
    case EventKind::RoundOver:
      break;
  }
  return std::nullopt;
}

float engine_level(const protocol::ShipView& ship) {
  if (ship.input.holds(sim::Input::kBoost) && ship.flight.boost > 0.02F) return 2;
  const auto& thrust = ship.input.thrust;
  const float throttle =
      sim::length(sim::Vec3(thrust[0], thrust[1], thrust[2])) / sim::Input::kFullThrust;
  return 0.15F + 0.85F * std::min(throttle, 1.0F);
}

}  // namespace

void MatchSounds::hear(const Frame& frame, std::span<const sim::Event> events,
                       std::span<const sim::SeatId> listeners, Mixer& mixer) {
  const protocol::View& view = frame.view;
  const bool jumped = epoch_ != frame.epoch;
  if (jumped) reset();
  epoch_ = frame.epoch;
  place_ears(view, listeners);
  hear_events(view.space, events, mixer);
  hear_shots(view, jumped, mixer);
  warn_of_what_homes(view, mixer);
  count_down(view, mixer);

  float engine = 0;
  for (const Ear& ear : ears_) {
    if (const protocol::ShipView* ship = view.ship(ear.seat))
      engine = std::max(engine, engine_level(*ship));
  }
  mixer.set_engine(engine);
}

void MatchSounds::place_ears(const protocol::View& view, std::span<const sim::SeatId> listeners) {
  for (std::size_t i = 0; i < ears_.size(); ++i) {
    const sim::SeatId seat = i < listeners.size() ? listeners[i] : sim::kNoSeat;
    if (const protocol::ShipView* ship = view.ship(seat)) {
      ears_[i] = {seat, ship->flight.position, ship->flight.orientation};
    } else if (ears_[i].seat != seat) {
      ears_[i] = {};
    }
  }
}

void MatchSounds::play_at(sim::Position position, Cue cue, const sim::Space& space,
                          Mixer& mixer) const {
  float nearest_m = kRangeM;
  for (const Ear& ear : ears_) {
    const sim::Vec3 offset = space.offset(ear.position, position);
    const float distance_m = sim::length(offset);
    if (ear.seat == sim::kNoSeat || distance_m >= nearest_m) continue;
    nearest_m = distance_m;
    cue.pan = kWidestPan * sim::unrotate(ear.orientation, offset).x / (distance_m + kCentredM);
  }
  if (nearest_m >= kRangeM) return;
  const float reach = nearest_m / kRangeM;
  cue.gain *= (1 - reach * reach) / (1 + nearest_m / kHalfLoudnessM);
  mixer.play(cue);
}

void MatchSounds::hear_events(const sim::Space& space, std::span<const sim::Event> events,
                              Mixer& mixer) const {
  sim::SeatId last_killed = sim::kNoSeat;
  for (const sim::Event& event : events) {
    if (event.kind == EventKind::ShipKilled) {
      // There is one event for each player credited.
      if (event.victim == last_killed) continue;
      last_killed = event.victim;
    }
    if (const std::optional<Cue> cue = placed_cue(event))
      play_at(event.position, *cue, space, mixer);
    if (event.kind == EventKind::PlayStarted) mixer.play({Effect::Go});
    if (event.kind == EventKind::WaveStarted || event.kind == EventKind::BossPhaseStarted)
      mixer.play({Effect::Alarm});
    if (event.kind == EventKind::GameOver) mixer.play({Effect::Defeat});
    if (event.kind == EventKind::LevelCleared || event.kind == EventKind::Victory ||
        event.kind == EventKind::RoundOver) {
      mixer.play({Effect::Cleared});
    }
  }
}

// Firing is no event. A shot that outlasts all of its owner's earlier ones is a new one, and that
// holds for predicted shots too, so one's own gun sounds without the network's delay.
void MatchSounds::hear_shots(const protocol::View& view, bool silently, Mixer& mixer) {
  for (const protocol::ShotView& shot : view.shots) {
    if (shot.owner >= sim::kMaxSeats || shot.expires <= newest_shot_[shot.owner] + kSameShotTicks)
      continue;
    newest_shot_[shot.owner] = shot.expires;
    const protocol::ShipView* ship = view.ship(shot.owner);
    if (silently || ship == nullptr) continue;
    play_at(ship->flight.position, {Effect::Shot, 1, 0, varied(shot.expires)}, view.space, mixer);
  }
}

void MatchSounds::warn_of_what_homes(const protocol::View& view, Mixer& mixer) {
  if (view.tick < next_warning_ || view.match.phase != sim::Phase::Playing) return;
  float nearest_m = kDroneWarningM;
  std::optional<sim::Position> nearest;
  for (const Ear& ear : ears_) {
    if (view.ship(ear.seat) == nullptr) continue;
    const auto consider = [&](sim::Position position) {
      const float distance_m = sim::length(view.space.offset(ear.position, position));
      if (distance_m >= nearest_m) return;
      nearest_m = distance_m;
      nearest = position;
    };
    for (const protocol::DroneView& drone : view.drones) consider(drone.position);
    for (const protocol::MissileView& missile : view.missiles) {
      if (missile.quarry == ear.seat) consider(missile.position_at(view.tick));
    }
  }
  if (!nearest) return;
  play_at(*nearest, {Effect::DroneWarning, 1.5F}, view.space, mixer);
  next_warning_ = view.tick + sim::to_ticks(0.2F + 0.8F * nearest_m / kDroneWarningM);
}

void MatchSounds::count_down(const protocol::View& view, Mixer& mixer) {
  const bool counting =
      view.match.phase == sim::Phase::Countdown && view.match.phase_ends > view.tick;
  const sim::Tick seconds =
      counting ? (view.match.phase_ends - view.tick - 1) / sim::kTicksPerSecond + 1 : 0;
  if (seconds != seconds_left_ && seconds >= 1 && seconds <= 3) mixer.play({Effect::Countdown});
  seconds_left_ = seconds;
}

}  // namespace kirkwood::client

#include "client/hud/recent.hpp"

#include <algorithm>

namespace kirkwood::client {

float Moment::age_s(sim::Tick now, float fraction) const {
  if (!happened_) return 1e9F;
  // A client's clock may step back a little.
  return now < tick_ ? 0 : (static_cast<float>(now - tick_) + fraction) * sim::kTickSeconds;
}

void RecentEvents::take(const Frame& frame, std::span<const sim::Event> events) {
  if (frame.epoch != epoch_) {
    *this = {};
    epoch_ = frame.epoch;
  }
  for (std::size_t seat = 0; seat < names_.size(); ++seat) {
    if (frame.roster[seat].present) names_[seat] = frame.roster[seat].name;
  }
  for (const sim::Event& event : events) note(event, Moment(frame.view.tick));
  const auto weak_points =
      std::ranges::count(frame.view.actors, sim::ActorKind::WeakPoint, &protocol::ActorView::kind);
  most_weak_points_ = std::max(most_weak_points_, static_cast<unsigned>(weak_points));
}

std::string_view RecentEvents::name(sim::SeatId seat) const {
  return seat < names_.size() ? names_[seat].view() : std::string_view();
}

void RecentEvents::note(const sim::Event& event, Moment now) {
  SeatNews nobody;
  SeatNews& actor = event.seat < seats_.size() ? seats_[event.seat] : nobody;
  SeatNews& victim = event.victim < seats_.size() ? seats_[event.victim] : nobody;
  switch (event.kind) {
    case sim::EventKind::AsteroidHit:
      actor.hit = now;
      break;
    case sim::EventKind::AsteroidBurst:
    case sim::EventKind::DroneShot:
    case sim::EventKind::ActorDestroyed:
    case sim::EventKind::MissileShot:
      actor.hit = actor.destroyed = now;
      break;
    case sim::EventKind::ShipHit:
    case sim::EventKind::ShipBumped:
      actor.hit = now;
      if (!(event.size > 0)) break;
      victim.hurt = now;
      victim.damage = event.size;
      victim.attacker = event.seat;
      break;
    case sim::EventKind::PickupTaken:
      actor.picked_up = now;
      actor.pickup = static_cast<sim::PickupKind>(event.detail);
      break;
    case sim::EventKind::ShipKilled:
      actor.hit = actor.destroyed = actor.killed = victim.died = now;
      actor.victim = event.victim;
      victim.killer = event.seat;
      victim.cause = static_cast<sim::Cause>(event.detail);
      if (!name(event.victim).empty()) post(event, now);
      break;
    case sim::EventKind::PlayerJoined:
    case sim::EventKind::PlayerLeft:
      actor = {};
      if (!name(event.seat).empty()) post(event, now);
      break;
    case sim::EventKind::PlayStarted:
      play_started_ = now;
      break;
    case sim::EventKind::ActorHit:
      if (is_enemy(static_cast<sim::ActorKind>(event.detail))) actor.hit = now;
      if (event.detail == static_cast<std::uint8_t>(sim::ActorKind::Station) &&
          event.seat == sim::kNoSeat)
        station_hit_ = now;
      break;
    case sim::EventKind::WaveStarted:
    case sim::EventKind::BossPhaseStarted:
      milestone_ = {now, event.kind, event.detail};
      most_weak_points_ = 1;
      break;
    case sim::EventKind::AttackWarned:
    case sim::EventKind::AttackFired:
    case sim::EventKind::MissileLaunched:
    case sim::EventKind::MissileExploded:
    case sim::EventKind::DroneExploded:
    case sim::EventKind::ShipSpawned:
    case sim::EventKind::LevelCleared:
    case sim::EventKind::GameOver:
    case sim::EventKind::Victory:
    case sim::EventKind::RoundOver:
      break;
  }
}

void RecentEvents::post(const sim::Event& event, Moment now) {
  std::shift_right(kill_feed_.begin(), kill_feed_.end(), 1);
  kill_feed_.front() = {now,
                        event.kind,
                        event.seat,
                        event.victim,
                        sim::Name::from(name(event.seat)),
                        sim::Name::from(name(event.victim)),
                        static_cast<sim::Cause>(event.detail)};
}

}  // namespace kirkwood::client

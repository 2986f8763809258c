#include "protocol/session/replica.hpp"

#include <algorithm>

#include "protocol/wire/builder.hpp"
#include "protocol/wire/entities.hpp"
#include "protocol/wire/rules_codec.hpp"
#include "sim/math/float_mode.hpp"

namespace kirkwood::protocol {
namespace {

// What a welcome may make a client allocate.
constexpr std::uint32_t kMaxAsteroidSlots = 1 << 24;
constexpr std::uint32_t kMaxBodySlots = 1 << 16;

/// Added to the server's tick, so that ticks before its first are no special case.
constexpr sim::Tick kTickOrigin = sim::Tick{1} << 32;

}  // namespace

bool Replica::apply(const wire::Snapshot& snapshot, bool after_gap) {
  const sim::StandardFloatMode float_mode;
  const sim::Tick tick =
      snapshot_tick_ == 0 ? kTickOrigin + snapshot.tick() : widen(snapshot.tick(), snapshot_tick_);
  if (tick < snapshot_tick_) return false;
  snapshot_tick_ = tick;
  if (view_.tick - snapshot_tick_ > kMaxLeadTicks) jump_to(snapshot_tick_);  // behind it, too

  bool sound = true;
  const auto use = [&](Bytes bytes) {
    const auto* message = verified_root<wire::Message>(bytes);
    sound = sound && message != nullptr && read_message(*message);
  };
  if (snapshot.segments() != nullptr) {
    for (const wire::Segment* segment : *snapshot.segments()) {
      if (!stream_.receive(segment->number(), items_of(segment->bytes()), use)) return false;
    }
  }
  updates_waiting_ = snapshot.updates_waiting();
  if (stopped_at_ticks_) view_.match.phase_ends = snapshot_tick_ + *stopped_at_ticks_;
  if (!sound || !ready() || blind_) return sound;

  for (const std::uint32_t key : items_of(snapshot.removed())) remove(key);
  read_ships(snapshot);
  read_bodies(snapshot);
  for (const wire::Event& event : items_of(snapshot.events())) note(unpack(event));
  prediction_->settle(snapshot_tick_, after_gap);
  return true;
}

bool Replica::read_message(const wire::Message& message) {
  if (const auto* welcome = message.body_as_Welcome()) return read_welcome(*welcome);
  if (prediction_ == nullptr) return false;
  if (const auto* stage = message.body_as_Stage()) read_stage(*stage);
  if (const auto* announcement = message.body_as_Announcement())
    note(unpack(*announcement->event()));
  if (const auto* status = message.body_as_Status()) {
    const auto ends = status->phase_ends();
    view_.match = {known(status->phase(), sim::Phase::RoundOver, sim::Phase::Playing),
                   ends ? widen(*ends, snapshot_tick_) : 0, status->bursts(), status->winner()};
    stopped_at_ticks_ = status->stopped_at_ticks();
  }
  if (const auto* seat = message.body_as_Seat(); seat != nullptr && seat->seat() < roster_.size()) {
    Player& player = roster_[seat->seat()];
    player = {seat->present(), seat->bot(), seat->away(), sim::Name::from(text_of(seat->name())),
              player.score};
  }
  if (const auto* scores = message.body_as_Scores()) {
    for (const wire::Score& score : items_of(scores->scores())) {
      if (score.seat() >= roster_.size()) continue;
      roster_[score.seat()].score = {
          score.points(), score.kills(), score.deaths(), score.lives(),
          known(score.status(), sim::ShipStatus::Out, sim::ShipStatus::Waiting)};
    }
  }
  return true;  // Any other kind is from a later release.
}

bool Replica::read_welcome(const wire::Welcome& welcome) {
  const auto seats = items_of(welcome.seats());
  if (prediction_ != nullptr || seats.size() > kMaxSeatsPerClient ||
      std::any_of(seats.begin(), seats.end(), [](auto seat) { return seat >= sim::kMaxSeats; }) ||
      welcome.asteroid_slots() > kMaxAsteroidSlots ||
      std::max({welcome.shot_slots(), welcome.drone_slots(), welcome.pickup_slots()}) >
          kMaxBodySlots) {
    return false;
  }
  seats_.assign(seats.begin(), seats.end());
  room_ = sim::to_plain_text(text_of(welcome.room()).substr(0, kMaxRoomNameBytes));
  const sim::Tick tick = view_.tick;
  // Removals of far asteroids wait their turn, so a client may hold more than are in view.
  view_ =
      View({std::min<sim::Count>(welcome.asteroid_slots(), 3 * kMaxAsteroidsInView), sim::kMaxSeats,
            welcome.shot_slots(), welcome.drone_slots(), welcome.pickup_slots()});
  view_.tick = tick;
  view_.mode = known(welcome.mode(), sim::Mode::Field, sim::Mode::Field);
  asteroid_index_ = SlotIndex(welcome.asteroid_slots());
  pickup_index_ = SlotIndex(welcome.pickup_slots());
  prediction_ =
      std::make_unique<Prediction>(view_, seats_, welcome.rules_version() <= sim::kRulesVersion);
  return true;
}

void Replica::read_stage(const wire::Stage& stage) {
  level_ = read_level_leniently(*stage.level());
  float& range_m = level_.tuning.world_view_range_m;
  if (stage.sight_range() >= 1 && stage.sight_range() < range_m) range_m = stage.sight_range();
  view_.tuning = level_.tuning;
  view_.space = sim::Space(level_.tuning.world_size_m);
  asteroid_index_.clear(view_.asteroids);
  pickup_index_.clear(view_.pickups);
  prediction_->clear();
  ++stages_;
}

void Replica::read_ships(const wire::Snapshot& snapshot) {
  const auto own = items_of(snapshot.own_ships());
  for (const sim::SeatId seat : seats_) {
    const auto found = std::find_if(own.begin(), own.end(),
                                    [&](const wire::OwnShip& ship) { return ship.seat() == seat; });
    if (found == own.end()) {
      prediction_->remove_ship(seat);
    } else {
      prediction_->correct_ship(unpack(*found), snapshot_tick_);
    }
  }
  for (const wire::OtherShip& ship : items_of(snapshot.ships())) {
    if (ship.seat() >= sim::kMaxSeats) continue;
    prediction_->correct_ship(unpack(ship, view_.tuning), snapshot_tick_);
  }
}

void Replica::read_bodies(const wire::Snapshot& snapshot) {
  const Frame frame{snapshot_tick_, view_.space};
  for (const wire::Asteroid& asteroid : items_of(snapshot.asteroids())) {
    asteroid_index_.put(view_.asteroids, unpack(asteroid, frame));
  }
  for (const wire::AsteroidMove& move : items_of(snapshot.asteroid_moves())) {
    // If the asteroid itself was lost, it will be sent again, whole and up to date.
    AsteroidView* asteroid = asteroid_index_.find(view_.asteroids, move.slot());
    if (asteroid != nullptr && asteroid->id.generation == move.generation()) {
      unpack_move(move, frame, *asteroid);
    }
  }
  for (const wire::Body& pickup : items_of(snapshot.pickups())) {
    pickup_index_.put(view_.pickups, unpack_pickup(pickup, frame));
  }
  for (const wire::Body& shot : items_of(snapshot.shots())) {
    prediction_->confirm_shot(unpack_shot(shot, frame));
  }
  for (const wire::Body& drone : items_of(snapshot.drones())) {
    prediction_->correct_drone(unpack_drone(drone), snapshot_tick_);
  }
}

void Replica::remove(std::uint32_t key_bits) {
  const EntityKey key{key_bits};
  if (key.pool() == PoolId::Asteroids) asteroid_index_.erase(view_.asteroids, key.slot());
  if (key.pool() == PoolId::Ships) prediction_->remove_ship(key.slot());
  if (key.pool() == PoolId::Shots) prediction_->remove_shot(key.slot());
  if (key.pool() == PoolId::Drones) prediction_->remove_drone(key.slot());
  if (key.pool() == PoolId::Pickups) pickup_index_.erase(view_.pickups, key.slot());
}

void Replica::note(const sim::Event& event) {
  if (event.kind <= sim::EventKind::RoundOver) events_.push(event);
}

}  // namespace kirkwood::protocol

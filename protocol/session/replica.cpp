#include "protocol/session/replica.hpp"

#include <algorithm>

#include "protocol/session/report_pacer.hpp"
#include "protocol/wire/builder.hpp"
#include "protocol/wire/pool_table.hpp"
#include "protocol/wire/room_messages.hpp"
#include "protocol/wire/rules_codec.hpp"
#include "sim/math/float_mode.hpp"

namespace kirkwood::protocol {
namespace {

// What a welcome may make a client allocate.
constexpr std::uint32_t kMaxAsteroidSlots = 1 << 24;
constexpr std::uint32_t kMaxBodySlots = 1 << 16;

/// Added to the server's tick, so that ticks before its first are no special case.
constexpr sim::Tick kTickOrigin = sim::Tick{1} << 32;

sim::Position origin_of(const wire::Snapshot& snapshot) {
  if (snapshot.origin() != nullptr) return unpack(*snapshot.origin());
  const auto own = items_of(snapshot.own_ships());
  return own.empty() ? sim::Position{} : unpack(own.front().position());
}

template <class Struct>
std::span<const Struct> list_at(const wire::Snapshot& snapshot, flatbuffers::voffset_t field) {
  return items_of(fields_of(snapshot).GetPointer<const flatbuffers::Vector<const Struct*>*>(field));
}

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
  read_own_ships(snapshot);
  const CodecContext context{snapshot_tick_, view_.space, view_.tuning, origin_of(snapshot)};
  read_bodies(snapshot, context);
  read_moves(snapshot, context);
  for (const wire::Event& event : items_of(snapshot.events())) note(unpack(event));
  for (const wire::CompactEvent& event : items_of(snapshot.compact_events()))
    note(expand_event(event, context));
  prediction_->settle(snapshot_tick_, after_gap);
  return true;
}

void Replica::jump_to(sim::Tick tick) {
  if (prediction_ == nullptr) {
    view_.tick = tick;
  } else {
    prediction_->jump_to(tick);
  }
}

bool Replica::read_message(const wire::Message& message) {
  if (const auto* welcome = message.body_as_Welcome()) return read_welcome(*welcome);
  if (prediction_ == nullptr) return false;
  if (const auto* stage = message.body_as_Stage()) read_stage(*stage);
  if (const auto* announcement = message.body_as_Announcement())
    note(unpack(*announcement->event()));
  if (const auto* status = message.body_as_Status()) read_status(*status);
  if (const auto* seat = message.body_as_Seat()) read_seat(*seat);
  if (const auto* scores = message.body_as_Scores()) {
    for (const wire::Score& score : items_of(scores->scores())) {
      if (score.seat() >= roster_.size()) continue;
      roster_[score.seat()].score = {score.points(), score.kills(), score.deaths(), score.lives(),
                                     known(score.status(), sim::ShipStatus::Waiting)};
    }
  }
  read_room_message(message);
  return true;  // Any other kind is from a later release.
}

void Replica::read_room_message(const wire::Message& message) {
  if (const auto* facts = message.body_as_RoomFacts()) facts_ = read_facts(*facts);
  if (const auto* people = message.body_as_People()) people_ = read_people(*people);
  if (const auto* done = message.body_as_RequestDone()) request_done_ = done->number();
  if (const auto* interval = message.body_as_ReportInterval())
    report_interval_ = std::clamp<sim::Tick>(interval->ticks(), 1, ReportPacer::kMaxIntervalTicks);
  if (const auto* link = message.body_as_ReplayLink())
    replay_link_ = ReplayLink(text_of(link->url()));
  if (const auto* chat = message.body_as_Chat()) {
    ChatLine line = read_chat(*chat);
    line.team = view_.team_of(line.seat);
    if (!line.text.empty()) chat_.add(line);
  }
}

void Replica::read_status(const wire::Status& status) {
  const auto ends = status.phase_ends();
  view_.match = {.phase = known(status.phase(), sim::Phase::Playing),
                 .phase_ends = ends ? widen(*ends, snapshot_tick_) : 0,
                 .done = status.bursts(),
                 .winner = status.winner(),
                 .goal = status.goal(),
                 .blue_score = status.blue_score(),
                 .orange_score = status.orange_score(),
                 .winning_team = known(status.winning_team(), sim::Team::None),
                 .results = {status.play_ticks(), status.par_ticks(), status.ships_lost(),
                             known(status.medal(), sim::Medal::None), status.next_level()}};
  stopped_at_ticks_ = status.stopped_at_ticks();
  has_status_ = true;
}

void Replica::read_seat(const wire::Seat& seat) {
  if (seat.seat() >= roster_.size()) return;
  Player& player = roster_[seat.seat()];
  player = {seat.present(), seat.bot(),
            seat.away(),    sim::Name::from(text_of(seat.name())),
            player.score,   known(seat.team(), sim::Team::None),
            seat.ready()};
  view_.teams[seat.seat()] = player.team;
  if (const wire::Tally* tally = seat.tally()) {
    player.tally = {tally->asteroid_points(), tally->enemy_points(), tally->rival_points(),
                    tally->time_points(),     tally->shots_fired(),  tally->shots_hit()};
  }
}

bool Replica::read_welcome(const wire::Welcome& welcome) {
  const auto seats = items_of(welcome.seats());
  sim::Capacities slots;
  bool sound = prediction_ == nullptr && seats.size() <= kMaxSeatsPerClient &&
               std::ranges::all_of(seats, [](sim::SeatId seat) { return seat < sim::kMaxSeats; });
  const auto read_slots = [&](PoolId id, sim::Count& count) {
    const flatbuffers::voffset_t field = kReplication[id].slots_field;
    count = field == 0 ? sim::kMaxSeats : fields_of(welcome).GetField<std::uint32_t>(field, 0);
    sound = sound && count <= (id == PoolId::Asteroids ? kMaxAsteroidSlots : kMaxBodySlots);
  };
  sim::for_each_pool(read_slots, slots);
  if (!sound) return false;

  const auto make_index = [&](PoolId id, sim::Count count) {
    if (!kReplication[id].predicted) indices_[id] = SlotIndex(count);
  };
  sim::for_each_pool(make_index, slots);
  seats_.assign(seats.begin(), seats.end());
  room_ = plain_text(welcome.room(), kMaxRoomNameBytes);
  const sim::Tick tick = view_.tick;
  // Removals of far asteroids wait their turn, so a client may hold more than are in view.
  slots.asteroids = std::min<sim::Count>(slots.asteroids, 3 * kMaxAsteroidsInView);
  view_ = View(slots);
  view_.tick = tick;
  view_.mode = known(welcome.mode(), sim::Mode::Field);
  view_.setup = {known(welcome.difficulty(), sim::Difficulty::Normal), welcome.teams(),
                 welcome.levels()};
  prediction_ = std::make_unique<Prediction>(view_, seats_, welcome.rules_version());
  return true;
}

void Replica::read_stage(const wire::Stage& stage) {
  level_ = read_level_leniently(*stage.level());
  float& range_m = level_.tuning.world_view_range_m;
  if (stage.sight_range() >= 1 && stage.sight_range() < range_m) range_m = stage.sight_range();
  view_.tuning = level_.tuning;
  view_.space = sim::Space(level_.tuning.world_size_m);
  view_.setup.level_index = stage.index();
  const auto clear = [&](auto pool, auto& list) {
    if constexpr (!kReplication[pool].predicted) indices_[pool].clear(list);
  };
  sim::for_each_pool(clear, view_);
  prediction_->clear();
  ++stages_;
}

void Replica::read_own_ships(const wire::Snapshot& snapshot) {
  const auto own = items_of(snapshot.own_ships());
  for (const sim::SeatId seat : seats_) {
    const auto found = std::find_if(own.begin(), own.end(),
                                    [&](const wire::OwnShip& ship) { return ship.seat() == seat; });
    if (found == own.end()) {
      prediction_->remove(sim::PoolTag<PoolId::Ships>(), seat);
    } else {
      ShipView ship = unpack_own_ship(*found);
      const auto index = static_cast<std::size_t>(found - own.begin());
      if (index < kMaxSeatsPerClient)
        ship.missiles = static_cast<std::uint8_t>(snapshot.own_missiles() >> (8 * index));
      prediction_->correct(ship, snapshot_tick_);
    }
  }
}

void Replica::read_bodies(const wire::Snapshot& snapshot, const CodecContext& context) {
  const auto read = [&]<PoolId kId>(sim::PoolTag<kId>, [[maybe_unused]] auto& list) {
    using Codec = PoolCodec<kId>;
    const auto take = [&](const auto& body) {
      if constexpr (kReplication[kId].predicted) {
        prediction_->correct(body, snapshot_tick_);
      } else {
        indices_[kId].put(list, body);
      }
    };
    for (const auto& body : list_at<typename Codec::Packed>(snapshot, kReplication[kId].list_field))
      take(Codec::unpack(body, context));
    if constexpr (constexpr auto kField = kReplication[kId].compact_field; kField != 0) {
      for (const auto& body : list_at<typename Codec::Compact>(snapshot, kField))
        take(Codec::expand(body, context));
    }
  };
  sim::for_each_pool(read, view_);
}

// If the asteroid itself was lost, it will be sent again, whole and up to date.
void Replica::read_moves(const wire::Snapshot& snapshot, const CodecContext& context) {
  const SlotIndex& index = indices_[PoolId::Asteroids];
  for (const wire::AsteroidMove& move : items_of(snapshot.asteroid_moves())) {
    AsteroidView* asteroid = index.find(view_.asteroids, move.slot());
    if (asteroid != nullptr && asteroid->id.generation == move.generation()) {
      unpack_move(move, context, *asteroid);
    }
  }
  for (const wire::CompactMove& move : items_of(snapshot.compact_moves())) {
    AsteroidView* asteroid = index.find(view_.asteroids, slot_of(move));
    if (asteroid != nullptr && is_for(move, asteroid->id)) expand_move(move, context, *asteroid);
  }
}

void Replica::remove(std::uint32_t key_bits) {
  const EntityKey key{key_bits};
  const auto remove_from = [&](auto pool, [[maybe_unused]] auto& list) {
    if (pool != key.pool()) return;
    if constexpr (kReplication[pool].predicted) {
      prediction_->remove(pool, key.slot());
    } else {
      indices_[pool].erase(list, key.slot());
    }
  };
  sim::for_each_pool(remove_from, view_);
}

void Replica::note(const sim::Event& event) {
  if (audience_of(event.kind) != sim::Audience::Nobody) events_.push(event);
}

}  // namespace kirkwood::protocol

#include "server/match/match.hpp"

#include <algorithm>

#include "sim/jobs/thread_pool.hpp"
#include "sim/play/match.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;

/// Counted in ticks, so that a server that was suspended does not blame its clients.
constexpr sim::Tick kSilenceLimitTicks = protocol::ticks_within(protocol::kSilenceLimit);
/// The host repeats a goodbye to a client that keeps talking, but not once it has stopped itself.
constexpr int kGoodbyesAtShutdown = 3;

constexpr const char* kGaveWay =
    "a newcomer needed your place, and others at your address were holding several";

constinit thread_local const Match* ticking = nullptr;

/// A room's own threads. A crash on one of them is put down to the room, like one in its tick.
class RoomJobs final : public sim::JobSystem {
 public:
  RoomJobs(const Match& room, std::unique_ptr<sim::JobSystem> pool)
      : room_(room), pool_(std::move(pool)) {}

  std::size_t thread_count() const override { return pool_->thread_count(); }
  void run(std::size_t count, sim::FunctionRef<void(std::size_t)> job) override {
    pool_->run(count, [&](std::size_t index) {
      const Match* const before = std::exchange(ticking, &room_);
      job(index);
      ticking = before;
    });
  }

 private:
  const Match& room_;
  std::unique_ptr<sim::JobSystem> pool_;
};

std::unique_ptr<sim::JobSystem> jobs_for(const Match& room, const sim::Rules& rules) {
  std::unique_ptr<sim::JobSystem> pool = sim::thread_pool_for(rules);
  return pool != nullptr ? std::make_unique<RoomJobs>(room, std::move(pool)) : nullptr;
}

bool is_shutdown(Reason reason) {
  return reason == Reason::ShuttingDown || reason == Reason::Restarting ||
         reason == Reason::HostLeft;
}

const sim::World& set_up(sim::Simulation& simulation, std::span<const std::uint8_t> state) {
  if (state.empty()) {
    simulation.start();
  } else {
    const std::optional<sim::Error> error = sim::load_state(simulation.world(), state);
    KIRKWOOD_ASSERT(!error);
  }
  return simulation.world();
}

}  // namespace

Match::Match(MatchPlan plan, protocol::Transport& transport)
    : name_(std::move(plan.name)),
      capacities_(sim::capacities_of(plan.rules)),
      snapshot_rate_hz_(plan.snapshot_rate_hz),
      transport_(transport),
      jobs_(jobs_for(*this, plan.rules)),
      simulation_(std::move(plan.rules), {.jobs = jobs_.get()}),
      seating_(set_up(simulation_, plan.state), plan),
      tracker_(simulation_),
      inputs_(capacities_.ships),
      last_inputs_(capacities_.ships),
      clients_(capacities_.ships + kMaxSpectators),
      snapshot_sender_(transport, jobs_.get(), clients_.capacity()),
      message_sender_(plan, world(), tracker_.builder()),

      owned_(plan.owned),
      planned_owner_(plan.owner),
      owner_wait_ticks_(plan.owner ? protocol::ticks_within(kOwnerWait) : 0) {
  has_players_ = seating_.has_players();
  if (seating_.bots() > 0) controllers_.emplace(world());
  if (plan.recording) {
    recorder_ = std::make_shared<replays::Recorder>(world(), std::move(*plan.recording));
  }
}

const Match* Match::ticking_here() {
  return ticking;
}

void Match::tick() {
  if (laying_out_) set_laying_out(false);
  if (closing_) return finish();
  ticking = this;
  take_arrivals();
  prefetch_clients();
  for (std::size_t i = clients_.size(); i-- > 0;)
    read_reports(*clients_[i]);  // it may dismiss them
  seating_.update();
  organise();
  has_players_ = seating_.has_players();
  take_inputs();
  step();
  note_break();
  const bool snapshots_due =
      world().tick() % sim::kTicksPerSecond * snapshot_rate_hz_ % sim::kTicksPerSecond <
      snapshot_rate_hz_;
  if (snapshots_due) {
    for (const ClientSlot* client : clients_) sim::prefetch_bytes(client->replicator);
  }
  read_new_world(snapshots_due);
  if (snapshots_due) send_snapshots();
  ticking = nullptr;
}

bool Match::announce_layout() {
  if (!sim::next_step_may_begin_level(world())) return false;
  set_laying_out(true);
  return true;
}

void Match::set_laying_out(bool laying_out) {
  // Only a large world takes long enough to need the notices, and so the lock.
  if (!is_large(capacities_)) return;
  const std::lock_guard lock(layout_mutex_);
  laying_out_ = laying_out;
}

void Match::send_wait_notices(protocol::Builder& builder) {
  const std::lock_guard lock(layout_mutex_);
  if (!laying_out_) return;
  const protocol::Bytes notice = protocol::write_wait_notice(builder, kLayingOut);
  for (ClientSlot* client : clients_) {
    protocol::DatagramBuffer buffer;
    transport_.send(client->path, client->sealer.seal(notice, buffer));
  }
}

void Match::note_timing(float load, std::uint64_t skipped_ticks, bool crowded) {
  gauges_.load = load;
  gauges_.crowded = crowded;
  gauges_.active_clients =
      std::ranges::count_if(clients_, [](const ClientSlot* client) { return is_active(*client); });
  gauges_.skipped_ticks += skipped_ticks;
  gauges_.tick = world().tick();
  gauges_.level = world().match.level();
  gauges_.clients = clients_.size();
  gauges_.players = seating_.players();
  gauges_.bots = seating_.has_players() ? seating_.bots() : 0;
  gauges_.asteroids = world().asteroids.count();
}

RoomStatus Match::status() const {
  const sim::Rules& rules = world().rules;  // the one part of the world that never changes
  return {name_,
          rules.mode,
          rules.levels[gauges_.level].name,
          gauges_.tick,
          gauges_.clients,
          gauges_.players,
          gauges_.bots,
          gauges_.asteroids,
          gauges_.load,
          gauges_.skipped_ticks};
}

// With a hundred rooms on a thread, all of a room has left the cache since its last tick. Asking
// for every client's part at once lets the waits overlap.
void Match::prefetch_clients() const {
  for (const ClientSlot* client : clients_) {
    sim::prefetch(client->mailbox);
    client->prefetch();
    client->replicator.prefetch_for_reports();
  }
  for (const ClientSlot* client : clients_) {
    client->mailbox.deliveries().prefetch_oldest();
    for (const InputBuffer& buffer : client->inputs) buffer.prefetch(world().tick() + 1);
    for (const sim::SeatId& seat : client->seats) sim::prefetch(seat);
    client->replicator.prefetch_oldest_sent();
  }
}

std::shared_ptr<ClientMailbox> Match::admit(Arrival arrival, const protocol::ChatText& greeting) {
  const auto client = std::make_shared<ClientSlot>(std::move(arrival), capacities_);
  client->greeting = greeting;
  const bool queued = arrivals_.push(client.get());
  KIRKWOOD_ASSERT(queued);
  return {client, &client->mailbox};
}

void Match::take_arrivals() {
  while (seating_.can_change() && arrivals_.pop([&](ClientSlot* client) { seat(*client); })) {
  }
}

bool Match::make_place_for_spectator(const ClientSlot& client) {
  const auto is_spectator = [](const ClientSlot* each) { return each->players.empty(); };
  if (std::cmp_less(std::ranges::count_if(clients_, is_spectator), kMaxSpectators)) return true;
  ClientSlot* hoarder =
      client.origin ? hoarder_of_spectators(clients_.span(), *client.origin) : nullptr;
  if (hoarder == nullptr) return false;
  ++evictions_;
  dismiss(*hoarder, Reason::Other, kGaveWay);
  return true;
}

void Match::seat(ClientSlot& client) {
  if (client.closed_to_newcomers != nullptr && !seating_.knows(client))
    return dismiss(client, client.reason_for_newcomers, client.closed_to_newcomers);
  if (ClientSlot* rival = seating_.rival_of(client)) dismiss(*rival, Reason::Replaced);
  if (client.players.empty() && !make_place_for_spectator(client)) {
    return dismiss(client, Reason::Full, "the room has no place for another spectator");
  }
  evictions_ += seating_.make_way_for(
      client, [&](ClientSlot& hoarder) { dismiss(hoarder, Reason::Other, kGaveWay); });
  if (!seating_.seat(client))
    return dismiss(client, Reason::Full, "the room has too few free seats");
  clients_.push(&client);
  welcome(client);
  std::array<sim::Name, protocol::kMaxSeatsPerClient> names;
  std::ranges::transform(client.seats, names.begin(),
                         [&](sim::SeatId seat) { return seating_.name_at(seat); });
  client.mailbox.post_seating(std::span(names).first(client.seats.size()));
}

void Match::read_reports(ClientSlot& client) {
  const auto read = [&](const Delivery& delivery) {
    client.silent_ticks = 0;
    client.path = delivery.path;
    if (delivery.report.leave) client.leaving = true;
    read_inputs(client, delivery);
    if (!delivery.newest) return;
    const protocol::Report& report = delivery.report;
    client.replicator.acknowledge(report.acks);
    client.replicator.watch(report.watch, report.eye);
    if (std::exchange(client.choices, report.choices) != report.choices) client.idle_ticks = 0;
    if (report.request_number <= client.request_number || client.request_waits) return;
    client.request_number = report.request_number;
    client.request = report.request;
    client.request_waits = true;
    client.idle_ticks = 0;
  };
  ++client.silent_ticks;
  for (std::size_t i = 0; i < kMaxDeliveries && client.mailbox.deliveries().pop(read); ++i) {
  }
  if (!seating_.can_change()) return;
  if (const char* words = client.mailbox.expulsion()) return dismiss(client, Reason::Other, words);
  if (client.leaving) return dismiss(client, Reason::Left);
  if (client.silent_ticks > kSilenceLimitTicks) dismiss(client, Reason::TimedOut);
}

void Match::read_inputs(ClientSlot& client, const Delivery& delivery) const {
  const protocol::Report& report = delivery.report;
  if (report.acks.bits == 0) return;  // It has seen no tick yet.
  const sim::Tick next = world().tick() + 1;
  const sim::Tick newest = protocol::widen(report.tick, next);
  if (delivery.newest) {
    const auto early =
        std::clamp<std::int64_t>(static_cast<std::int64_t>(newest - next), -30000, 30000);
    client.replicator.note_timing({report.tick, static_cast<std::int16_t>(early)});
  }
  // An input names no seat: its place in the list picks one of this client's own.
  const std::size_t seats = client.inputs.size();
  for (std::size_t i = 0; seats > 0 && i < report.input_count; ++i) {
    client.inputs[i % seats].put(newest - i / seats, report.inputs[i], next);
  }
}

void Match::dismiss(ClientSlot& client, Reason reason, const char* detail) {
  const bool shutdown = is_shutdown(reason);
  const bool may_return = reason == Reason::TimedOut || reason == Reason::Replaced;
  // A room that closes keeps its seats, so that the recording ends with everyone in it.
  if (!closed_) seating_.release(client, may_return);
  if (!may_return && !client.players.empty() && client.players[0].token == planned_owner_)
    planned_owner_.reset();
  has_players_ = seating_.has_players();
  clients_.remove_if([&](const ClientSlot* each) { return each == &client; });
  for (int i = 0; i < (shutdown ? kGoodbyesAtShutdown : 1); ++i) {
    protocol::DatagramBuffer buffer;
    const protocol::Bytes goodbye = protocol::write_goodbye(tracker_.builder(), reason, detail);
    transport_.send(client.path, client.sealer.seal(goodbye, buffer));
  }
  client.mailbox.post_departure({reason, detail, client.sealer});
}

void Match::take_inputs() {
  const sim::Tick tick = world().tick() + 1;
  std::swap(inputs_, last_inputs_);
  std::ranges::fill(inputs_, sim::Input{});
  for (ClientSlot* client : clients_) {
    bool moved = false;
    bool can_fly = false;
    for (std::size_t i = 0; i < client->seats.size(); ++i) {
      const sim::SeatId seat = client->seats[i];
      inputs_[seat] = client->inputs[i].take(tick);
      moved = moved || inputs_[seat] != last_inputs_[seat];
      can_fly = can_fly || world().ships.status[seat] != sim::ShipStatus::Out;
    }
    // A player who is out of lives can only wait.
    client->idle_ticks = moved ? 0 : client->idle_ticks + (can_fly ? 1 : 0);
  }
}

void Match::step() {
  if (controllers_) controllers_->fly(simulation_, inputs_);
  const sim::TickInput input{seating_.commands(), inputs_};
  if (recorder_) recorder_->before_step(world(), input);
  const bool layout = announce_layout();
  simulation_.step(input);
  if (layout) set_laying_out(false);
  tracker_.note_step(inputs_);
  seating_.clear_commands();
}

// Hashing the world, and catching up with its changes, only read it. So with a second thread they
// run side by side, and the physics does now what it would at the start of the next step.
void Match::read_new_world(bool for_snapshots) {
  const auto record = [&] {
    if (recorder_) recorder_->after_step(world());
  };
  if (for_snapshots) return sim::side_by_side(jobs_.get(), record, [&] { tracker_.prepare(); });
  if (jobs_ == nullptr) return record();
  sim::side_by_side(jobs_.get(), record, [&] { simulation_.refreshed_physics(); });
}

void Match::send_snapshots() {
  for (const ClientSlot* client : clients_) client->replicator.prefetch_for_sending();
  for (ClientSlot* client : clients_) message_sender_.bring_up_to_date(*client);
  snapshot_sender_.send(tracker_, clients_.span());
  tracker_.finish();
}

void Match::finish() {
  if (std::exchange(closed_, true)) return;
  while (arrivals_.pop(
      [&](ClientSlot* client) { dismiss(*client, closing_reason_, closing_detail_); })) {
  }
  while (!clients_.empty()) dismiss(*clients_[0], closing_reason_, closing_detail_);
  if (recorder_) {
    const bool interrupted = has_players_ && is_shutdown(closing_reason_);
    recorder_->finish(world(),
                      interrupted ? replays::Ending::Interrupted : replays::Ending::Finished);
  }
}

}  // namespace kirkwood::server

#include "server/room/room.hpp"

#include <algorithm>

#include "replays/setup/second_thread.hpp"
#include "sim/play/match.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;

/// Counted in ticks, so that a server that was suspended does not blame its clients.
constexpr sim::Tick kSilenceLimitTicks = protocol::ticks_within(protocol::kSilenceLimit);
/// The host repeats a goodbye to a client that keeps talking, but not once it has stopped itself.
constexpr int kGoodbyesAtShutdown = 3;

constexpr std::uint32_t kRateAfterWaitHz = 15;
constexpr const char* kGaveWay =
    "a newcomer needed your place, and others at your address were holding several";

constinit thread_local const Room* ticking = nullptr;

bool is_shutdown(Reason reason) {
  return reason == Reason::ShuttingDown || reason == Reason::Restarting;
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

Room::Room(RoomPlan plan, protocol::Transport& transport)
    : name_(std::move(plan.name)),
      capacities_(sim::capacities_of(plan.rules)),
      snapshot_rate_hz_(plan.snapshot_rate_hz),
      transport_(transport),
      partner_(replays::partner_for(plan.rules)),
      simulation_(std::move(plan.rules), {.partner = partner_.get()}),
      seating_(set_up(simulation_, plan.state), plan),
      broadcast_(simulation_),
      inputs_(capacities_.ships),
      last_inputs_(capacities_.ships),
      links_(capacities_.ships + kMaxSpectators) {
  has_players_ = seating_.has_players();
  if (seating_.bots() > 0) crew_.emplace(world());
  if (plan.recording) {
    recorder_ = std::make_shared<replays::Recorder>(world(), std::move(*plan.recording));
  }
}

const Room* Room::ticking_here() {
  return ticking;
}

void Room::tick() {
  if (laying_out_) set_laying_out(false);
  if (closing_) return finish();
  ticking = this;
  take_arrivals();
  prefetch_links();
  for (std::size_t i = links_.size(); i-- > 0;) read_reports(*links_[i]);  // it may dismiss them
  seating_.update();
  has_players_ = seating_.has_players();
  take_inputs();
  step();
  sim::count_down(frequent_ticks_);
  const std::uint32_t rate_hz =
      std::max(snapshot_rate_hz_, frequent_ticks_ > 0 ? kRateAfterWaitHz : 0);
  if (world().tick() % sim::kTicksPerSecond * rate_hz % sim::kTicksPerSecond < rate_hz) {
    send_snapshots();
  }
  ticking = nullptr;
}

bool Room::announce_layout() {
  if (!sim::next_step_may_begin_level(world())) return false;
  set_laying_out(true);
  return true;
}

void Room::set_laying_out(bool laying_out) {
  // Only a large world takes long enough to need the notices, and so the lock.
  if (!is_large(capacities_)) return;
  const std::lock_guard lock(layout_mutex_);
  laying_out_ = laying_out;
  layout_tick_ = world().tick();
}

void Room::send_wait_notices(protocol::Builder& builder) {
  const std::lock_guard lock(layout_mutex_);
  if (!laying_out_) return;
  frequent_ticks_ = sim::kTicksPerSecond;
  const protocol::Bytes notice =
      protocol::write_wait_notice(builder, "the next level is being laid out", layout_tick_);
  for (Link* link : links_) {
    protocol::DatagramBuffer buffer;
    transport_.send(link->path, link->sealer.seal(notice, buffer));
  }
}

void Room::note_timing(float load, std::uint64_t skipped_ticks, bool crowded) {
  gauges_.load = load;
  gauges_.crowded = crowded;
  gauges_.active_clients =
      std::ranges::count_if(links_, [](const Link* link) { return is_active(*link); });
  gauges_.skipped_ticks += skipped_ticks;
  gauges_.tick = world().tick();
  gauges_.level = world().match.level();
  gauges_.clients = links_.size();
  gauges_.players = seating_.players();
  gauges_.bots = seating_.has_players() ? seating_.bots() : 0;
  gauges_.asteroids = world().asteroids.count();
}

RoomStatus Room::status() const {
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
void Room::prefetch_links() const {
  for (const Link* link : links_) {
    sim::prefetch(*link);
    sim::prefetch_bytes(link->path);
    sim::prefetch_bytes(link->replicator);
    sim::prefetch_bytes(link->inputs);
  }
  for (const Link* link : links_) {
    link->deliveries.prefetch_oldest();
    for (const InputBuffer& buffer : link->inputs) buffer.prefetch(world().tick() + 1);
    for (const sim::SeatId& seat : link->seats) sim::prefetch(seat);
    link->replicator.prefetch();
  }
}

void Room::take_arrivals() {
  while (seating_.can_change() && arrivals_.pop([&](Link* link) { seat(*link); })) {
  }
}

bool Room::make_place_for_spectator(const Link& link) {
  const auto is_spectator = [](const Link* each) { return each->players.empty(); };
  if (std::cmp_less(std::ranges::count_if(links_, is_spectator), kMaxSpectators)) return true;
  Link* hoarder = link.origin ? hoarder_of_spectators(links_.span(), *link.origin) : nullptr;
  if (hoarder == nullptr) return false;
  ++evictions_;
  dismiss(*hoarder, Reason::Other, kGaveWay);
  return true;
}

void Room::seat(Link& link) {
  if (link.needs_held_seats && !seating_.knows(link)) return dismiss(link, Reason::Full, kTooBusy);
  if (Link* rival = seating_.rival_of(link)) dismiss(*rival, Reason::Replaced);
  if (link.players.empty() && !make_place_for_spectator(link)) {
    return dismiss(link, Reason::Full, "the room has no place for another spectator");
  }
  evictions_ += seating_.make_way_for(
      link, [&](Link& hoarder) { dismiss(hoarder, Reason::Other, kGaveWay); });
  if (!seating_.seat(link)) return dismiss(link, Reason::Full, "the room has too few free seats");
  links_.push(&link);
  link.replicator.welcome(broadcast_, name_, link.seats.span());
  if (link.was_kept_waiting) frequent_ticks_ = sim::kTicksPerSecond;
  link.seated = true;
}

void Room::read_reports(Link& link) {
  const auto read = [&](const Delivery& delivery) {
    link.silent_ticks = 0;
    link.path = delivery.path;
    if (delivery.report.leave) link.reason = Reason::Left;
    read_inputs(link, delivery);
    if (!delivery.newest) return;
    link.replicator.acknowledge(delivery.report.acks);
    link.replicator.watch(delivery.report.watch);
  };
  ++link.silent_ticks;
  for (std::size_t i = 0; i < kMaxDeliveries && link.deliveries.pop(read); ++i) {
  }
  if (!seating_.can_change()) return;
  if (link.reason == Reason::Left) return dismiss(link, Reason::Left);
  if (link.silent_ticks > kSilenceLimitTicks) dismiss(link, Reason::TimedOut);
}

void Room::read_inputs(Link& link, const Delivery& delivery) const {
  const protocol::Report& report = delivery.report;
  if (report.acks.bits == 0) return;  // It has seen no tick yet.
  const sim::Tick next = world().tick() + 1;
  const sim::Tick newest = protocol::widen(report.tick, next);
  if (delivery.newest) {
    const auto early =
        std::clamp<std::int64_t>(static_cast<std::int64_t>(newest - next), -30000, 30000);
    link.replicator.note_timing({report.tick, static_cast<std::int16_t>(early)});
  }
  // An input names no seat: its place in the list picks one of this link's own.
  const std::size_t seats = link.inputs.size();
  for (std::size_t i = 0; seats > 0 && i < report.input_count; ++i) {
    link.inputs[i % seats].put(newest - i / seats, report.inputs[i], next);
  }
}

void Room::dismiss(Link& link, Reason reason, const char* detail) {
  const bool shutdown = is_shutdown(reason);
  // When the room closes the seats stay as they are, so that the recording ends with everyone in
  // it.
  if (!closed_) seating_.release(link, reason == Reason::TimedOut || reason == Reason::Replaced);
  has_players_ = seating_.has_players();
  links_.remove_if([&](const Link* each) { return each == &link; });
  for (int i = 0; i < (shutdown ? kGoodbyesAtShutdown : 1); ++i) {
    protocol::DatagramBuffer buffer;
    const protocol::Bytes goodbye = protocol::write_goodbye(broadcast_.builder(), reason, detail);
    transport_.send(link.path, link.sealer.seal(goodbye, buffer));
  }
  link.reason = reason;
  link.detail = detail;
  link.closed = true;
}

void Room::take_inputs() {
  const sim::Tick tick = world().tick() + 1;
  std::swap(inputs_, last_inputs_);
  std::ranges::fill(inputs_, sim::Input{});
  for (Link* link : links_) {
    bool moved = false;
    bool can_fly = false;
    for (std::size_t i = 0; i < link->seats.size(); ++i) {
      const sim::SeatId seat = link->seats[i];
      inputs_[seat] = link->inputs[i].take(tick);
      moved = moved || inputs_[seat] != last_inputs_[seat];
      can_fly = can_fly || world().ships.status[seat] != sim::ShipStatus::Out;
    }
    // A player who is out of lives can only wait.
    link->idle_ticks = moved ? 0 : link->idle_ticks + (can_fly ? 1 : 0);
  }
}

void Room::step() {
  if (crew_) crew_->fly(simulation_, inputs_);
  const sim::TickInput input{seating_.commands(), inputs_};
  if (recorder_) recorder_->before_step(world(), input);
  const bool layout = announce_layout();
  simulation_.step(input);
  if (layout) set_laying_out(false);
  if (recorder_) recorder_->after_step(world());
  broadcast_.note_step(inputs_);
  seating_.clear_commands();
}

void Room::send_snapshots() {
  broadcast_.prepare();
  for (Link* link : links_) {
    link->replicator.send(broadcast_, link->sealer,
                          [&](protocol::Bytes datagram) { transport_.send(link->path, datagram); });
  }
  broadcast_.finish();
}

void Room::finish() {
  if (std::exchange(closed_, true)) return;
  while (arrivals_.pop([&](Link* link) { dismiss(*link, closing_reason_, closing_detail_); })) {
  }
  while (!links_.empty()) dismiss(*links_[0], closing_reason_, closing_detail_);
  if (recorder_) {
    const bool interrupted = has_players_ && is_shutdown(closing_reason_);
    recorder_->finish(world(),
                      interrupted ? replays::Ending::Interrupted : replays::Ending::Finished);
  }
}

}  // namespace kirkwood::server

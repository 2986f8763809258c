#include "server/match/match.hpp"

#include <algorithm>

#include "sim/jobs/thread_pool.hpp"
#include "sim/play/match.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::server {
namespace {

/// The end of the results counts as a break. The main thread looks ten times within it.
constexpr sim::Tick kBreakTicks = sim::kTicksPerSecond / 2;

constinit thread_local const Match* ticking = nullptr;

/// A match's own threads. A crash on one of them is put down to the match, like one in its tick.
class MatchJobs final : public sim::JobSystem {
 public:
  MatchJobs(const Match& match, std::unique_ptr<sim::JobSystem> pool)
      : match_(match), pool_(std::move(pool)) {}

  std::size_t thread_count() const override { return pool_->thread_count(); }
  void run(std::size_t count, sim::FunctionRef<void(std::size_t)> job) override {
    pool_->run(count, [&](std::size_t index) {
      const Match* const before = std::exchange(ticking, &match_);
      job(index);
      ticking = before;
    });
  }

 private:
  const Match& match_;
  std::unique_ptr<sim::JobSystem> pool_;
};

std::unique_ptr<sim::JobSystem> jobs_for(const Match& match, const sim::Rules& rules) {
  std::unique_ptr<sim::JobSystem> pool = sim::thread_pool_for(rules);
  return pool != nullptr ? std::make_unique<MatchJobs>(match, std::move(pool)) : nullptr;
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
      jobs_(jobs_for(*this, plan.rules)),
      simulation_(std::move(plan.rules), {.jobs = jobs_.get()}),
      seating_(set_up(simulation_, plan.state), plan),
      tracker_(simulation_),
      inputs_(capacities_.ships),
      last_inputs_(capacities_.ships),
      clients_(world(), seating_, gauges_, transport, tracker_.builder()),
      snapshot_sender_(transport, jobs_.get(), clients_.capacity()),
      lobby_(plan, world(), tracker_.builder(), mailbox_) {
  gauges_.has_players = mailbox_.awaits_players = seating_.has_players();
  const sim::Ships& ships = world().ships;
  for (const sim::Slot seat : ships.live()) {
    if (ships.bot[seat] == 0)
      resumed_seats_.push_back({ships.token[seat], seating_.name_at(seat), ships.team[seat]});
  }
  if (!plan.state.empty()) note_phase();
  if (seating_.may_have_bots()) controllers_.emplace(world());
  if (plan.recording) {
    recorder_ = std::make_shared<replays::Recorder>(world(), std::move(*plan.recording));
  }
}

const Match* Match::ticking_here() {
  return ticking;
}

bool Match::pair_ticks(bool is_wanted) {
  const bool snapshots_are_on_even_ticks = sim::kTicksPerSecond / 2 % snapshot_rate_hz_ == 0;
  const bool is_paired = is_wanted && snapshots_are_on_even_ticks;
  lobby_.ask_for_reports_every(is_paired ? 2 : 1);
  return is_paired && world().tick() % 2 == 0 && !pauses();
}

void Match::tick(protocol::Time was_due) {
  if (laying_out_) set_laying_out(false);
  if (closing_) return finish();
  ticking = this;
  take_arrivals();
  clients_.read_reports(was_due);
  if (pauses()) {
    wait_for_drain();
  } else {
    step();
    note_phase();
    const bool snapshots_due =
        world().tick() % sim::kTicksPerSecond * snapshot_rate_hz_ % sim::kTicksPerSecond <
        snapshot_rate_hz_;
    if (snapshots_due) {
      for (const ClientSlot* client : clients_.list()) sim::prefetch_bytes(client->replicator);
    }
    read_new_world(snapshots_due);
    if (snapshots_due) send_snapshots();
  }
  ticking = nullptr;
}

void Match::take_arrivals() {
  const auto free_seat = [&](const sim::TokenHash& token) { seating_.free_held_seat(token); };
  while (seating_.can_change() && mailbox_.seats_to_free.pop(free_seat)) {
  }
  clients_.take_arrivals([&](ClientSlot& client) {
    client.replicator.welcome(tracker_, name_, client.seats.span());
    lobby_.greet(client);
  });
}

void Match::wait_for_drain() {
  // Whoever comes or goes takes a step to reach the world and its recording. The last step before
  // the round is kept back.
  if (!seating_.commands().empty() && world().match.phase_ticks() > 1) {
    step();
    read_new_world(false);
  }
  if (paused_ticks_++ % protocol::ticks_within(kWaitNoticeInterval) != 0) return;
  const char* reason = mailbox_.restarts ? "the server restarts once the other rooms finish"
                                         : "the server stops once the other rooms finish";
  clients_.send_to_all(protocol::write_wait_notice(tracker_.builder(), reason));
}

void Match::step() {
  seating_.update();
  lobby_.update(clients_, seating_);
  if (gauges_.has_players != seating_.has_players()) gauges_.has_players = seating_.has_players();
  std::swap(inputs_, last_inputs_);
  clients_.take_inputs(inputs_, last_inputs_);
  if (controllers_) controllers_->fly(simulation_, inputs_);

  const sim::TickInput input{seating_.commands(), inputs_};
  if (recorder_) recorder_->before_step(world(), input);
  const bool layout = announce_layout();
  simulation_.step(input);
  if (layout) set_laying_out(false);
  tracker_.note_step(inputs_);
  if (!input.commands.empty()) clients_.post_teams();
  seating_.clear_commands();
}

void Match::note_phase() {
  const sim::Match& match = world().match;
  const sim::Phase phase = match.phase();
  const bool warms_up = phase == sim::Phase::WarmUp;
  const bool counts_down = phase == sim::Phase::Countdown;
  const bool results_end = sim::shows_results(phase) && match.phase_ticks() <= kBreakTicks;
  has_played_ = has_played_ || (!counts_down && !warms_up);
  // A match's first countdown belongs to its round: those players have had no other.
  before_round_ =
      (counts_down && has_played_) || results_end || (warms_up && match.phase_ticks() > 0);

  const bool in_round = world().mode().goal != sim::Goal::None && !warms_up && !before_round_;
  const bool carries_on = phase == sim::Phase::LevelCleared ||
                          (counts_down && world().mode().levels_in_order && match.level() > 0);
  const bool afresh = (warms_up || results_end || (counts_down && has_played_)) && !carries_on;
  // Each store is costly, and these seldom change.
  if (gauges_.in_round != in_round) gauges_.in_round = in_round;
  if (gauges_.may_start_afresh != afresh) gauges_.may_start_afresh = afresh;
}

bool Match::announce_layout() {
  if (pauses() || !sim::next_step_may_begin_level(world())) return false;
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
  if (laying_out_) clients_.send_to_all(protocol::write_wait_notice(builder, kLayingOut));
}

void Match::note_timing(float load, std::uint64_t skipped_ticks, bool crowded) {
  gauges_.load = load;
  gauges_.crowded = crowded;
  gauges_.active_clients = std::ranges::count_if(
      clients_.list(), [](const ClientSlot* client) { return is_active(*client); });
  gauges_.skipped_ticks += skipped_ticks;
  gauges_.tick = world().tick();
  gauges_.level = world().match.level();
  gauges_.clients = clients_.list().size();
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

std::shared_ptr<ClientMailbox> Match::admit(Arrival arrival, const protocol::ChatText& greeting,
                                            const sim::Name& spectator_name) {
  const auto client = std::make_shared<ClientSlot>(std::move(arrival), capacities_);
  client->greeting = greeting;
  client->spectator_name = spectator_name;
  clients_.admit(*client);
  return {client, &client->mailbox};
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
  for (const ClientSlot* client : clients_.list()) client->replicator.prefetch_for_sending();
  for (ClientSlot* client : clients_.list()) lobby_.bring_up_to_date(*client);
  snapshot_sender_.send(tracker_, clients_.list());
  tracker_.finish();
}

void Match::finish() {
  if (std::exchange(closed_, true)) return;
  clients_.dismiss_all(farewell_);
  if (!recorder_) return;
  const bool interrupted = seating_.has_players() && farewell_.is_shutdown();
  recorder_->finish(world(),
                    interrupted ? replays::Ending::Interrupted : replays::Ending::Finished);
}

}  // namespace kirkwood::server

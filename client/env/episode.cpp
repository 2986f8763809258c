#include "client/env/episode.hpp"

#include "client/env/action.hpp"
#include "client/env/observation.hpp"
#include "client/env/rewards.hpp"
#include "protocol/autopilot/named_skills.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::env {

Episode::Episode(const Setup& setup, sim::Count index)
    : setup_(setup),
      inputs_(setup.rules.seats),
      delayed_(setup.delay * setup.learners.size()),
      simulation_(std::make_unique<sim::Simulation>(setup.rules)),
      index_(index) {
  if (setup.learners.size() < setup.rules.seats)
    bots_ = std::make_unique<autopilot::BotControllers>(world());
}

void Episode::reset() {
  std::uint64_t state = reset_seed_;
  reset(sim::Random(state).next());
}

void Episode::reset(std::uint64_t seed) {
  prepare_recording(seed);
  seed_ = reset_seed_ = seed;
  simulation_->world().start_afresh(seed);
  simulation_->start();
  std::ranges::fill(inputs_, sim::Input());
  std::ranges::fill(delayed_, sim::Input());
  restart_bots();
  begin_recording(false);
  take_tick(setup_.joins);
}

void Episode::restart_bots() {
  if (!bots_) return;
  bots_->restart(seed_, [&](sim::SeatId seat) {
    return autopilot::skill_for(setup_.skills[seat].value_or(sim::BotSkill::Usual), world().mode());
  });
}

bool Episode::is_terminated() const {
  if (sim::shows_results(world().match.phase())) return true;
  const auto is_out = [&](sim::SeatId seat) {
    return world().ships.status[seat] == sim::ShipStatus::Out;
  };
  return !setup_.learners.empty() && std::ranges::all_of(setup_.learners, is_out);
}

void Episode::take_tick(std::span<const sim::Command> commands) {
  if (bots_) bots_->fly(*simulation_, inputs_);
  const sim::TickInput input{commands, inputs_};
  if (recording_) recording_->before_step(input);
  simulation_->step(input);
  if (recording_) recording_->after_step();
}

void Episode::note_damage(std::span<KirkwoodRewardParts> parts) const {
  for (const sim::Event& event : simulation_->events()) {
    if (event.kind != sim::EventKind::ShipHit && event.kind != sim::EventKind::ShipBumped) continue;
    const auto learner = std::ranges::find(setup_.learners, event.victim);
    if (learner != setup_.learners.end())
      parts[learner - setup_.learners.begin()].damage += event.size / world().tuning().ship_shield;
  }
}

void Episode::step(std::span<const KirkwoodAction> actions, std::span<KirkwoodRewardParts> parts) {
  const std::span<const sim::SeatId> learners = setup_.learners;
  std::array<Counts, sim::kMaxSeats> before;  // NOLINT(*-member-init): only the learners' are used
  for (std::size_t i = 0; i < learners.size(); ++i) {
    before[i] = Counts(world().ships, learners[i]);
    parts[i] = {};
  }
  bool has_ended = false;
  for (sim::Count tick = 0; tick < setup_.repeat && !has_ended; ++tick) {
    for (std::size_t i = 0; i < learners.size(); ++i) {
      sim::Input& input = inputs_[learners[i]] = input_of(actions[i]);
      if (setup_.delay > 0)
        std::swap(input, delayed_[world().tick() % setup_.delay * learners.size() + i]);
    }
    take_tick({});
    note_damage(parts);
    has_ended = world().tick() >= setup_.max_ticks || is_terminated();
  }
  for (std::size_t i = 0; i < learners.size(); ++i) {
    Counts(world().ships, learners[i]).put_gains(before[i], parts[i]);
    if (has_ended && is_terminated()) parts[i].outcome = outcome_for(world(), learners[i]);
  }
  if (has_ended) end_recording();
}

void Episode::observe(std::span<KirkwoodObservation> observations) {
  for (std::size_t i = 0; i < observations.size(); ++i)
    env::observe(*simulation_, setup_.sight_m, setup_.learners[i], observations[i]);
}

void Episode::for_each_field(auto& visit) {
  visit(seed_);
  for (sim::Input& input : delayed_) {
    for (std::size_t axis = 0; axis < 3; ++axis) visit(input.thrust[axis], input.turn[axis]);
    visit(input.buttons);
  }
  for (std::size_t seat = 0; seat < setup_.skills.size(); ++seat) {
    if (setup_.skills[seat]) bots_->pilots()[seat].for_each_field(visit);
  }
}

void Episode::save(std::vector<std::uint8_t>& bytes) {
  StateWriter writer(bytes, setup_.fingerprint);
  for_each_field(writer);
  writer.finish(world());
}

std::optional<sim::Error> Episode::load(std::span<const std::uint8_t> bytes) {
  sim::Result<StateReader> reader = StateReader::open(bytes, setup_.fingerprint);
  if (!reader) return reader.error();
  restart_bots();  // for their skills
  for_each_field(*reader);
  if (std::optional<sim::Error> error = reader->finish(simulation_->world())) return error;
  if (has_begun() && world().ships.count() == setup_.rules.seats) return std::nullopt;
  return sim::Error{"the saved state is damaged: a seat is empty"};
}

void Episode::restore(std::span<const std::uint8_t> bytes, std::uint64_t seed) {
  if (!has_begun()) reset_seed_ = seed + index_;
  prepare_recording(seed);
  const std::optional<sim::Error> error = load(bytes);
  KIRKWOOD_ASSERT(!error);
  if (!is_terminated() && !is_truncated()) begin_recording(true);
}

/// A replay holds its world's rules, so those must have the episode's own seed.
void Episode::prepare_recording(std::uint64_t seed) {
  if (setup_.record_folder.empty()) return;
  end_recording();
  sim::Rules rules = setup_.rules;
  rules.seed = seed;
  simulation_ = std::make_unique<sim::Simulation>(std::move(rules));
}

void Episode::begin_recording(bool is_restored) {
  if (setup_.record_folder.empty()) return;
  const std::string stem = "world-" + std::to_string(index_) + "-seed-" + std::to_string(seed_);
  replay_path_ = setup_.record_folder / (stem + ".kwr");
  for (int run = 2; os::name_is_taken(replay_path_); ++run)
    replay_path_ = setup_.record_folder / (stem + "-run-" + std::to_string(run) + ".kwr");
  recording_ = std::make_unique<replays::OfflineRecording>(
      world(), replay_path_, replays::Header{.room = "main", .is_altered = is_restored});
}

void Episode::end_recording() {
  if (!recording_) return;
  if (const auto failure = recording_->finish()) failure_ = {failure->writing};
  recording_.reset();
}

}  // namespace kirkwood::env

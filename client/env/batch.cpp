#include "client/env/batch.hpp"

#include <atomic>

#include "client/env/action.hpp"
#include "client/env/rewards.hpp"
#include "sim/jobs/thread_pool.hpp"
#include "sim/math/float_mode.hpp"

namespace kirkwood::env {
namespace {

/// A step of small worlds takes about as long as waking a thread.
constexpr std::chrono::microseconds kStayAwake{200};

sim::Error not_begun() {
  return {"the batch must be reset first"};
}

}  // namespace

Batch::Batch(Setup setup)
    : setup_(std::move(setup)),
      observations_(setup_.worlds * setup_.learners.size()),
      rewards_(observations_.size()),
      reward_parts_(observations_.size()),
      scores_(observations_.size()),
      terminated_(std::make_unique<bool[]>(setup_.worlds)),
      truncated_(std::make_unique<bool[]>(setup_.worlds)),
      seeds_(setup_.worlds),
      ticks_(setup_.worlds),
      winners_(setup_.worlds, -1) {
  episodes_.reserve(setup_.worlds);
  for (sim::Count world = 0; world < setup_.worlds; ++world) episodes_.emplace_back(setup_, world);
  if (setup_.threads > 1) jobs_ = sim::start_thread_pool(setup_.threads, kStayAwake);
}

Batch::~Batch() {
  for (Episode& episode : episodes_) episode.end_recording();
}

KirkwoodArrays Batch::arrays() const {
  return {.worlds = setup_.worlds,
          .seats = static_cast<std::uint32_t>(setup_.learners.size()),
          .observations = observations_.data(),
          .rewards = rewards_.data(),
          .reward_parts = reward_parts_.data(),
          .scores = scores_.data(),
          .terminated = terminated_.get(),
          .truncated = truncated_.get(),
          .seeds = seeds_.data(),
          .ticks = ticks_.data(),
          .winners = winners_.data()};
}

Batch::Problem Batch::check_world(sim::Count world) const {
  if (episodes_.empty()) return sim::Error{"the batch is closed"};
  if (world < episodes_.size()) return std::nullopt;
  return sim::Error{"there is no world " + std::to_string(world) + "; they are 0 to " +
                    std::to_string(episodes_.size() - 1)};
}

Batch::Problem Batch::check_actions(std::span<const KirkwoodAction> actions) const {
  if (actions.size() != observations_.size()) {
    return sim::Error{"a step takes " + std::to_string(observations_.size()) +
                      " actions, one for each seat of each world, not " +
                      std::to_string(actions.size())};
  }
  const auto wrong = std::ranges::find_if_not(actions, is_finite);
  if (wrong == actions.end()) return std::nullopt;
  const auto place = static_cast<std::size_t>(wrong - actions.begin());
  return sim::Error{"the action for seat " + std::to_string(place % setup_.learners.size()) +
                    " of world " + std::to_string(place / setup_.learners.size()) +
                    " has a NaN or an infinity"};
}

void Batch::publish(sim::Count world) {
  Episode& episode = episodes_[world];
  const sim::World& state = episode.world();
  episode.observe(seats_of(world, std::span(observations_)));
  for (std::size_t i = 0; i < setup_.learners.size(); ++i) {
    const std::size_t place = world * setup_.learners.size() + i;
    rewards_[place] = reward_of(reward_parts_[place], setup_.reward_weights);
    scores_[place] = state.ships.score[setup_.learners[i]];
  }
  // Written only on a change, since neighbouring threads share these arrays' cache lines.
  const bool is_terminated = episode.is_terminated();
  const bool is_truncated = episode.is_truncated();
  if (terminated_[world] != is_terminated) terminated_[world] = is_terminated;
  if (truncated_[world] != is_truncated) truncated_[world] = is_truncated;
  ticks_[world] = state.tick();
  winners_[world] = state.match.winner() == sim::kNoSeat ? -1 : state.match.winner();
}

void Batch::publish_start(sim::Count world) {
  const sim::StandardFloatMode float_mode;
  std::ranges::fill(seats_of(world, std::span(reward_parts_)), KirkwoodRewardParts{});
  seeds_[world] = episodes_[world].seed();
  publish(world);
}

Batch::Problem Batch::take_failure() {
  Problem first;
  if (setup_.record_folder.empty()) return first;
  for (Episode& episode : episodes_) {
    Problem failure = episode.take_failure();
    if (!first) first = std::move(failure);
  }
  return first;
}

Batch::Problem Batch::for_all(auto work) {
  std::atomic<bool> is_out_of_memory = false;
  const sim::StandardFloatMode float_mode;
  sim::in_parts(jobs_.get(), [&](sim::Part part) {
    try {
      for (Episode& episode : part.of(std::span(episodes_)))
        work(episode, static_cast<sim::Count>(&episode - episodes_.data()));
    } catch (const std::bad_alloc&) {
      is_out_of_memory = true;
    }
  });
  if (is_out_of_memory)
    return sim::Error{"memory ran out while a replay was begun; reset the batch"};
  return take_failure();
}

Batch::Problem Batch::reset(std::uint64_t seed) {
  if (Problem problem = check_world(0)) return problem;
  return for_all([&](Episode& episode, sim::Count world) {
    episode.reset(seed + world);
    publish_start(world);
  });
}

Batch::Problem Batch::reset_world(sim::Count world, std::optional<std::uint64_t> seed) {
  if (Problem problem = check_world(world)) return problem;
  if (!seed && !episodes_[world].has_begun())
    return sim::Error{"a world's first reset needs a seed"};
  seed ? episodes_[world].reset(*seed) : episodes_[world].reset();
  publish_start(world);
  return episodes_[world].take_failure();
}

Batch::Problem Batch::step(std::span<const KirkwoodAction> actions) {
  if (Problem problem = check_world(0)) return problem;
  if (std::ranges::count(ticks_, 0U) > 0) return not_begun();
  if (Problem problem = check_actions(actions)) return problem;
  return for_all([&](Episode& episode, sim::Count world) {
    if (terminated_[world] || truncated_[world]) {
      episode.reset();
      return publish_start(world);
    }
    episode.step(seats_of(world, actions), seats_of(world, std::span(reward_parts_)));
    publish(world);
  });
}

sim::Result<std::span<const std::uint8_t>> Batch::save(sim::Count world) {
  if (Problem problem = check_world(world)) return *problem;
  if (!episodes_[world].has_begun()) return not_begun();
  episodes_[world].save(saved_);
  return std::span<const std::uint8_t>(saved_);
}

Batch::Problem Batch::restore(sim::Count world, std::span<const std::uint8_t> bytes) {
  if (Problem problem = check_world(world)) return problem;
  if (!trial_) trial_.emplace(setup_, 0);
  if (Problem problem = trial_->load(bytes)) return problem;
  episodes_[world].restore(bytes, trial_->seed());
  publish_start(world);
  return episodes_[world].take_failure();
}

sim::Result<const char*> Batch::replay_path(sim::Count world) const {
  if (Problem problem = check_world(world)) return *problem;
  const std::filesystem::path& path = episodes_[world].replay_path();
  if (path.empty()) return sim::Error{"that world has recorded nothing"};
  return path.c_str();
}

Batch::Problem Batch::close() {
  for (Episode& episode : episodes_) episode.end_recording();
  Problem failure = take_failure();
  episodes_ = std::vector<Episode>();
  trial_.reset();
  jobs_.reset();
  return failure;
}

}  // namespace kirkwood::env

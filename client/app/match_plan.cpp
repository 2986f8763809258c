#include "client/app/match_plan.hpp"

#include <charconv>
#include <cstring>

#include "client/app/pacing.hpp"

namespace kirkwood::client {
namespace {

/// 0 for a file's name, or for several numbers.
std::uint32_t level_number(const std::string& level) {
  std::uint32_t number = 0;
  const char* end = level.data() + level.size();
  return std::from_chars(level.data(), end, number).ptr == end ? number : 0;
}

std::uint64_t random_seed() {
  std::uint64_t seed = 0;
  std::memcpy(&seed, protocol::random_key().data(), sizeof seed);
  return seed;
}

}  // namespace

std::uint32_t MatchPlan::campaign_level() const {
  if (server || options.resume || options.match.mode != sim::Mode::Campaign) return 0;
  return options.match.level.empty() ? 1 : level_number(options.match.level);
}

bool MatchPlan::saves_progress(const Profile& profile) const {
  return !options.play.autopilot && campaign_level() >= 1 &&
         campaign_level() <= profile.unlocked(difficulty());
}

MatchPlan plan_for(const Launch& launch, const Settings& settings) {
  MatchPlan plan{.server = launch.server, .seed = launch.seed};
  plan.options.match = launch.match_choice();
  plan.options.bots = launch.bots.value_or(0);
  plan.options.play.autopilot = launch.autopilot;

  protocol::SessionOptions& session = plan.options.play.session;
  session.password = launch.password;
  session.server_key = launch.server_key;
  if (launch.room) session.join.room = *launch.room;
  for (std::size_t seat = 0; seat < launch.seat_count(); ++seat) {
    session.join.names.push_back(seat < launch.names.size() ? launch.names[seat]
                                                            : settings.names[seat]);
  }
  session.join.wish = launch.wish;
  session.join.keep_private(launch.unlisted, launch.locked);
  if (launch.mode) session.join.wish.mode = launch.mode;
  if (!launch.level.empty()) session.join.wish.level = level_number(launch.level);
  if (launch.bots) session.join.wish.bots = *launch.bots;
  return plan;
}

sim::Result<std::unique_ptr<Game>> start_game(const MatchPlan& plan, const Profile& profile,
                                              Platform& platform) {
  LocalOptions options = plan.options;
  options.play.on_change = wake_main_thread;
  if (plan.server) {
    options.play.session.join.token = profile.token_for(*plan.server);
    return Game::remote({.play = std::move(options.play), .server = *plan.server}, platform);
  }
  options.match.seed = plan.seed.value_or(random_seed());
  options.record_folder = profile.files.replays;
  if (plan.saves_progress(profile)) {
    for (std::size_t seat = 0; seat < options.play.session.join.names.size(); ++seat) {
      const SeatProgress start =
          profile.progress(plan.difficulty()).start_of(plan.campaign_level(), seat);
      server::CarryOver& carried = options.carry_over.emplace_back();
      carried.score = start.score;
      carried.lives = start.lives;
    }
  }
  return Game::local(std::move(options), platform);
}

}  // namespace kirkwood::client

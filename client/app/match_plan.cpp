#include "client/app/match_plan.hpp"

#include <cstring>

#include "client/app/pacing.hpp"

namespace kirkwood::client {
namespace {

std::uint64_t random_seed() {
  std::uint64_t seed = 0;
  std::memcpy(&seed, protocol::random_key().data(), sizeof seed);
  return seed;
}

}  // namespace

std::uint32_t MatchPlan::campaign_level() const {
  if (server || options.resume || options.match.mode != sim::Mode::Campaign) return 0;
  const sim::LevelChoice levels = options.match.levels.value_or(sim::LevelChoice::from(1));
  return levels.goes_on() ? levels.numbers()[0] : 0;
}

bool MatchPlan::saves_progress(const Profile& profile) const {
  return !options.play.autopilot && campaign_level() >= 1 &&
         campaign_level() <= profile.unlocked(difficulty());
}

MatchPlan plan_for(const Launch& launch, const Settings& settings) {
  MatchPlan plan{.server = launch.server, .site = launch.site};
  plan.options.play.autopilot = launch.autopilot;

  protocol::SessionOptions& session = plan.options.play.session;
  session.password = launch.password;
  session.server_key = launch.server_key;
  if (launch.room) session.join.room = *launch.room;
  for (std::size_t seat = 0; seat < launch.seat_count(); ++seat) {
    session.join.names.push_back(seat < launch.names.size() ? launch.names[seat]
                                                            : settings.names[seat]);
  }
  (launch.server ? session.join.spec : plan.options.match) = launch.spec;
  if (launch.spectate && !launch.names.empty()) session.join.spectator_name = launch.names[0];
  session.join.keep_private(launch.unlisted, launch.locked);
  return plan;
}

sim::Result<std::unique_ptr<Game>> start_game(const MatchPlan& plan, const Profile& profile,
                                              Platform& platform) {
  LocalOptions options = plan.options;
  options.play.on_change = wake_main_thread;
  profile.introduce(options.play.session);
  if (plan.server) {
    options.play.session.join.token = profile.token_for(*plan.server);
    return Game::remote({.play = std::move(options.play), .server = *plan.server}, platform);
  }
  if (!options.match.seed) options.match.seed = random_seed();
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

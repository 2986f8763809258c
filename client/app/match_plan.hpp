#pragma once

#include "client/app/command_line.hpp"
#include "client/app/profile.hpp"
#include "client/game/game.hpp"

namespace kirkwood::client {

/// A match to start, as the menus or the command line chose it.
struct MatchPlan {
  std::optional<HostPort> server;  ///< Without one, it is played here.
  LocalOptions options;  ///< Only its `play` counts on a server. No seed means a random one.
  std::string site;      ///< Of the link that led to the server, if one did.

  /// The built-in level at which a local campaign starts, or 0 for any other match.
  std::uint32_t campaign_level() const;
  /// Whether it is the player's own campaign, which is saved as it goes.
  bool saves_progress(const Profile& profile) const;
  sim::Difficulty difficulty() const { return match_options().difficulty; }
  /// Whether people at other screens can be in it.
  bool is_networked() const { return server || options.hosting; }
  bool has_teams() const {
    return match_options().teams && rules_of(options.match.mode.value_or(sim::kUsualMode)).rivals;
  }
  sim::MatchOptions match_options() const {
    return options.match.options.value_or(sim::MatchOptions{});
  }
};

MatchPlan plan_for(const Launch& launch, const Settings& settings);

/// Starts it with the player's identity, token, saved score and lives, and replay folder.
sim::Result<std::unique_ptr<Game>> start_game(const MatchPlan& plan, const Profile& profile,
                                              Platform& platform);

}  // namespace kirkwood::client

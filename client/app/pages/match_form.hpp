// What the pages that set up a match let the player choose, and the page of its further options.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/app/match_plan.hpp"
#include "client/app/menu/page.hpp"

namespace kirkwood::client {

class App;

constexpr int kMostBots = 8;

struct MatchForm {
  /// The mode and the options are always set, and the levels are `from` the first.
  sim::MatchSpec match{.mode = sim::kUsualMode,
                       .levels = sim::LevelChoice::from(sim::kDefaultArena),
                       .bots = 3,
                       .options = sim::MatchOptions{}};
  /// What rivals go round after the first level, in the order in which they were chosen. They are
  /// kept while the mode or the first level is changed.
  std::vector<std::uint8_t> further_arenas;

  // For a room that others join.
  bool is_for_room = false;  ///< It always waits in its warm-up.
  bool may_fill = false;     ///< The bots can be left to the server, whose own give way to people.
  std::string room;
  std::string password;
  bool listed = true;

  /// Versus, with no bots and all the arenas to vote on.
  static MatchForm for_room();
  /// As a room is now, from the level that it is playing. A level that is not built in becomes the
  /// usual one.
  static MatchForm of_room(const Frame& frame);

  const sim::ModeRules& mode() const { return sim::rules_of(*match.mode); }
  int first_level() const { return match.levels->numbers()[0]; }
  LevelShown level_shown() const { return {first_level(), *match.mode}; }
  /// What has been chosen: `match`, with the further arenas if its mode has them.
  sim::MatchSpec spec() const;
  MatchPlan plan() const { return {.options = {.match = spec()}}; }
};

/// Of the built-in levels.
int level_count();
/// As "5  Scrapyard".
std::string level_title(int number);

/// None for one that is not built in.
std::optional<LevelShown> arena_shown(const protocol::RoomFacts::Level& arena);

Item mode_item(MatchForm& form);
/// Up to the level numbered `most`.
Item level_item(MatchForm& form, int most);
Item bots_item(MatchForm& form, int most);
Item difficulty_item(sim::Difficulty& difficulty);

/// Leads to the options that suit the form's mode, and sums up those that are set.
Item options_button(App& app, const std::shared_ptr<MatchForm>& form);

}  // namespace kirkwood::client

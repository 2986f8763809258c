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
  int mode = static_cast<int>(sim::Mode::Versus);
  int level = sim::kDefaultArena;
  int bots = 3;
  sim::MatchOptions options;
  std::vector<int> further_arenas;  ///< After `level`, in the order in which they were chosen.

  // For a room that others join.
  bool is_for_room = false;  ///< It always waits in its warm-up.
  std::string room;
  std::string password;
  bool listed = true;

  /// Versus, with no bots and all the arenas to vote on.
  static MatchForm for_room();
  /// As a room is now. A level that is not built in becomes the usual one.
  static MatchForm of_room(const Frame& frame);
  MatchPlan plan() const;
  protocol::RoomWish wish() const;
};

/// Of the built-in levels.
int level_count();
/// As "5  Scrapyard".
std::string level_title(int number);

Item mode_item(MatchForm& form);
/// Up to the level numbered `most`.
Item level_item(MatchForm& form, int most);
Item bots_item(MatchForm& form, int most);
Item difficulty_item(sim::Difficulty& difficulty);

/// Leads to the options that suit the form's mode, and sums up those that are set.
Item options_button(App& app, const std::shared_ptr<MatchForm>& form);

}  // namespace kirkwood::client

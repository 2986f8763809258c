// What the pages that set up a match let the player choose, and the page of its further options.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/app/match_plan.hpp"
#include "client/app/menu/page.hpp"

namespace kirkwood::client {

class App;

constexpr int kServersChoice = -1;

struct MatchForm {
  int mode = static_cast<int>(sim::Mode::Versus);
  int level = sim::kDefaultArena;
  int bots = 3;
  std::string port = std::to_string(protocol::kDefaultPort);
  std::string password;
  bool network = true;
  sim::MatchOptions options;
  std::vector<int> further_arenas;  ///< After `level`, in the order in which they were chosen.

  MatchPlan plan() const;
};

/// Of the built-in levels.
int level_count();
/// As "5  Scrapyard".
std::string level_title(int number);

Item difficulty_item(sim::Difficulty& difficulty);

/// Leads to the options that suit the form's mode, and sums up those that are set.
Item options_button(App& app, const std::shared_ptr<MatchForm>& form);

}  // namespace kirkwood::client

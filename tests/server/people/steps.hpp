#pragma once

// What can happen on an evening. Each step also tells the model what is promised from then on.

#include "tests/server/people/stage.hpp"

namespace kirkwood::tests::people {

// In player_steps.cpp.
void make_den(Stage& stage);
void join(Stage& stage);
void leave(Stage& stage);
void drop_out(Stage& stage);
void reload_tab(Stage& stage);
void choose_team(Stage& stage);
void start_round(Stage& stage);
void change_match(Stage& stage);
void remove_player(Stage& stage);
void go_home(Stage& stage);

// In operator_steps.cpp.
void reload_settings(Stage& stage);
void ban_player(Stage& stage);
void drain(Stage& stage);
void stop_and_start(Stage& stage);
void crash(Stage& stage);
void break_or_mend_disk(Stage& stage);

}  // namespace kirkwood::tests::people

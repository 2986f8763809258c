#include "tests/server/people/evening.hpp"

#include "tests/server/people/seeded_secrets.hpp"
#include "tests/server/people/steps.hpp"

namespace kirkwood::tests::people {
namespace {

using namespace std::chrono_literals;

struct Step {
  void (*take)(Stage&);
  std::uint32_t percent;
};

constexpr std::array<Step, 16> kSteps{{{join, 30},
                                       {make_den, 3},
                                       {leave, 6},
                                       {drop_out, 9},
                                       {reload_tab, 4},
                                       {choose_team, 5},
                                       {start_round, 4},
                                       {change_match, 6},
                                       {remove_player, 6},
                                       {go_home, 2},
                                       {reload_settings, 7},
                                       {ban_player, 1},
                                       {drain, 4},
                                       {stop_and_start, 2},
                                       {crash, 6},
                                       {break_or_mend_disk, 5}}};
constexpr int kStepsOfAnEvening = 40;

void take_any_step(Stage& stage) {
  std::uint32_t lot = stage.pick(100);
  for (const Step& step : kSteps) {
    if (lot < step.percent) return step.take(stage);
    lot -= step.percent;
  }
}

void play(Stage& stage) {
  stage.run_for(100ms);
  for (int i = 0; i < kStepsOfAnEvening; ++i) {
    take_any_step(stage);
    // Mostly so soon that the step's effects are still under way.
    stage.run_for(stage.pick(3) == 0 ? 1s + stage.pick(3000) * 1ms : 20ms + stage.pick(300) * 1ms);
  }

  stage.cluster.host().cancel_drain();
  stage.stall_recordings(false);
  const auto is_awaited = [](const Tab& tab) {
    return tab.must_get_in && (!tab.seated || !tab.client->playing() || tab.client->stalled);
  };
  for (int i = 0; i < 60 && stage.pick_tab(is_awaited) != nullptr; ++i) stage.run_for(1s);
  stage.promises.check_everyone_is_in();
  stage.cluster.shut_down();
  stage.promises.check_published(stage.folder.path());
}

}  // namespace

std::string keep_promises(std::uint64_t seed) {
  const SeededSecrets secrets(seed);
  Stage stage(seed);
  try {
    play(stage);
  } catch (const BrokenPromise& broken) {
    stage.tell("broken");
    return broken.what() + stage.story();
  }
  return "";
}

}  // namespace kirkwood::tests::people

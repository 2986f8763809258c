#include "server/runtime/archive.hpp"

#include <gtest/gtest.h>

#include "sim/simulation.hpp"
#include "tests/server/whole_replays.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

TEST(Archive, AFlushEndsEveryFinishedRecordingThoughTheLastTurnWasJustNow) {
  const TempFolder folder;
  sim::Simulation simulation(field_rules(10));
  simulation.start();
  server::Archive archive([] {});
  std::vector<std::shared_ptr<replays::Recorder>> recorders(12);
  for (auto& recorder : recorders) {
    recorder = std::make_shared<replays::Recorder>(
        simulation.world(), replays::RecordingOptions{.folder = folder.path(), .room = "main"});
    archive.add(recorder);
  }
  archive.run_due({});
  for (const auto& recorder : recorders)
    recorder->finish(simulation.world(), replays::Ending::Interrupted);
  archive.flush();
  EXPECT_EQ(expect_whole_replays(folder.path()), recorders.size());
}

}  // namespace
}  // namespace kirkwood::tests

#include "server/runtime/archive.hpp"

#include <gtest/gtest.h>

#include "replays/verifier.hpp"
#include "sim/simulation.hpp"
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

  std::size_t files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    const replays::Verdict verdict = replays::verify_replay(file);
    EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
    ++files;
  }
  EXPECT_EQ(files, recorders.size());
}

}  // namespace
}  // namespace kirkwood::tests

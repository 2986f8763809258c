// A match that release 1.0's server left unfinished goes on here, under the first rules.

#include <gtest/gtest.h>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

TEST(Released1p0, ItsMatchGoesOnUnderItsOwnRulesWithOneOfTodaysClients) {
  using namespace std::chrono_literals;
  const TempFolder folder;
  server::ServerSettings settings = settings_for(field_rules(0));
  settings.record_folder = folder.path();
  Cluster cluster(settings);
  std::filesystem::copy(kRelease1p0 / "crashed.kwr", folder / "crashed.kwr");
  const replays::Verdict crashed = replays::verify_replay(folder / "crashed.kwr");
  cluster.restart();

  // What it chooses must not reach columns that the match's rules lack.
  Client& client = cluster.add_client();
  client.session->choose({.ready = {true}, .teams = {sim::Team::Orange}, .next_level = 0});
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(10s);
  EXPECT_EQ(cluster.world().rules.version, sim::kFirstRulesVersion);
  EXPECT_TRUE(holds_invariants(cluster.world()));
  EXPECT_EQ(await_agreement(cluster, std::array<const Client*, 1>{&client}, 10s), "");
  const protocol::Corrections& own = client.replica().prediction().own_corrections();
  EXPECT_GT(own.exact, own.count / 2);
  cluster.shut_down();

  std::filesystem::remove(folder / "crashed.kwr");
  const std::filesystem::path next = *std::filesystem::directory_iterator(folder.path());
  const auto reader = replays::Reader::open(next);
  ASSERT_TRUE(reader) << reader.error().message;
  EXPECT_EQ(reader->header().rules.version, sim::kFirstRulesVersion);
  EXPECT_EQ(reader->header().previous.value_or(replays::PreviousPart{}).hash, crashed.final_hash);
  const replays::Verdict verdict = replays::verify_replay(next);
  EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok);
  EXPECT_GE(verdict.ticks_verified, 600U);
}

}  // namespace
}  // namespace kirkwood::tests

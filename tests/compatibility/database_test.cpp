// Release 1.2's database and signed replay, as today's code opens them.

#include <gmock/gmock.h>

#include "replays/provenance/provenance.hpp"
#include "replays/results/json.hpp"
#include "replays/verifier.hpp"
#include "server/results/results.hpp"
#include "tests/compatibility/stored_records.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

protocol::Key sample_server_secret() {
  return protocol::parse_key(read_file(kRelease1p2 / "server.key").substr(0, 64)).value();
}

struct Released1p2Database : testing::Test {
  void SetUp() override {
    std::filesystem::copy(kRelease1p2 / "stored.db", folder / "stored.db");
    const auto opened = server::Database::open(folder / "stored.db", sample_server_secret());
    ASSERT_TRUE(opened) << opened.error().message;
    database = *opened;
  }

  TempFolder folder;
  std::shared_ptr<server::Database> database;
};

TEST_F(Released1p2Database, KeepsItsPlayersVisitsAndRooms) {
  std::optional<server::Remembered> taken;
  ASSERT_TRUE(eventually([&] { return (taken = database->take_remembered()).has_value(); }));
  const server::Remembered remembered = taken.value_or(server::Remembered());
  EXPECT_THAT(remembered.players, testing::ElementsAre(stored::player()));
  EXPECT_THAT(*database->visits({}), testing::ElementsAre(stored::visit()));
  const auto fields = [](const server::RoomRecord& room) {
    return std::tie(room.name, room.is_operators, room.privacy, room.password, room.spec,
                    room.has_lobby, room.id, room.members, room.removed, room.places,
                    room.last_used);
  };
  EXPECT_EQ(remembered.rooms.size(), 2U);
  for (const server::RoomRecord& saved : {stored::room(), stored::sleeping_room()}) {
    const auto is_same = [&](const server::RoomRecord& room) {
      return fields(room) == fields(saved);
    };
    EXPECT_TRUE(std::ranges::any_of(remembered.rooms, is_same)) << saved.name;
  }
  EXPECT_EQ(database->errors(), 0U);
}

TEST_F(Released1p2Database, KeepsItsRounds) {
  server::Results results(database);
  ASSERT_TRUE(results.load());
  results.note_filled();
  const auto fields = [](const replays::RoundResult& result) {
    return std::tie(result.privacy, result.seed, result.stock_level, result.is_daily, result.span,
                    result.is_struck);
  };
  results.look([&](const replays::Ledger& ledger) {
    EXPECT_EQ(ledger.size(), stored::rounds().size());
    for (const replays::RoundResult& saved : stored::rounds()) {
      const replays::RoundResult* found = ledger.find(saved.id);
      ASSERT_NE(found, nullptr);
      EXPECT_EQ(replays::json_of_result(*found).dump(), replays::json_of_result(saved).dump());
      EXPECT_TRUE(fields(*found) == fields(saved)) << saved.id;
    }
  });
}

TEST(Released1p2, StrikesAndForgottenPlayersOpenWhole) {
  const server::Revisions revisions = server::RevisionFile(kRelease1p2 / "revised.db").read();
  EXPECT_THAT(revisions.struck, testing::ElementsAre(UINT64_MAX));
  EXPECT_THAT(revisions.forgotten, testing::ElementsAre(testing::Pair(
                                       protocol::sha256(stored::kRemoved.bytes), stored::kTime)));
}

TEST(Released1p2, ASignedReplayKeepsItsSignerAndItsStockRules) {
  const std::filesystem::path file = kRelease1p2 / "signed.kwr";
  EXPECT_EQ(replays::verify_replay(file).status, replays::VerifyStatus::Ok);
  const replays::Provenance provenance = replays::read_provenance(file);
  EXPECT_TRUE(provenance.has_stock_rules);
  EXPECT_EQ(provenance.signed_by, replays::SigningKey(sample_server_secret()).public_key());
}

}  // namespace
}  // namespace kirkwood::tests

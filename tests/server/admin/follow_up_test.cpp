// What an operator does about people and rooms that have gone, against the real server with real
// bots: `seen`, `forget`, `backup`, and sleeping rooms.

#include <future>

#include "tests/server/admin/admin_fixture.hpp"
#include "tests/server/storage/database_lock.hpp"

namespace kirkwood::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class FollowUp : public Admin {
 protected:
  Words names_seen(Words filter = {}) const {
    filter.insert(filter.begin(), "seen");
    const json answer = succeeding(filter);
    Words names;
    for (const json& visit : answer.at("visits")) names.push_back(visit.at("name"));
    return names;
  }
};

TEST_F(FollowUp, SeenSaysWhoWasWhereAndWhenThroughAKill) {
  EXPECT_EQ(admin({"seen"}).out, "no visits\n");
  const json first = visit_of("Zoë & 50%", {"--room=Den"});
  EXPECT_EQ(first["room"], "Den");
  EXPECT_EQ(first["address"], "127.0.0.1");
  EXPECT_LE(first["joined"], first["left"]);
  auto bob = start_player("Bob");
  const json listed = players(1)[0];
  const json newest = succeeding({"seen"})["visits"][0];
  for (const char* field : {"id", "player_id", "name"}) EXPECT_EQ(newest[field], listed[field]);
  EXPECT_TRUE(newest.at("left").is_null());

  server_->process().signal(SIGKILL);
  bob.reset();
  kill_and_start();
  EXPECT_THAT(names_seen(), ElementsAre("Bob", "Zoë & 50%"));
  EXPECT_TRUE(succeeding({"seen"})["visits"][0]["left"].is_string());
  for (const Words& filter : std::vector<Words>{{"--name", " ZOË & "},
                                                {"--name", "%"},
                                                {"--room", "den"},
                                                {"--player", first["player_id"]}})
    EXPECT_THAT(names_seen(filter), ElementsAre("Zoë & 50%")) << filter[1];
  EXPECT_THAT(names_seen({"--before", "2020-01-01 20:00"}), IsEmpty());
  EXPECT_THAT(names_seen({"--before", newest["joined"]}), testing::SizeIs(2));
  EXPECT_THAT(admin({"seen"}).out, HasSubstr("Zoë & 50%  Den"));
}

TEST_F(FollowUp, ForgetLeavesNothingInTheDatabaseButKeepsABan) {
  visit_of("Bob");
  const auto player = start_player("Annabel", {"--room=den"});
  const std::string id = players(1)[0]["player_id"];
  EXPECT_THAT(succeeding({"forget", id}).at("warnings"), IsEmpty());
  EXPECT_THAT(player->wait().err, HasSubstr("erased what this server knew of you"));
  EXPECT_THAT(failing({"forget", id}), HasSubstr("no player has the id"));
  EXPECT_THAT(failing({"ban", id}), HasSubstr("no player has the id"));
  EXPECT_THAT(names_seen(), ElementsAre("Bob"));
  server_->stop();
  EXPECT_THAT(read_file(folder_ / "kirkwood.db"),
              testing::AllOf(HasSubstr("Bob"), Not(HasSubstr("Annabel")), Not(HasSubstr(id))));

  start();
  succeeding({"ban", visit_of("Annabel")["id"].dump()});
  EXPECT_THAT(succeeding({"forget", id})["warnings"].dump(), HasSubstr("their ban stays"));
  EXPECT_THAT(start_player("Annabel")->wait().err, HasSubstr("you are banned"));
}

TEST_F(FollowUp, ABackupIsWrittenWhereTheCommandRunsOverwritesNothingAndRestores) {
  visit_of("Ann");
  const TempFolder elsewhere;
  const ProgramResult result = run_program(
      {"/bin/sh", "-c",
       R"(cd "$1" && exec "$2" admin backup copy.db --config "$3" --http-port "$4")", "sh",
       elsewhere.path(), KIRKWOOD_SERVER_PROGRAM, config_, std::to_string(server_->http_port())});
  const std::filesystem::path copy = elsewhere / "copy.db";
  ASSERT_THAT(result.out, HasSubstr(copy.string())) << result.err;
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(copy).permissions(), perms::owner_read | perms::owner_write);
  EXPECT_THAT(logged("admin_backup")["message"], HasSubstr("from 127.0.0.1"));

  visit_of("Bob");
  EXPECT_THAT(failing({"backup", copy}), HasSubstr("already exists"));
  EXPECT_THAT(failing({"backup", elsewhere.path()}), HasSubstr("a new file's name"));
  EXPECT_THAT(failing({"backup", elsewhere / "missing/copy.db"}), HasSubstr("No such file"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(elsewhere.path()), {}), 1);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "kirkwood.db.copying"));

  server_->stop();
  write_file(folder_ / "kirkwood.db", read_file(copy));
  start();
  EXPECT_THAT(names_seen(), ElementsAre("Ann"));
}

TEST_F(FollowUp, AnEmptiedRoomSleepsThroughARestartUntilItIsClosed) {
  const json visit = visit_of("Ann", {"--room=Den"});
  ASSERT_TRUE(eventually([&] { return !succeeding({"rooms"})["sleeping_rooms"].empty(); }));
  server_->stop();
  start();
  const json rooms = succeeding({"rooms"});
  EXPECT_THAT(rooms.at("rooms"), IsEmpty());
  EXPECT_EQ(rooms.at("sleeping_rooms").at(0).at("owner"), visit["player_id"]);
  EXPECT_THAT(admin({"rooms"}).out, HasSubstr("\nDen "));
  EXPECT_EQ(message_of({"close", "den"}), R"(closed "den")");
  server_->stop();
  start();
  visit_of("Bob");
  EXPECT_THAT(succeeding({"rooms"}).at("sleeping_rooms"), IsEmpty());
}

TEST_F(FollowUp, CommandsWaitUntilAStartingServerKnowsItsRooms) {
  visit_of("Ann");
  server_->stop();
  const auto holder = lock_database(folder_ / "kirkwood.db", "EXCLUSIVE");  // It delays the start.
  start();
  std::vector<std::future<json>> answers;
  for (const Words& words : std::vector<Words>{
           {"say", "hi", "--room=main"}, {"level", "main", "3"}, {"close", "main"}}) {
    answers.push_back(std::async(std::launch::async, [this, words] { return succeeding(words); }));
  }
  for (std::future<json>& answer : answers) EXPECT_FALSE(answer.get().contains("error"));
}

TEST_F(FollowUp, AStalledDatabaseHoldsUpNoHealthCheckAndNoBan) {
  const json visit = visit_of("Troll");
  const FrozenThread stalled(server_->thread_named("kirkwood-db"));
  auto seen = std::async([&] { return succeeding({"seen"}); });
  auto backup = std::async([&] { return failing({"backup", folder_ / "copy.db"}); });
  auto stranger = std::async([&] { return succeeding({"ban", std::string(20, 'a')}); });
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder_ / "kirkwood.db.copying"); }));

  EXPECT_EQ(server_->get("/healthz").status, 200);
  EXPECT_THAT(web_page("/api/rooms"), HasSubstr(" 200 "));
  succeeding({"ban", visit["id"].dump()});
  EXPECT_TRUE(std::filesystem::exists(folder_ / "kirkwood.db.copying"));  // That still waits.
  EXPECT_THAT(start_player("Troll")->wait().err, HasSubstr("you are banned"));

  const json answer = seen.get();
  EXPECT_EQ(answer["visits"], json::array({visit}));
  EXPECT_EQ(answer["database_failed"], true);
  EXPECT_THAT(backup.get(), HasSubstr("did not answer in time"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "copy.db"));
  EXPECT_THAT(stranger.get()["warnings"].dump(), HasSubstr("covers no address"));
}

TEST_F(FollowUp, WithADatabaseThatCannotBeWrittenForgetSaysSoAndWorksWhenRepeated) {
  std::filesystem::create_symlink(folder_ / "missing", folder_ / "state");
  configure("database = 'state/kirkwood.db'\nkey_file = 'key'\n");
  start();
  const std::string id = visit_of("Ann")["player_id"];
  EXPECT_THAT(admin({"seen"}).err, HasSubstr("only visits since the server started"));
  EXPECT_THAT(failing({"forget", id}), HasSubstr("the database may still hold"));
  std::filesystem::create_directory(folder_ / "missing");
  succeeding({"forget", id});
  EXPECT_THAT(names_seen(), IsEmpty());
}

}  // namespace
}  // namespace kirkwood::tests

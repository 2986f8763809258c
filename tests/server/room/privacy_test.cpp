// Private stays private: who gets a seat, what is published, and what a room is when a client makes
// it again. These look only at what players, the operator and the web's visitors can see.

#include <gmock/gmock.h>

#include <set>

#include "replays/verifier.hpp"
#include "server/names.hpp"
#include "server/web/published_replays.hpp"
#include "sim/levels/match_rules.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/server/names_in_replay.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::SessionOptions;
using protocol::SessionState;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Privacy : public testing::Test {
 protected:
  using Audience = server::PublishedReplays::Audience;

  /// Its rounds last 20 s.
  static server::StandingRoom club(const std::string& password = "", bool listed = true) {
    server::StandingRoom room{"club", server::name_key("club"),
                              *sim::rules_for({.mode = sim::Mode::Versus,
                                               .levels = sim::LevelChoice::from(5),
                                               .options = sim::MatchOptions{.time_limit_s = 20}},
                                              4)};
    room.password = password;
    room.listed = listed;
    return room;
  }

  static SessionOptions visitor(const std::string& name, const std::string& room_password = "") {
    return {.join = {.room = "club", .names = {name}, .room_password = room_password}};
  }

  static SessionOptions maker(const std::string& room_password, bool unlisted) {
    SessionOptions options = visitor("Maker", room_password);
    options.join.intent = protocol::Intent::Make;
    options.join.unlisted = unlisted;
    return options;
  }

  server::ServerSettings settings(std::vector<server::StandingRoom> rooms = {}) const {
    server::ServerSettings result = settings_for(club().rules);
    result.record_folder = folder_->path();
    result.restarts = true;
    result.standing_rooms = std::move(rooms);
    return result;
  }

  void start(std::vector<server::StandingRoom> rooms = {}) {
    cluster_.reset();
    folder_.emplace();
    cluster_.emplace(settings(std::move(rooms)));
  }

  void reload(server::StandingRoom room) { cluster_->host().reload(settings({std::move(room)})); }

  /// A `kill -9`, and a new server that finds neither a match to resume nor its rooms.
  void kill_and_forget() {
    for (const auto& file : std::filesystem::directory_iterator(folder_->path()))
      std::filesystem::remove(file);
    cluster_->data.database->damage();
    cluster_->restart();
  }

  Client& arrive(SessionOptions options) {
    Client& client = cluster_->add_client(std::move(options), {.latency = 2ms});
    hold(client, {});
    return client;
  }

  /// "playing", or why not.
  std::string outcome_for(const Client& client) {
    const auto settled = [&] {
      return client.playing() || client.session->state() == SessionState::Ended;
    };
    EXPECT_TRUE(cluster_->run_until(settled, 60s));
    return client.playing() ? "playing" : client.session->explanation();
  }

  /// The same, once it has noticed that its connection is lost.
  std::string outcome_of_return(const Client& client) {
    const auto is_over = [&, before = client.session->stats().reconnections] {
      return client.session->stats().reconnections > before ||
             client.session->state() == SessionState::Ended;
    };
    EXPECT_TRUE(cluster_->run_until(is_over, 60s));
    cluster_->run_for(1s);
    return outcome_for(client);
  }

  Client& join(SessionOptions options) {
    Client& client = arrive(std::move(options));
    EXPECT_EQ(outcome_for(client), "playing");
    cluster_->run_for(1s);
    return client;
  }

  std::vector<protocol::ListedRoom> listed() {
    return server::listed_rooms(cluster_->host().status(), 4);
  }

  /// Stops the server. Returns who joins in any of the replays that this audience is offered, or is
  /// in one of their keyframes. All of those must verify.
  std::set<std::string> players_shown_to(Audience audience) {
    if (cluster_->host().matches() > 0) cluster_->shut_down();
    cluster_->server().write_recordings();
    std::set<std::string> names;
    server::PublishedReplays replays(folder_->path(), audience);
    for (const server::PublishedReplay& replay : replays.page(1, {}).replays) {
      for (const std::filesystem::path& path : replays.parts_of_match(replay.name, {})) {
        // Only a crash leaves a part incomplete, and then a later one ends the match.
        const bool is_last = path.filename() == replay.name;
        const replays::VerifyStatus status = replays::verify_replay(path).status;
        EXPECT_TRUE(status == replays::VerifyStatus::Ok ||
                    (!is_last && status == replays::VerifyStatus::Incomplete))
            << path;
        names.merge(names_in_replay(path, {"Early", "Late", "Maker", "Member", "Stranger"}));
      }
    }
    return names;
  }

  std::optional<TempFolder> folder_;
  std::optional<Cluster> cluster_;
};

// Who gets a seat.

// The loading ends at each point between the clients' datagrams and the server's own timer.
TEST_F(Privacy, AStrangerWhoWaitsForALockedRoomToResumeIsRefused) {
  for (auto loading = 500ms; loading < 550ms; loading += 2ms) {
    start();
    SessionOptions options = maker("sesame", false);
    options.join.token = protocol::random_key();
    join(options).stalled = true;
    cluster_->shut_down();
    cluster_->machine.job_cost = loading;
    cluster_->restart();
    options.join.intent = protocol::Intent::Enter;
    const Client& member = arrive(options);
    cluster_->run_for(30ms);
    const Client& stranger = arrive(visitor("Stranger"));
    EXPECT_THAT(outcome_for(stranger),
                testing::AnyOf(HasSubstr("this room needs one"), HasSubstr("locked until")))
        << loading.count();
    EXPECT_EQ(outcome_for(member), "playing");
  }
}

TEST_F(Privacy, ARoomsNewPasswordStopsThoseWhoWereWaitingForIt) {
  start({club()});
  cluster_->machine.job_cost = 2s;
  const Client& stranger = arrive(visitor("Stranger"));
  const Client& member = arrive(visitor("Member", "sesame"));
  cluster_->run_for(1s);
  reload(club("sesame"));
  EXPECT_THAT(outcome_for(stranger), HasSubstr("this room needs one"));
  EXPECT_EQ(outcome_for(member), "playing");
  cluster_->machine = {};
  cluster_->run_for(1s);
  EXPECT_THAT(players_shown_to(Audience::Everyone), IsEmpty());
  EXPECT_THAT(players_shown_to(Audience::Operator), ElementsAre("Member"));
}

TEST_F(Privacy, MakingARoomIsNoWayIntoALockedOneThatTakesItsName) {
  start();
  cluster_->machine.job_cost = 2s;
  const Client& stranger = arrive(maker("", false));
  cluster_->run_for(1s);
  reload(club("sesame"));
  EXPECT_THAT(outcome_for(stranger), HasSubstr("this room needs one"));
}

TEST_F(Privacy, TheServersNewPasswordStopsThoseWhoWereWaitingForARoom) {
  start();
  cluster_->machine.job_cost = 2s;
  const Client& stranger = arrive(visitor("Stranger"));
  cluster_->run_for(1s);
  server::ServerSettings locked = settings();
  locked.password = "sesame";
  cluster_->host().reload(locked);
  EXPECT_THAT(outcome_for(stranger), HasSubstr("this server needs one"));
}

// What is published.

TEST_F(Privacy, OnlyThePlayBeforeAReloadMadeARoomPrivateIsPublished) {
  for (const server::StandingRoom& room :
       {club("sesame", false), club("sesame"), club("", false)}) {
    start({club()});
    Client& early = join(visitor("Early"));
    reload(room);
    Client& member = join(visitor("Member", "sesame"));
    cluster_->leave(early);
    cluster_->leave(member);
    cluster_->run_for(2s);
    EXPECT_THAT(players_shown_to(Audience::Everyone), ElementsAre("Early"));
    EXPECT_THAT(players_shown_to(Audience::Operator), ElementsAre("Early", "Member"));
  }
  EXPECT_EQ(cluster_->counters().recording_errors, 0U);
}

TEST_F(Privacy, AStalledDiskLetsNoPrivatePlayIntoAPublicReplay) {
  start({club()});
  cluster_->disk_stalled = true;
  join(visitor("Early"));
  reload(club("", false));
  join(visitor("Member"));
  reload(club("sesame", false));
  join(visitor("Late", "sesame"));
  cluster_->disk_stalled = false;
  cluster_->run_for(2s);
  EXPECT_THAT(players_shown_to(Audience::Everyone), ElementsAre("Early"));
  EXPECT_THAT(players_shown_to(Audience::Operator), ElementsAre("Early", "Late", "Member"));
}

TEST_F(Privacy, ARoomThatIsOpenedAgainPublishesFromItsNextRoundOn) {
  start({club()});
  const Client& early = join(visitor("Early"));
  reload(club("sesame"));
  Client& member = join(visitor("Member", "sesame"));
  reload(club());
  cluster_->run_for(1s);
  cluster_->leave(member);
  ASSERT_EQ(outcome_of_return(early), "playing");
  join(visitor("Late"));
  EXPECT_THAT(players_shown_to(Audience::Everyone), ElementsAre("Early", "Late"));
}

TEST_F(Privacy, APrivateMatchIsNotPublishedByResumingItInAnOpenRoom) {
  start({club()});
  reload(club("sesame"));
  const Client& member = join(visitor("Member", "sesame"));
  cluster_->shut_down();
  cluster_->restart();  // with the settings that it began with
  ASSERT_EQ(outcome_of_return(member), "playing");
  EXPECT_THAT(players_shown_to(Audience::Everyone), IsEmpty());
  EXPECT_THAT(players_shown_to(Audience::Operator), ElementsAre("Member"));
}

// What a room is when a client makes it again.

TEST_F(Privacy, AGuestWhoKnowsThePasswordMakesTheRoomAgainAsPrivateAsItWas) {
  start();
  Client& owner = join(maker("sesame", true));
  const Client& guest = join(visitor("Member", "sesame"));
  cluster_->leave(owner);
  kill_and_forget();
  ASSERT_EQ(outcome_of_return(guest), "playing");
  EXPECT_THAT(listed(), IsEmpty());
  EXPECT_THAT(outcome_for(arrive(visitor("Stranger"))), HasSubstr("this room needs one"));
}

TEST_F(Privacy, AGuestWithAPasswordFileReturnsToALockedRoomButNeverMakesItUnlocked) {
  start();
  Client& owner = join(maker("sesame", false));
  SessionOptions with_file = visitor("Member");
  with_file.password = "sesame";
  Client& guest = join(with_file);
  guest.stalled = true;
  kill_and_forget();
  ASSERT_EQ(outcome_of_return(owner), "playing");
  guest.stalled = false;
  ASSERT_EQ(outcome_of_return(guest), "playing");

  cluster_->leave(owner);
  kill_and_forget();
  EXPECT_THAT(outcome_of_return(guest), HasSubstr("it has no room named \"club\""));
  EXPECT_THAT(listed(), IsEmpty());
}

TEST_F(Privacy, AMemberDoesNotReturnToAStrangersOpenRoomOfTheSameName) {
  for (const SessionOptions& options : {maker("sesame", false), maker("", true)}) {
    start();
    const Client& member = join(options);
    kill_and_forget();
    join(visitor("Stranger"));
    EXPECT_THAT(outcome_of_return(member), HasSubstr("less private"));
  }
}

TEST_F(Privacy, AStandingRoomThatTakesTheNameOfAPlayersPrivateOneDoesNotOpenIt) {
  start();
  Client& member = join(maker("sesame", true));
  reload(club());
  EXPECT_THAT(outcome_for(arrive(visitor("Stranger"))), HasSubstr("password"));
  for (const protocol::ListedRoom& room : listed()) EXPECT_THAT(room.player_names, IsEmpty());
  EXPECT_THAT(outcome_of_return(member), HasSubstr("the operator closed the room"));
  EXPECT_EQ(outcome_for(arrive(visitor("Stranger"))), "playing");
}

}  // namespace
}  // namespace kirkwood::tests

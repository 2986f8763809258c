// Who the player is, and what the menus let them do about others in a room.

#include <csignal>

#include "client/app/screens/chat_view.hpp"
#include "client/net/identity_code.hpp"
#include "tests/client/app/app_in_process.hpp"
#include "tests/client/app/observer.hpp"

namespace kirkwood::client {
namespace {

using protocol::EndCause;

class People : public AppInProcess {
 protected:
  void enter(const std::string& label, const std::string& text) {
    choose(label);
    app_->paste(text);
    keys("A");
  }

  std::string note() { return app_->menu().page().note; }
  PlayerSecret secret() { return app_->profile().identities().current; }
  std::filesystem::path token_file() const { return home_ / "data/kirkwood/token"; }

  const PlayerSecret other_ = protocol::random_key();
};

TEST_F(People, AnOldTokenIsTheIdentityAndAnotherIdentityLeavesItsSeatTokensAlone) {
  std::filesystem::create_directories(token_file().parent_path());
  const std::string token = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
  tests::write_file(token_file(), token + "\n");
  open({});
  const Profile second_game;
  const auto sent_by = [](const Profile& profile) {
    protocol::SessionOptions session;
    profile.introduce(session);
    return session.secret;
  };
  EXPECT_EQ(sent_by(app_->profile()), protocol::parse_key(token));
  EXPECT_EQ(sent_by(second_game), protocol::parse_key(token));

  ASSERT_FALSE(app_->profile().adopt_identity(other_));
  EXPECT_EQ(sent_by(app_->profile()), other_);
  EXPECT_EQ(sent_by(second_game), other_);
  // HMAC-SHA256 of "example.org 7777", keyed with the token.
  const HostPort server{"example.org", 7777};
  EXPECT_EQ(protocol::key_text(app_->profile().token_for(server)),
            "190225c45a304f2e1ec8d48c00e04451f381aa02b4c4bbd604ed5843976b03d5");
  EXPECT_NE(second_game.token_for(server), app_->profile().token_for(server));
}

TEST_F(People, TheSettingsShowTheCodeOnlyWhenAskedAndTakeAnotherOnlyWhenConfirmed) {
  open({});
  const PlayerSecret first = secret();
  const std::string start = identity_code(first).substr(0, 14);
  choose("Settings");
  choose("Identity");
  EXPECT_FALSE(has(note(), start));
  choose("Show the code");
  EXPECT_TRUE(has(note(), "Keep it secret"));
  EXPECT_EQ(*typed_identity(note().substr(0, note().find("\n\n"))), first);
  keys("B");

  const std::string code = identity_code(other_);
  enter("Enter a code", code.substr(0, 60));
  EXPECT_EQ(page(), "Cannot use that code");
  keys("A");
  enter("Enter a code", code.substr(60));  // which carries on from what was typed
  ASSERT_EQ(page(), "Change your identity?");
  keys("A");
  EXPECT_EQ(secret(), first);
  enter("Enter a code", code);
  choose("Become");
  EXPECT_EQ(secret(), other_);

  choose("Go back to " + identity_tag(first));
  choose("Become");
  EXPECT_EQ(secret(), first);
}

TEST_F(People, AnIdentitysLinkIsAskedAboutAtTheStartOrAsAnAddressAndIsNotSavedAsOne) {
  const std::string link = identity_link("http://example.org/play", other_);
  open(link_to(link));
  app_->profile().settings.search_local_network = false;
  ASSERT_EQ(page(), "Change your identity?");
  keys("B");
  choose("Join a game");
  enter("Address or link", link);
  choose("Become");
  EXPECT_EQ(secret(), other_);
  EXPECT_EQ(app_->profile().settings.last_address, "");
}

TEST_F(People, TheOwnerMutesAndRemovesASpectatorAndRemovesOneWhoHasDropped) {
  const std::string address = serve();
  open(link_to("http://" + address + "/play?room=den&mode=versus&lobby=1"));
  ASSERT_TRUE(turn_until([&] { return page() == "Lobby"; }));
  const Observer watcher(address, protocol::JoinRequest{.room = "den", .spectator_name = "Eve"});
  tests::Process dropout({KIRKWOOD_BOTS_PROGRAM, address, "--room=den", "--name=Bo"}, environment_);
  const auto has_bo = [](const Frame& frame) {
    return std::ranges::any_of(frame.roster, [](const protocol::Player& player) {
      return player.present && player.name.view() == "Bo";
    });
  };
  choose("Players");
  ASSERT_TRUE(turn_until([&] { return select("Bo") && watcher.sees(has_bo); }));
  dropout.signal(SIGKILL);
  ASSERT_TRUE(turn_until([&] { return select("Bo (away)"); }));
  keys("A");
  choose("Remove");
  EXPECT_TRUE(turn_until([&] { return watcher.sees(std::not_fn(has_bo)) && !select("Bo"); }));

  choose("Eve (watching)");
  choose("Chat");
  EXPECT_EQ(selected().value, "Muted");
  choose("Remove");
  ASSERT_TRUE(turn_until([&] { return watcher.game->state() == GameState::Ended; }));
  EXPECT_EQ(watcher.game->ending().cause, EndCause::Removed);
}

TEST_F(People, EveryGameOfADeviceIsOnePlayerAndSoIsABotOfOneName) {
  const std::string address = serve({"--data-dir", server_data()});
  const std::string other_address = "localhost" + address.substr(address.find(':'));
  const auto ids_by_name = [&](std::size_t count) {
    std::map<std::string, std::string> ids;
    EXPECT_TRUE(eventually([&] {
      const nlohmann::json answer = admin({"players"});
      for (const nlohmann::json& each : answer.at("players"))
        ids[each.at("name")] = each.at("player_id");
      return ids.size() == count;
    }));
    return ids;
  };
  launch({address, "--name=Ada", "--name=Guest"});
  const tests::Process second_game(
      {KIRKWOOD_CLIENT_PROGRAM, other_address, "--size=320x200", "--name=Again"}, environment_);
  const tests::Process bot({KIRKWOOD_BOTS_PROGRAM, address, "--name=Bo"}, environment_);
  ids_by_name(4);
  const tests::Process same_bot({KIRKWOOD_BOTS_PROGRAM, "ws://" + address, "--name=Bo"},
                                environment_);
  ids_by_name(5);
  const tests::Process impostor({KIRKWOOD_BOTS_PROGRAM, address, "--name=ada"}, environment_);
  const std::map<std::string, std::string> ids = ids_by_name(6);
  EXPECT_EQ(ids.at("Guest"), ids.at("Ada"));
  EXPECT_EQ(ids.at("Again"), ids.at("Ada"));
  EXPECT_EQ(ids.at("Bo 2"), ids.at("Bo"));
  EXPECT_NE(ids.at("Bo"), ids.at("Ada"));
  EXPECT_NE(ids.at("ada 2"), ids.at("Ada"));
}

TEST_F(People, TheMenusSayWhyADrainHasPausedTheRoomUntilItIsCancelled) {
  const std::string address = serve({"--data-dir", server_data()});
  const Observer busy(
      address,
      protocol::JoinRequest{.room = "busy", .names = {"Bo"}, .spec = {.mode = sim::Mode::Versus}});
  open(link_to("http://" + address + "/play?room=den&mode=versus&lobby=1"));
  ASSERT_TRUE(turn_until([&] {
    return page() == "Lobby" && busy.sees([](const Frame& frame) {
      return frame.view.match.phase == sim::Phase::Playing;
    });
  }));
  admin({"drain"});
  choose("Start now");
  ASSERT_TRUE(turn_until([&] {
    if (page().empty()) keys("B");
    return static_cast<bool>(has(note(), "Please wait: the server restarts"));
  }));
  admin({"drain", "--cancel"});
  EXPECT_TRUE(turn_until([&] { return page().empty() || !has(note(), "Please wait"); }));
}

TEST_F(People, ALinkToALockedRoomAsksForTheRoomsPassword) {
  const std::string address = serve();
  const Observer maker(
      address, protocol::JoinRequest{.room = "den", .names = {"Ada"}, .room_password = "sesame"});
  ASSERT_TRUE(eventually([&] { return maker.game->state() == GameState::Playing; }));
  open(link_to("http://" + address + "/play?room=den"));
  ASSERT_TRUE(turn_until([&] { return page() == "Room's password"; }));
  EXPECT_FALSE(has(app_->menu().page().note, "rong"));
  enter("Room's password", "barley");
  ASSERT_TRUE(turn_until([&] { return page() == "Cannot join"; }));
  EXPECT_TRUE(has(app_->menu().page().note, "Wrong password"));
  enter("Room's password", "sesame");
  EXPECT_TRUE(turn_until(
      [&] { return maker.sees([](const Frame& frame) { return frame.roster[1].present; }); }));
}

TEST(ChatView, ASpectatorIsMutedByNameOrWithAllSpectators) {
  const auto line = [](sim::SeatId seat, const char* name) {
    return protocol::ChatLine{protocol::ChatKind::All, seat, sim::Name::from(name)};
  };
  ChatView chat;
  chat.toggle_mute(sim::Name::from("Eve"));
  EXPECT_FALSE(chat.shows(line(sim::kNoSeat, "Eve")));
  EXPECT_TRUE(chat.shows(line(sim::kNoSeat, "Flo")));
  chat.toggle_mute({});
  EXPECT_FALSE(chat.shows(line(sim::kNoSeat, "Flo")));
  EXPECT_TRUE(chat.shows(line(0, "Ada")));
  EXPECT_TRUE(chat.shows({}));
}

}  // namespace
}  // namespace kirkwood::client

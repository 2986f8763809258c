// What the game makes of typed text and of the files in its folders. None of this needs a window.

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "client/app/command_line.hpp"
#include "client/app/menu/text_entry.hpp"
#include "client/app/replay_list.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

TEST(GameFlags, PastedValuesMeanWhatCleanOnesDo) {
  const std::string key = '"' + std::string(64, 'A') + "\" ";
  const std::vector<const char*> words = {"kirkwood-client",
                                          "udp://[::1]:7000\u00A0",
                                          "--room= friends\r",
                                          "--name= Ann ",
                                          "--name=一二三四五六七八九十百千",
                                          "--mode=Versus",
                                          "--level=3 ",
                                          "--size=640 × 400",
                                          "--server-key",
                                          key.c_str()};
  const auto read = read_client_command_line(static_cast<int>(words.size()), words.data());
  ASSERT_EQ(read.index(), 0U);
  const auto& launch = std::get<Launch>(read);
  EXPECT_TRUE(launch.server == (HostPort{"::1", 7000}));
  EXPECT_EQ(launch.room, "friends");
  EXPECT_THAT(launch.names, testing::ElementsAre("Ann", "一二三四五六七八九十"));
  EXPECT_EQ(launch.spec.mode, sim::Mode::Versus);
  EXPECT_EQ(launch.spec.levels, sim::LevelChoice::from(3));
  EXPECT_EQ(launch.size, (std::array{640, 400}));
  EXPECT_EQ(launch.server_key, protocol::parse_key(std::string(64, 'a')));
}

TEST(Link, LeadsToItsServerAndRoomHoweverItIsPasted) {
  for (const char* link :
       {"http://example.org:7000/play?room=Zo%C3%AB%27s+den",
        " <HTTP://example.org:7000/play?room=Zoë's%20den#x>\r\n",
        "\"https://example.org/games/play?bots=x&room=Zo%c3%ab's+den&udp=7000\""}) {
    const sim::Result<Destination> read = typed_destination(link);
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_TRUE(read->server == (HostPort{"example.org", 7000})) << link;
    EXPECT_EQ(read->room, "Zoë's den") << link;
  }
  const Destination lobby =
      *typed_destination("https://[::1]/play?room=a&spectate=1&lobby=1&mode=field&bots=2");
  EXPECT_TRUE(lobby.server == (HostPort{"::1", 7777}) && lobby.spectate &&
              lobby.spec.options->warm_up);
  EXPECT_EQ(std::pair(lobby.spec.mode, lobby.spec.bots),
            std::pair(std::optional(sim::Mode::Field), std::optional<sim::Count>(2)));
  EXPECT_FALSE(typed_destination("http://example.org:7000")->room);
  for (const auto& [link, cause] : {std::pair("http://a/watch?replay=b.kwr", "replay"),
                                    {"http://a/?udp=0", "udp"},
                                    {"http://a/play?room=%FF", "plain"},
                                    {"http:///play", "host is missing"},
                                    {"ftp://a", "must start"}}) {
    EXPECT_THAT(typed_destination(link).error().message, testing::HasSubstr(cause));
  }
}

TEST(Link, ToAPrivateRoomStaysPrivateThoughItIsMistyped) {
  const auto with = [](const std::string& value) {
    const Destination link =
        *typed_destination("http://a/play?room=b&unlisted=" + value + "&locked=" + value);
    return std::pair(link.unlisted, link.locked);
  };
  for (const char* value : {"1", "1.", "TRUE", "yes"})
    EXPECT_EQ(with(value), std::pair(true, true)) << value;
  for (const char* value : {"", "0", "False"})
    EXPECT_EQ(with(value), std::pair(false, false)) << value;
}

TEST(Link, ToAReplayIsOnTheServersHostAndIsNeverAnotherKindOfAddress) {
  EXPECT_EQ(replay_url(":80/watch?replay=a", {"::1", 7}), "http://[::1]:80/watch?replay=a");
  EXPECT_EQ(replay_url("https://b/watch?replay=a", {"c"}), "https://b/watch?replay=a");
  EXPECT_EQ(replay_url("javascript:alert(1)", {"c"}), "");
}

TEST(Link, ToAReplayGoesByTheSiteThatThePlayerCameBy) {
  for (const auto& [link, site] : {std::pair("https://a/games/play?room=b/c", "https://a/games"),
                                   {"https://a/play/play/?udp=1", "https://a/play"},
                                   {"http://[::1]:9000", "http://[::1]:9000"},
                                   {"https://a/games", "https://a/games"}}) {
    const Destination came_by = *typed_destination(link);
    EXPECT_EQ(replay_url(":7777/watch?replay=a", came_by.server, came_by.site),
              site + std::string("/watch?replay=a"));
  }
  EXPECT_EQ(replay_url("https://b/watch?replay=a", {"c"}, "http://c"), "https://b/watch?replay=a");
}

TEST(CanonicalHost, IsTheSameForEverySpellingOfAHost) {
  EXPECT_EQ(canonical_host({"Example.ORG."}), "example.org");
  EXPECT_EQ(canonical_host({"FE80:0::0001%Eth0"}), "fe80::1%Eth0");
  EXPECT_EQ(canonical_host({"192.0.2.1"}), "192.0.2.1");
}

TEST(TextEntry, TrimsAndCutsBetweenCharactersButLeavesAPasswordsSpaces) {
  TextEntry name("Name", {.max_bytes = 6});
  name.paste("  abcde\u0301\r\n");
  EXPECT_EQ(name.result(), "abcd");
  name.type(" ");
  EXPECT_EQ(name.result(), "abcd");

  TextEntry password("Password", {.max_bytes = 32, .secret = true});
  password.paste(" a b e\u0301\r\n");
  password.erase();
  EXPECT_EQ(password.result(), " a b ");
}

TEST(ReplayList, HasEachReplayOnceAndNoneOfWhatOtherSystemsLeave) {
  const tests::TempFolder folder;
  const tests::TempFolder elsewhere;
  for (const char* name : {"a.kwr", "B.KWR", "._a.kwr", "notes.txt", "unpacked.kwr/c.kwr",
                           "__MACOSX/._c.kwr", ".Trash-1000/d.kwr"}) {
    fs::create_directories((folder / name).parent_path());
    tests::write_file(folder / name, "");
  }
  tests::write_file(elsewhere / "e.kwr", "");
  tests::write_file(elsewhere / "f", "");
  fs::create_directory_symlink(elsewhere.path(), folder / "linked");
  fs::create_directory_symlink(folder.path(), elsewhere / "loop");
  fs::create_symlink(elsewhere / "f", folder / "f.kwr");
  fs::create_symlink(folder / "a.kwr", elsewhere / "again.kwr");
  fs::create_symlink("gone", folder / "broken.kwr");
  ASSERT_EQ(mkfifo((folder / "pipe.kwr").c_str(), 0600), 0);
  fs::last_write_time(folder / "B.KWR", fs::file_time_type::clock::now() + std::chrono::hours(1));

  std::vector<std::string> names;
  for (const ListedReplay& replay : newest_replays(folder.path(), 10)) {
    names.push_back(replay.path.lexically_relative(folder.path()));
    EXPECT_EQ(replay.is_broken_link, names.back() == "broken.kwr");
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre("a.kwr", "B.KWR", "unpacked.kwr/c.kwr",
                                                   "linked/e.kwr", "f.kwr", "broken.kwr"));
  EXPECT_EQ(names.at(0), "B.KWR");
  EXPECT_EQ(newest_replays(folder.path(), 2).size(), 2U);
}

}  // namespace
}  // namespace kirkwood::client

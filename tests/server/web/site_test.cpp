#include "server/web/site.hpp"

#include <gmock/gmock.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "server/http/fields.hpp"
#include "server/http/visitors.hpp"
#include "sim/url/url.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;

std::string header_of(const HttpReply& reply, const std::string& name) {
  const auto found =
      std::ranges::find_if(reply.headers, [&](const auto& each) { return each.first == name; });
  return found == reply.headers.end() ? "" : found->second;
}

protocol::Ip ip(const char* text) {
  return protocol::parse_ip(text).value();
}

struct WebSite : testing::Test {
  HttpReply ask(const HttpRequest& request) {
    if (!site) site.emplace(settings, client, [this] { return ++questions, status; });
    const HttpReply reply = site->answer(request, now);
    return reply.later ? reply.later() : reply;
  }
  HttpReply get(const std::string& target, std::map<std::string, std::string> headers = {}) {
    return ask({.url = sim::parse_url("http://localhost" + target).value(),
                .headers = std::move(headers)});
  }
  std::string client_url() { return "/" + get("/play").body + "/kirkwood.wasm"; }
  void publish(const std::string& name) {
    settings.replay_folder = folder.path();
    tests::write_file(folder / name, replay);
  }

  tests::TempFolder folder;
  const std::string replay = tests::read_file(KIRKWOOD_CORPUS "/rules-1/level-01.kwr");
  SiteSettings settings{.server_name = "Belt", .max_players = 16};
  FileTexts client{{"play.html", "{{files}}"}, {"kirkwood.wasm", std::string(5000, 'w')}};
  std::optional<Status> status = Status{};
  int questions = 0;
  protocol::Time now = 1h;
  std::optional<Site> site;
};

TEST_F(WebSite, ListsRoomsAndWhoIsInThem) {
  status->rooms = {{.name = "a",
                    .mode = sim::Mode::Versus,
                    .level = "Scrapyard",
                    .players = 2,
                    .names = {"Ann", "Bo"}}};
  EXPECT_EQ(Json::parse(get("/api/rooms").body)["rooms"], Json::parse(R"([{"name": "a",
    "mode": "versus", "level_name": "Scrapyard", "players": 2, "max_players": 16, "locked": false,
    "bots": 0, "player_names": ["Ann", "Bo"]}])"));
  const std::string page = get("/").body;
  for (const char* part :
       {"<li>Ann</li>", "play?room=a&amp;spectate=1", "play?room=main", "Belt"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
  EXPECT_EQ(questions, 1);
  status.reset();
  now += 1s;
  EXPECT_EQ(get("/").status, 503);
}

TEST_F(WebSite, OffersNoMoreBotsThanARoomHasSeatsFor) {
  WebSettings web;
  web.follow({.max_bots = 8, .max_players = sim::kMaxSeats - 3});
  settings = web.site;
  EXPECT_THAT(get("/").body, HasSubstr(R"(name="bots" type="number" min="0" max="3")"));
}

TEST_F(WebSite, OffersToMakeARoomOnlyIfTheServerWould) {
  const auto hides_the_form = [&](const ServerSettings& host) {
    WebSettings web;
    web.follow(host);
    settings = web.site;
    site.reset();
    return get("/").body.find("<section hidden>") != std::string::npos;
  };
  EXPECT_FALSE(hides_the_form({.max_rooms = 2}));
  EXPECT_TRUE(hides_the_form({.max_rooms = 1}));
  EXPECT_TRUE(hides_the_form({.max_rooms = 2, .player_rooms = false}));
}

TEST_F(WebSite, NamesStayText) {
  const std::string name = R"("><b x='{{files}}'>&é)";
  settings.server_name = name;
  status->rooms = {{.name = name, .level = name, .names = {name}}};
  publish(name + ".kwr");
  const std::string page = get("/").body;
  EXPECT_THAT(page, Not(HasSubstr("<b x")));
  EXPECT_THAT(page, HasSubstr("<li>&#34;&#62;&#60;b x=&#39;{{files}}&#39;&#62;&#38;é</li>"));
  EXPECT_THAT(page, HasSubstr("room=%22%3E%3Cb%20x%3D%27%7B%7Bfiles%7D%7D%27%3E%26%C3%A9\""));
  EXPECT_EQ(Json::parse(get("/api/rooms").body)["rooms"][0]["name"], name);
  EXPECT_EQ(get("/replays/" + sim::percent_encoded(name) + ".kwr").status, 200);
}

TEST_F(WebSite, FilesAreCompressedAndAnUpgradeChangesTheirUrls) {
  const std::string before = client_url();
  EXPECT_EQ(header_of(get("/play"), "Cache-Control"), "no-store");
  EXPECT_THAT(header_of(get(before), "Cache-Control"), HasSubstr("immutable"));
  EXPECT_EQ(*get(before, {{"accept-encoding", "br, gzip;q=0"}}).shared_body,
            client["kirkwood.wasm"]);
  const HttpReply packed = get(before, {{"accept-encoding", "deflate, GZIP; q=0.5"}});
  EXPECT_EQ(header_of(packed, "Content-Encoding"), "gzip");
  EXPECT_LT(packed.shared_body->size(), 100U);
  tests::write_file(folder / "packed", *packed.shared_body);
  gzFile file = gzopen((folder / "packed").c_str(), "r");
  std::string plain(6000, '\0');
  plain.resize(gzread(file, plain.data(), plain.size()));
  EXPECT_EQ(gzclose(file), Z_OK);
  EXPECT_EQ(plain, client["kirkwood.wasm"]);

  site.reset();
  EXPECT_EQ(client_url(), before);
  site.reset();
  client["kirkwood.wasm"].back() = 'x';
  EXPECT_NE(client_url(), before);
  EXPECT_EQ(get(before).status, 404);
}

TEST_F(WebSite, WithoutTheClientItSaysHowToBuildIt) {
  client.clear();
  for (const char* path : {"/", "/play?room=a", "/watch"})
    EXPECT_THAT(get(path).body, HasSubstr("./run web"));
}

TEST_F(WebSite, ReplaysAreNotPublishedUnasked) {
  publish("a.kwr");
  settings.replay_folder.reset();
  EXPECT_EQ(get("/api/replays").status, 404);
  EXPECT_EQ(get("/replays/a.kwr").status, 404);
}

TEST_F(WebSite, NoPathReachesBeyondFinishedReplays) {
  const tests::TempFolder outside;
  tests::write_file(outside / "b.kwr", replay);
  publish("a.kwr");
  std::filesystem::create_directory(folder / "below");
  publish("below/c.kwr");
  std::filesystem::create_symlink(outside / "b.kwr", folder / "link.kwr");
  tests::write_file(folder / "running.kwr", replay.substr(0, replay.size() / 2));
  tests::write_file(folder / "key.kwr", "a secret");
  tests::write_file(folder / "server.key", "a secret");

  EXPECT_EQ(Json::parse(get("/api/replays").body)["replays"].size(), 1U);
  EXPECT_EQ(get("/replays/a.kwr").file, folder / "a.kwr");
  const std::string up = "../" + outside.path().filename().string() + "/b.kwr";
  for (const std::string& name : std::vector<std::string>{
           up, sim::percent_encoded(up), (outside / "b.kwr").string(), "below/c.kwr", "link.kwr",
           "running.kwr", "key.kwr", "server.key", "a.kwr%00", "", "."}) {
    EXPECT_EQ(get("/replays/" + name).status, 404) << name;
    EXPECT_EQ(get("/" + get("/play").body + "/" + name).status, 404) << name;
  }
}

TEST_F(WebSite, OnlyWhatIsLeftForLaterReadsTheRecordFolder) {
  settings.replay_folder = folder.path();
  get("/play");
  for (const char* path : {"/", "/api/replays", "/replays/a.kwr"}) {
    const HttpReply first = site->answer({.url = {.path = path}}, now += 5s);
    publish("a.kwr");
    const HttpReply made = first.later();
    EXPECT_THAT(made.body + made.file.string(), HasSubstr("a.kwr")) << path;
    EXPECT_EQ(header_of(made, "Cache-Control"), "no-store");
    std::filesystem::remove(folder / "a.kwr");
  }
  const HttpReply front = site->answer({}, now);
  EXPECT_TRUE(front.stands_after);
  EXPECT_THAT(front.body, testing::AllOf(HasSubstr("play?room=main"), HasSubstr("being made")));
  EXPECT_FALSE(site->answer({.url = {.query = "only=rooms"}}, now).later);
}

TEST_F(WebSite, AReplayIsFoundAsSoonAsItIsFinished) {
  settings.replay_folder = folder.path();
  EXPECT_TRUE(Json::parse(get("/api/replays").body).at("replays").empty());
  publish("a.kwr");
  EXPECT_EQ(get("/replays/a.kwr").status, 200);
}

TEST_F(WebSite, ASlashAfterAPageLeadsToIt) {
  EXPECT_EQ(get("/play/?room=d%20n").status, 308);
  EXPECT_EQ(header_of(get("/play/?room=d%20n"), "Location"), "../play?room=d%20n");
  EXPECT_EQ(header_of(get("/api/rooms/"), "Location"), "../rooms");
  EXPECT_EQ(get("/none/").status, 404);
}

TEST_F(WebSite, EveryRefusalForLackOfThePasswordNamesAScheme) {
  settings.password = "sesame";
  EXPECT_THAT(header_of(get("/api/rooms"), "WWW-Authenticate"), HasSubstr("Basic"));
  EXPECT_THAT(header_of(get("/api/rooms", {{"x-requested-with", "fetch"}}), "WWW-Authenticate"),
              HasSubstr("Cookie"));
}

TEST_F(WebSite, ReplaysComeInPagesNewestFirst) {
  for (int second = 0; second < 51; ++second)
    publish("20260101T0000" + std::to_string(100 + second).substr(1) + "Z-a.kwr");
  const Json first = Json::parse(get("/api/replays").body);
  EXPECT_EQ(first["replays"].size(), 50U);
  EXPECT_EQ(first["replays"][0]["started"], "2026-01-01T00:00:50Z");
  EXPECT_EQ(first["next_page"], 2);
  const Json last = Json::parse(get("/api/replays?page=2").body);
  EXPECT_EQ(last["replays"].size(), 1U);
  EXPECT_TRUE(last.at("next_page").is_null());
  EXPECT_TRUE(Json::parse(get("/api/replays?page=4000000000").body).at("replays").empty());
  EXPECT_EQ(get("/api/replays?page=0").status, 400);
}

TEST_F(WebSite, APasswordHidesRoomsAndReplays) {
  settings.password = "open sésame+";
  status->rooms = {{.name = "hideout"}};
  publish("a.kwr");
  EXPECT_THAT(get("/").body, Not(HasSubstr("hideout")));
  for (const char* path : {"/api/rooms", "/api/replays", "/replays/a.kwr", "/replays/none.kwr"}) {
    EXPECT_EQ(get(path).status, 401) << path;
  }
  const HttpReply signed_in =
      ask({.method = "POST", .url = {.path = "/sign-in"}, .body = "password=open+s%C3%A9same%2B"});
  std::string cookie = header_of(signed_in, "Set-Cookie");
  cookie.resize(cookie.find(';'));
  EXPECT_THAT(get("/", {{"cookie", "a=b; " + cookie}}).body, HasSubstr("hideout"));
  EXPECT_EQ(get("/replays/a.kwr", {{"authorization", "Basic bWU6b3BlbiBzw6lzYW1lKw=="}}).status,
            200);

  site.reset();
  settings.password = "another";
  EXPECT_EQ(get("/api/rooms", {{"cookie", cookie}}).status, 401);
}

TEST_F(WebSite, GuessesAreLimitedPerAddress) {
  settings.password = "sesame";
  const auto guess = [&](const std::string& password, const char* from) {
    return ask({.method = "POST",
                .url = {.path = "/sign-in"},
                .body = "password=" + password,
                .from = {ip(from)}})
        .status;
  };
  for (int i = 0; i < 5; ++i) EXPECT_EQ(guess("barley", "2001:db8::1"), 403);
  EXPECT_EQ(guess("sesame", "2001:db8::2"), 429);
  EXPECT_EQ(guess("sesame", "192.0.2.1"), 303);
  now += 11s;
  EXPECT_EQ(guess("sesame", "2001:db8::1"), 303);
}

TEST_F(WebSite, GuessesLockOutNobodyAtTheAddressWhoHasPassed) {
  settings.password = "sesame";
  const auto sign_in = [&](const std::string& password, const std::string& cookie = "") {
    return ask({.method = "POST",
                .url = {.path = "/sign-in"},
                .headers = {{"cookie", cookie}},
                .body = "password=" + password});
  };
  const auto cookie_of = [](const HttpReply& reply) {
    const std::string header = header_of(reply, "Set-Cookie");
    return header.substr(0, header.find(';'));
  };
  const std::string basic = "Basic OnNlc2FtZQ==";
  const std::string browsers = cookie_of(sign_in("sesame"));
  const std::string programs = cookie_of(get("/api/rooms", {{"authorization", basic}}));
  for (int i = 0; i < 5; ++i) EXPECT_EQ(cookie_of(sign_in("barley")), "");

  EXPECT_EQ(sign_in("sesame").status, 429);
  EXPECT_EQ(get("/api/rooms", {{"authorization", basic}}).status, 429);
  EXPECT_EQ(get("/api/rooms", {{"authorization", basic}, {"cookie", programs}}).status, 200);
  EXPECT_EQ(sign_in("sesame", browsers).status, 303);  // from a tab that was open all along
  const std::string outdated = browsers.substr(0, browsers.find('=')) + "=00";
  EXPECT_EQ(get("/api/rooms", {{"cookie", outdated}}).status, 401);
  EXPECT_EQ(get("/api/rooms", {{"cookie", outdated + "; " + browsers}}).status, 200);
}

TEST(Visitors, AnAddressMayCostOnlyWhatItsClientsNeed) {
  Visitors visitors(32);
  const protocol::Ip school = ip("192.0.2.1");
  const auto allowed = [&](protocol::Time now) {
    int count = 0;
    for (int i = 0; i < 5000; ++i) count += visitors.allow_request(school, now) ? 1 : 0;
    return count;
  };
  EXPECT_EQ(allowed(1h), 1524);
  EXPECT_EQ(allowed(1h + 1s), 28);
  std::vector<Visitors::Lease> leases(300);
  for (Visitors::Lease& lease : leases) lease = visitors.admit(school, 1h + 1s);
  EXPECT_EQ(std::ranges::count(leases, nullptr), 300 - 256);
  EXPECT_TRUE(visitors.allow_request(ip("192.0.2.2"), 1h + 1s));
}

TEST(ClientFolder, HoldsOnlyItsOwnFilesOfKnownTypes) {
  const tests::TempFolder folder;
  for (const char* name : {"play.html", "a.js", "server.key"})
    tests::write_file(folder / name, "x");
  std::filesystem::create_symlink(folder / "server.key", folder / "link.txt");
  EXPECT_EQ(*read_client_folder(folder.path()), (FileTexts{{"a.js", "x"}, {"play.html", "x"}}));
  EXPECT_TRUE(read_client_folder(folder / "missing")->empty());
}

TEST(Proxies, OnlyTrustedOnesNameTheClient) {
  const std::vector<Network> trusted = parse_networks("10.0.0.0/9, ::1 192.0.2.7").value();
  const auto client = [&](const char* peer, const char* header) {
    return client_behind(ip(peer), header, trusted);
  };
  EXPECT_EQ(client("10.128.0.1", "198.51.100.1"), ip("10.128.0.1"));
  EXPECT_EQ(client("10.127.0.1", "198.51.100.1"), ip("198.51.100.1"));
  EXPECT_EQ(client("::1", "203.0.113.9, 198.51.100.1:5000,192.0.2.7"), ip("198.51.100.1"));
  EXPECT_EQ(client("::1", "[2001:db8::1]:443"), ip("2001:db8::1"));
  EXPECT_EQ(client("::1", "203.0.113.9, unknown"), ip("::1"));
  EXPECT_EQ(client("::1", ""), ip("::1"));
  for (const char* wrong : {"10.0.0.0/33", "10.0.0/8", "proxy", "::/", "10.0.0.1:80"}) {
    EXPECT_FALSE(parse_networks(wrong)) << wrong;
  }
}

}  // namespace
}  // namespace kirkwood::server

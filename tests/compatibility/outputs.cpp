#include "tests/compatibility/outputs.hpp"

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

const fs::path kCorpus = KIRKWOOD_CORPUS "/rules-2";

Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// From the entries of a help text, and not from its examples, which may be out of date.
std::string names_in_help(Words command) {
  command.emplace_back("--help");
  std::string names;
  bool lists_commands = false;
  for (const std::string& line : lines_of(run_program(command).out)) {
    if (line.ends_with(':')) lists_commands = line == "Subcommands:" || line == "SUBCOMMANDS:";
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == 0 || indent > 10) continue;
    std::string entry = line.substr(indent);
    std::ranges::replace(entry, ',', ' ');
    std::istringstream words(entry);
    std::string word;
    if (lists_commands && indent == 2 && words >> word) names += word + '\n';
    while (!lists_commands && words >> word && word.starts_with('-')) names += word + '\n';
  }
  return names;
}

std::string replay(Words words) {
  words.insert(words.begin(), KIRKWOOD_REPLAY_PROGRAM);
  return run_program(std::move(words)).out;
}

/// The first event of each kind, by kind.
std::string events_by_kind(const std::vector<fs::path>& files) {
  Json kinds = Json::object();
  for (const fs::path& file : files) {
    const Json events = Json::parse(replay({"events", file, "--json"}));
    for (const Json& event : events.at("events"))
      kinds.emplace(event.at("kind").get<std::string>(), Json(event));
  }
  return kinds.dump();
}

void add_tables(const std::string& file, Outputs& outputs) {
  const auto add_header = [&](const std::string& name, Words words) {
    words.insert(words.end(), {file, "--csv"});
    outputs["csv/" + name + ".csv"] = lines_of(replay(words)).at(0) + '\n';
  };
  add_header("events", {"events"});
  add_header("stats", {"stats"});
  Json series = Json::object();
  for (const std::string pool : {"match", "asteroids", "ships", "shots", "drones", "pickups",
                                 "actors", "bolts", "missiles", "inputs"}) {
    add_header(pool, {"dump", "--tick=300", "--pool=" + pool});
    series.update(Json::parse(replay({"dump", file, "--every=20", "--pool=" + pool})));
  }
  outputs["json/series.json"] = series.dump();
}

void add_results_of(const std::string& file, Outputs& outputs) {
  for (const std::string command : {"info", "verify", "stats", "list", "standings"})
    outputs["json/" + command + "-signed.json"] = replay({command, "--json", file});
  outputs["json/verify-unsigned.json"] =
      replay({"verify", "--json", "--signed-by", std::string(64, '1'), file});
  outputs["csv/standings.csv"] = lines_of(replay({"standings", "--csv", file})).at(0) + '\n';
  const std::string eventful = kCorpus / "campaign-victory.kwr";
  outputs["json/highlights.json"] = replay({"highlights", "--json", eventful});
  outputs["csv/highlights.csv"] = lines_of(replay({"highlights", "--csv", eventful})).at(0) + '\n';
}

/// Each metric's name and type, and each series with its labels.
std::string names_in_metrics(const std::string& text) {
  constexpr std::string_view kType = "# TYPE ";
  std::string names;
  for (const std::string& line : lines_of(text)) {
    if (line.starts_with(kType)) names += line.substr(kType.size()) + '\n';
    if (line.find("} ") != std::string::npos) names += line.substr(0, line.rfind(' ')) + '\n';
  }
  return names;
}

/// The first line of each event, by event.
std::string logs_by_event(const std::string& log) {
  Json events = Json::object();
  for (const std::string& text : lines_of(log)) {
    Json line = Json::parse(text);
    const std::string event = line.at("event");
    events.emplace(event, std::move(line));
  }
  return events.dump();
}

/// A real server, and what its operator and its visitors have been told.
class Operated {
 protected:
  std::string web_get(const std::string& path) {
    const auto reply = server::http_request(server::HttpMethod::Get, "127.0.0.1",
                                            server_->web_port(), path, std::chrono::seconds(10));
    if (!reply) throw std::runtime_error(path + ": " + reply.error().message);
    return reply->body;
  }

  ProgramResult run_admin(Words words) const {
    words.insert(words.begin(),
                 {KIRKWOOD_SERVER_PROGRAM, "--config", config_,
                  "--http-port=" + std::to_string(server_->http_port()), "admin", "--json"});
    return run_program(words);
  }

  /// The command prints the answer of the route of the same name.
  Json admin(const Words& words) {
    const ProgramResult result = run_admin(words);
    if (result.exit_code != 0) throw std::runtime_error("admin " + words[0] + ": " + result.err);
    return answers_[words[0]] = Json::parse(result.out);
  }

  TempFolder folder_;
  fs::path config_ = folder_ / "server.toml";
  std::optional<RunningServer> server_;
  Json answers_;
  Outputs outputs_;
};

/// A server with a standing room, a finished replay and a match to resume.
class Session : Operated {
 public:
  Session() {
    fs::create_directory(folder_ / "replays");
    fs::copy(kCorpus / "field.kwr", folder_ / "replays/field.kwr");
    fs::copy(KIRKWOOD_SAMPLES "/release-1.1/crashed.kwr", folder_ / "replays/crashed.kwr");
    configure("");
    server_.emplace(Words{"--config", config_, "--web-port=0"});
    await_event("room_resumed");
  }

  void look() {
    bots_ = server_->start_bots(1, {"--json", "--room=den"});
    await_event("joined");
    outputs_["json/status.json"] = server_->get("/status").body;
    outputs_["metrics.txt"] = names_in_metrics(server_->get("/metrics").body);
    outputs_["json/bots-list.json"] = bots({"--list", "--json"});
    outputs_["json/api-rooms.json"] = web_get("/api/rooms");
    outputs_["json/api-replays.json"] = web_get("/api/replays");
    bots_->signal(SIGTERM);
    outputs_["json/bots.json"] = bots_->wait().out;
    await_event("left");
    await_event("room_closed");
  }

  void administer() {
    const std::string kicked = add_player();
    admin({"rooms"});
    admin({"token"});
    admin({"say", "Hello", "--room=den"});
    admin({"kick", kicked, "--reason=Idle"});
    await_no_clients();

    admin({"ban", add_player(), "--for=1h", "--reason=Spam"});
    await_no_clients();
    admin({"bans"});
    admin({"unban", "127.0.0.1"});
    admin({"level", "den", "3"});
  }

  void make_mistakes() {
    bots({"--room=vault", "--seconds=0"});
    answers_["failure"] = Json::parse(run_admin({"close", "nowhere"}).out);
    configure("max_rooms = 0\n");
    run_admin({"reload"});
    configure("max_rooms = 5\nmax_bots = 3\n");
    admin({"reload"});
    answers_["denied"] = Json::parse(
        server::http_request(server::HttpMethod::Get, "127.0.0.1", server_->http_port(),
                             "/admin/bans", std::chrono::seconds(10), "{}", "not the token")
            ->body);
  }

  Outputs finish() {
    add_player();
    admin({"close", "den"});
    admin({"drain"});
    outputs_["json/logs.json"] = logs_by_event(server_->process().wait().err);
    outputs_["json/admin.json"] = answers_.dump();
    return outputs_;
  }

 private:
  void configure(const std::string& more) const {
    write_file(config_, more +
                            "admin_token_file = 'token'\nlog_format = 'json'\n"
                            "record_dir = 'replays'\nresume = 'replays'\npublish_replays = true\n"
                            "[[rooms]]\nname = 'den'\n"
                            "[[rooms]]\nname = 'vault'\npassword = 'open sesame'\n");
  }

  void await_event(const std::string& event) {
    if (!server_->process().wait_for_line(R"("event":")" + event + '"', std::chrono::seconds(60)))
      throw std::runtime_error("the server did not log " + event + ": " + server_->process().err());
  }

  /// Returns the id.
  std::string add_player() {
    bots_ = server_->start_bots(1, {"--room=den"});
    Json players;
    if (!eventually([&] { return !(players = admin({"players"}).at("players")).empty(); }))
      throw std::runtime_error("no player was listed");
    return players.at(0).at("id").dump();
  }

  void await_no_clients() const {
    if (!eventually([&] { return server_->metric("kirkwood_clients") == 0; }))
      throw std::runtime_error("the player was not removed");
  }

  std::string bots(Words words) const {
    words.insert(words.begin(), {KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + server_->port()});
    return run_program(words).out;
  }

  std::unique_ptr<Process> bots_;
};

/// A server on release 1.2's database, which has players, rooms and rounds.
class ServerWithPast : Operated {
 public:
  ServerWithPast() {
    fs::copy(KIRKWOOD_SAMPLES "/release-1.2/stored.db", folder_ / "kirkwood.db");
    fs::copy(KIRKWOOD_SAMPLES "/release-1.2/server.key", folder_ / "server.key");
    fs::create_directory(folder_ / "replays");
    fs::copy(kCorpus / "field.kwr", folder_ / "replays/field.kwr");
    write_file(config_, "data_dir = '.'\npublish_replays = true\n");
    server_.emplace(Words{"--config", config_, "--web-port=0"});
  }

  Outputs look() {
    for (const std::string page : {"rounds", "standings", "records", "daily"})
      outputs_["json/api-" + page + ".json"] = web_get("/api/" + page);
    for (const char* command : {"status", "seen", "rooms", "replays"}) admin({command});
    admin({"strike", admin({"rounds"}).at("rounds").back().at("id")});
    const std::string player = answers_["seen"].at("visits").at(0).at("player_id");
    admin({"ban", player});
    admin({"bans"});
    admin({"forget", player});
    admin({"backup", folder_ / "backup.db"});
    outputs_["json/admin-with-past.json"] = answers_.dump();
    return outputs_;
  }
};

}  // namespace

Outputs flags_today() {
  Outputs outputs;
  const auto add = [&](const auto& self, const std::string& name, const Words& command) -> void {
    const std::string names = names_in_help(command);
    outputs["flags/" + name + ".txt"] = names;
    for (const std::string& word : lines_of(names)) {
      if (word.starts_with('-')) continue;
      Words subcommand = command;
      subcommand.push_back(word);
      self(self, (name + '-').append(word), subcommand);
    }
  };
  add(add, "server", {KIRKWOOD_SERVER_PROGRAM});
  add(add, "bots", {KIRKWOOD_BOTS_PROGRAM});
  add(add, "replay", {KIRKWOOD_REPLAY_PROGRAM});
#ifdef KIRKWOOD_CLIENT_PROGRAM
  add(add, "client", {KIRKWOOD_CLIENT_PROGRAM});
#endif
  return outputs;
}

Outputs replay_tool_today(const fs::path& samples) {
  const std::string whole = samples / "every-key.kwr";
  const std::string crashed = samples / "crashed.kwr";
  Outputs outputs = {
      {"json/info.json", replay({"info", "--json", whole})},
      {"json/info-crashed.json", replay({"info", "--json", crashed})},
      {"json/verify.json", replay({"verify", "--json", whole, crashed, samples / "absent.kwr"})},
      {"json/diff.json", replay({"diff", "--json", whole, samples / "defaults.kwr"})},
      {"json/dump.json", replay({"dump", "--tick=300", whole})}};
  if (!fs::exists(samples / "scenarios")) return outputs;

  const TempFolder folder;
  outputs["json/stats.json"] = replay({"stats", "--json", kCorpus / "versus-teams.kwr"});
  const std::string first_part = kCorpus / "interrupted.kwr";
  const std::string second_part = kCorpus / "resumed.kwr";
  const std::string diverged = samples / "diverged.kwr";
  outputs["json/list.json"] = replay({"list", "--json", first_part, second_part});
  outputs["json/verify-gap.json"] = replay({"verify", "--json", second_part});
  outputs["json/verify-diverged.json"] = replay({"verify", "--json", diverged});
  outputs["json/stats-diverged.json"] = replay({"stats", "--json", diverged});
  const auto add_rerecording = [&](const std::string& name, const std::string& file) {
    outputs["json/" + name + ".json"] =
        replay({"rerecord", "--json", file, "-o", folder / (name + ".kwr")});
  };
  add_rerecording("rerecord", kCorpus / "versus-teams.kwr");
  add_rerecording("rerecord-crashed", crashed);
  add_rerecording("rerecord-diverged", diverged);
  outputs["json/test.json"] =
      replay({"test", "--json", samples / "scenarios", "--save", folder.path()});
  outputs["json/events.json"] =
      events_by_kind({whole, samples / "waves.kwr", kCorpus / "campaign-out-of-lives.kwr",
                      kCorpus / "campaign-victory.kwr", kCorpus / "boss-easy.kwr",
                      kCorpus / "versus-teams.kwr", kCorpus / "interrupted.kwr"});
  add_tables(whole, outputs);
  if (fs::exists(samples / "signed.kwr")) add_results_of(samples / "signed.kwr", outputs);
  return outputs;
}

Outputs server_today() {
  Session session;
  session.look();
  session.administer();
  session.make_mistakes();
  Outputs outputs = session.finish();
  outputs.merge(ServerWithPast().look());
  return outputs;
}

}  // namespace kirkwood::tests

#include "tests/server/people/steps.hpp"

namespace kirkwood::tests::people {

using namespace std::chrono_literals;

void reload_settings(Stage& stage) {
  Model& model = stage.model;
  model.club_password = std::array{"", "first", "second"}[stage.pick(3)];
  model.club_is_listed = stage.pick(3) != 0;
  stage.tell(std::string("the club is reloaded") + (model.club_is_listed ? "" : ", unlisted") +
             ", with '" + model.club_password + "'");
  for (Tab& tab : model.tabs) {
    if (tab.room() == kClub && !model.has_club_password(tab) && !tab.arrived_at)
      Stage::release(tab);
  }
  stage.cluster.reload(stage.settings(6 + stage.pick(3)));
}

void ban_player(Stage& stage) {
  const Tab* pest = stage.pick_tab([](const Tab& tab) { return tab.seated.has_value(); });
  if (pest == nullptr) return;
  stage.tell(pest->name + " is banned");
  stage.model.banned.try_emplace(pest->person, stage.cluster.now());
  for (Tab& tab : stage.model.tabs) {
    // One who has yet to return after a restart may be unknown to this server.
    if (tab.person == pest->person || !tab.arrived_at) Stage::release(tab);
  }
  stage.cluster.ban(*pest->seated);
}

void drain(Stage& stage) {
  server::Server& server = stage.cluster.host();
  if (server.cancel_drain()) return stage.tell("the drain is cancelled");
  const bool has_deadline = stage.pick(3) == 0;
  stage.tell(has_deadline ? "a drain begins, with a deadline" : "a drain begins");
  stage.release_newcomers();
  server.drain(stage.cluster.now(), has_deadline ? std::optional<Time>(4s) : std::nullopt);
  stage.cluster.server().wake();
  // Some rounds last longer than a client would try to come back.
  if (stage.pick(2) != 0) return;
  for (const Time limit = stage.cluster.now() + 90s; stage.cluster.host().status().draining;) {
    if (stage.cluster.now() > limit) throw BrokenPromise("the drain does not end");
    stage.run_for(100ms);
  }
}

void stop_and_start(Stage& stage) {
  stage.tell("the server is restarted");
  stage.stop_and_start();
}

void crash(Stage& stage) {
  stage.tell("the server crashes");
  stage.restart();
}

void break_or_mend_disk(Stage& stage) {
  SimulatedDatabase& database = *stage.cluster.data.database;
  const std::uint32_t kind = stage.pick(6);
  stage.tell(std::array{"the database is locked", "the recordings stall", "the disk is full",
                        "the database is damaged", "the disk is mended",
                        "the disk is mended"}[kind]);
  database.set_failing(kind == 0 || kind == 2);
  if (kind == 3) database.damage();
  stage.stall_recordings(kind == 1 || kind == 2);
}

}  // namespace kirkwood::tests::people

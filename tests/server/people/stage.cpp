#include "tests/server/people/stage.hpp"

#include "server/names.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests::people {
namespace {

using namespace std::chrono_literals;

constexpr Time kCheckInterval = 50ms;
constexpr sim::Count kSeats = 32;

sim::Rules small_arena(std::uint32_t round_s) {
  sim::Level level = sim::field_level(4);
  level.tuning.versus_time_limit_s = static_cast<float>(round_s);
  level.tuning.match_results_s = 2;
  return rules_of(level, sim::Mode::Versus, 1, kSeats);
}

}  // namespace

Stage::Stage(std::uint64_t seed)
    : fixes_seed(seed % 2 == 0), cluster(settings(8), seed), random_state_(seed) {}

server::ServerSettings Stage::settings(std::uint32_t round_s) const {
  server::ServerSettings made = settings_for(small_arena(8));
  made.fixed_seed = fixes_seed;
  made.record_folder = folder.path();
  made.restarts = true;
  made.snapshot_rate_hz = 10;
  made.standing_rooms = {{.name = kClub,
                          .key = server::name_key(kClub),
                          .rules = small_arena(round_s),
                          .fixed_seed = fixes_seed,
                          .password = model.club_password,
                          .listed = model.club_is_listed}};
  return made;
}

Tab* Stage::pick_tab(const std::function<bool(const Tab&)>& test) {
  std::vector<Tab*> tabs;
  for (Tab& tab : model.tabs) {
    if (!tab.is_gone && !tab.has_ended() && test(tab)) tabs.push_back(&tab);
  }
  return tabs.empty() ? nullptr : tabs[pick(tabs.size())];
}

void Stage::tell(const std::string& step) {
  story_ += "\n  " + std::to_string((cluster.now() - 1h) / 1ms) + " ms: " + step;
}

void Stage::run_for(Time duration) {
  for (const Time end = cluster.now() + duration; cluster.now() < end;) {
    cluster.run_for(std::min(kCheckInterval, end - cluster.now()));
    promises.check();
    dates_.look(cluster.now());
    for (Tab& tab : model.tabs) {
      if (tab.wakes_at > cluster.now()) continue;
      tab.wakes_at = protocol::kNever;
      tab.awake_since = cluster.now();
      tab.client->stalled = false;
    }
    if (cluster.host().is_shutting_down()) {
      tell("the drain is over");
      stop_and_start();
    }
  }
}

void Stage::stall_recordings(bool stalled) {
  if (std::exchange(cluster.disk_stalled, stalled) || stalled)
    recordings_stalled_until_ = stalled ? protocol::kNever : cluster.now();
}

void Stage::release_newcomers() {
  for (Tab& tab : model.tabs) {
    if (tab.last_visit == 0 || tab.client->session->state() == protocol::SessionState::Connecting)
      release(tab);
  }
}

void Stage::stop_and_start() {
  release_newcomers();
  cluster.shut_down();
  restart();
}

// Either the database or the recordings are enough to bring everyone back.
void Stage::restart() {
  const Time now = cluster.now();
  const bool loses_database = cluster.data.database->is_failing();
  const bool loses_recordings = recordings_stalled_until_ > now - kWriteTime;
  release_newcomers();
  for (Tab& tab : model.tabs) {
    const bool is_recorded = !loses_recordings && model.matches.at(tab.room()).is_recorded(now);
    if (!is_recorded) tab.keeps_seat = tab.keeps_team = false;
    // Without the database, the server takes whoever shares a banned player's address for new.
    if (loses_database && (!is_recorded || tab.watches() || !model.banned.empty())) release(tab);
    // The operator's password is asked for again.
    tab.may_enter_club = false;
    if (tab.room() == kClub && !model.has_club_password(tab)) release(tab);
    tab.seated.reset();
    tab.arrived_at.reset();
  }
  model.den_is_in_doubt = model.den_is_in_doubt || loses_database;
  MatchSeen& den = model.matches.at(kDen);
  den.failed_resumptions.reset();
  if (!loses_recordings && den.is_recorded(now))
    den.failed_resumptions = cluster.counters().failed_resumptions;
  for (auto& [room, match] : model.matches) {
    // What comes next may be a new match that looks the same.
    if (loses_recordings || now - match.seats_changed_at <= kWriteTime) match.tokens.clear();
    match.runs = false;
    match.may_be_resumed = true;
  }
  stall_recordings(false);
  cluster.machine.job_cost = pick(2) * pick(400) * 1ms;
  cluster.restart([&] { dates_.apply(now); });
}

}  // namespace kirkwood::tests::people

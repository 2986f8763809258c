#include "tests/server/people/steps.hpp"

namespace kirkwood::tests::people {
namespace {

using namespace std::chrono_literals;
using protocol::Intent;
using protocol::Request;
using protocol::SessionState;

constexpr std::size_t kPersons = 5;
constexpr std::size_t kMostOpenTabs = 6;

bool plays(const Tab& tab) {
  return tab.seated && tab.client->playing() && !tab.client->stalled && !tab.watches();
}

bool plays_in_den(const Tab& tab) {
  return plays(tab) && tab.room() == kDen;
}

Tab* pick_owner(Stage& stage) {
  return stage.pick_tab([](const Tab& tab) {
    return plays_in_den(tab) && tab.client->replica().people().owner == tab.client->seat();
  });
}

sim::MatchSpec lobby_with_teams(Stage& stage) {
  return {.options = sim::MatchOptions{
              .teams = true, .time_limit_s = 5 + stage.pick(60), .warm_up = true}};
}

void connect(Stage& stage, Tab& tab, protocol::Ip ip) {
  tab.client = &stage.cluster.add_client(tab.options, {.latency = 1ms + stage.pick(40) * 1ms});
  tab.client->address = {ip, static_cast<std::uint16_t>(stage.cluster.clients().size())};
  tab.awake_since = stage.cluster.now();
  hold(*tab.client, {});
}

Tab& open_tab(Stage& stage, PersonNumber person, protocol::JoinRequest join) {
  const auto number = static_cast<std::uint8_t>(stage.model.tabs.size() + 1);
  const std::string name =
      "tab" + std::to_string(number) + "-of-" + static_cast<char>('A' + person);
  if (!join.names.empty()) join.names = {name};
  join.token = {number};
  Tab& tab = stage.model.tabs.emplace_back(
      Tab{.person = person,
          .name = name,
          .token = protocol::token_hash(join.token, 0),
          .options = {.join = std::move(join),
                      .secret = protocol::Key{static_cast<std::uint8_t>(person + 1)}}});
  // People share three addresses.
  connect(stage, tab, protocol::ipv4({203, 0, 113, static_cast<std::uint8_t>(stage.pick(3))}));
  return tab;
}

void close_tab(Stage& stage, Tab& tab) {
  if (!tab.client->stalled && !tab.has_ended()) stage.cluster.leave(*tab.client);
  // It may have been seated since the last check, in a den of which nothing is known.
  if (tab.room() == kDen && tab.last_visit == 0 && stage.model.den_is_in_doubt)
    tab.may_be_published = tab.may_be_published || tab.password().empty();
  tab.is_gone = true;
  tab.wakes_at = protocol::kNever;
  Stage::release(tab);
}

bool is_accepting(Stage& stage) {
  return stage.cluster.host().status().accepting;
}

}  // namespace

// Anyone may try at any time, but only its maker can replace a den, and only while it sleeps.
void make_den(Stage& stage) {
  Model& model = stage.model;
  if (!is_accepting(stage)) return;
  const std::string password = stage.pick(2) == 0 ? "" : "word" + std::to_string(model.tabs.size());
  const PersonNumber person =
      model.den && stage.pick(2) == 0 ? model.den->maker : stage.pick(kPersons);
  const bool unlisted = stage.pick(3) == 0;
  const bool was_in_doubt = std::exchange(model.den_is_in_doubt, true);
  // Whoever is still on their way to a sleeping den may find that its maker has replaced it.
  for (Tab& other : model.tabs) {
    if (other.room() == kDen && other.last_visit == 0 && model.den && person == model.den->maker)
      Stage::release(other);
  }
  Tab& tab = open_tab(stage, person,
                      {.room = kDen,
                       .names = {""},
                       .spec = lobby_with_teams(stage),
                       .intent = Intent::Make,
                       .unlisted = unlisted,
                       .room_password = password});
  stage.tell(tab.name + " makes the den" + (unlisted ? ", unlisted" : "") + ", with '" + password +
             "'");
  tab.must_get_in = !was_in_doubt && !model.den && model.banned.empty();
  while (tab.client->session->state() == SessionState::Connecting) stage.run_for(100ms);
  model.den_is_in_doubt = was_in_doubt;
  if (tab.last_visit == 0) return;

  if (model.sure_den() != nullptr && model.den->maker != person)
    throw BrokenPromise(tab.name + " has taken another's room");
  Den den{person, password, unlisted, {{person, {kLongAgo, kLongAgo}}}};
  if (model.sure_den() != nullptr) den.removed = model.den->removed;
  // Those that have yet to wake would come to a room that they never knew.
  for (Tab& other : model.tabs) {
    if (other.room() == kDen && &other != &tab && !other.seated) close_tab(stage, other);
  }
  model.den = std::move(den);
  tab.must_get_in = !was_in_doubt;
  stage.run_for(200ms);
}

void join(Stage& stage) {
  Model& model = stage.model;
  const auto is_open = [](const Tab& tab) { return !tab.is_gone && !tab.has_ended(); };
  if (std::cmp_greater_equal(std::ranges::count_if(model.tabs, is_open), kMostOpenTabs)) return;
  const bool to_club = stage.pick(3) == 0;
  if (!to_club && !model.den) return make_den(stage);

  const std::string right = to_club ? model.club_password : model.den->password;
  protocol::JoinRequest request{
      .room = to_club ? kClub : kDen, .names = {""}, .room_password = right};
  if (!right.empty() && stage.pick(4) == 0)
    request.room_password = stage.pick(2) == 0 ? "" : "typo";
  if (stage.pick(8) == 0) request.names.clear();
  if (stage.pick(2) == 0) request.intent = Intent::Enter;
  Tab& tab = open_tab(stage, stage.pick(kPersons), std::move(request));
  stage.tell(tab.name + (tab.watches() ? " watches the " : " joins the ") + tab.room() +
             ", with '" + tab.password() + "'");

  const bool has_password = tab.password() == right;
  if (!to_club && has_password) model.den->members.try_emplace(tab.person, stage.cluster.now());
  const bool is_welcome =
      to_club || (model.sure_den() != nullptr && !model.den->removed.contains(tab.person));
  tab.must_get_in = has_password && is_welcome && model.banned.empty() && is_accepting(stage);
}

void leave(Stage& stage) {
  Tab* tab = stage.pick_tab(plays);
  if (tab == nullptr) return;
  stage.tell(tab->name + " leaves");
  close_tab(stage, *tab);
}

void drop_out(Stage& stage) {
  Tab* tab = stage.pick_tab([&](const Tab& each) {
    return each.seated && each.client->playing() && !each.client->stalled &&
           stage.cluster.now() - each.awake_since > 500ms;
  });
  if (tab == nullptr) return;
  tab->client->stalled = true;
  if (stage.pick(8) == 0) {
    stage.tell(tab->name + " vanishes");
    return close_tab(stage, *tab);
  }
  const Time absence = 1s + stage.pick(4) * stage.pick(10) * 1s;
  stage.tell(tab->name + " drops out for " + std::to_string(absence / 1s) + " s");
  tab->wakes_at = stage.cluster.now() + absence;
}

void reload_tab(Stage& stage) {
  Tab* tab = stage.pick_tab(plays);
  if (tab == nullptr) return;
  stage.tell(tab->name + " is reloaded");
  tab->client->stalled = true;
  tab->options.join.intent = Intent::EnterOrMake;
  tab->options.join.keep_private(tab->privacy.unlisted, tab->privacy.locked);
  connect(stage, *tab, tab->client->address.ip);
}

void choose_team(Stage& stage) {
  Tab* tab = stage.pick_tab(plays_in_den);
  if (tab == nullptr) return;
  stage.tell(tab->name + " changes sides");
  const auto unsettle = [&] {
    stage.model.matches.at(kDen).seats_changed_at = stage.cluster.now();
    for (Tab& each : stage.model.tabs) each.keeps_team = false;
  };
  unsettle();
  tab->client->session->choose(
      {.teams = {tab->team == sim::Team::Blue ? sim::Team::Orange : sim::Team::Blue}});
  stage.run_for(300ms);
  tab->client->session->choose({});
  unsettle();
  stage.run_for(stage.pick(2) * (kWriteTime + 200ms));
}

void start_round(Stage& stage) {
  Tab* owner = pick_owner(stage);
  if (owner == nullptr) return;
  stage.tell(owner->name + " starts the round");
  owner->client->session->choose({.start = true});
  stage.run_for(300ms);
  owner->client->session->choose({});
}

void change_match(Stage& stage) {
  Tab* owner = pick_owner(stage);
  if (owner == nullptr) return;
  stage.tell(owner->name + " changes the match");
  stage.cluster.machine.job_cost = stage.pick(2) * stage.pick(400) * 1ms;
  owner->client->session->request({.kind = Request::Kind::SetUp, .spec = lobby_with_teams(stage)});
}

// A stand-in cannot remove a senior, and an owner may have been replaced just now. So the request
// has been refused if an answer comes, and the seat is still there.
void remove_player(Stage& stage) {
  Model& model = stage.model;
  Tab* owner = pick_owner(stage);
  if (owner == nullptr || !is_accepting(stage)) return;
  const Tab* pest = stage.pick_tab([&](const Tab& tab) {
    return tab.room() == kDen && tab.person != owner->person && (tab.keeps_seat || plays(tab));
  });
  if (pest == nullptr) return;
  stage.tell(owner->name + " removes " + pest->name);
  for (Tab& tab : model.tabs) {
    if (tab.room() == kDen && tab.person == pest->person) Stage::release(tab);
  }
  protocol::Session& session = *owner->client->session;
  const auto before = std::pair(session.chat().end(), owner->last_visit);
  session.request({Request::Kind::Remove, protocol::ChatText(pest->name)});
  stage.run_for(600ms);
  if (model.sure_den() == nullptr) return;
  if (!plays(*owner) || owner->last_visit != before.second) {
    model.den_is_in_doubt = true;  // The match was changed meanwhile.
  } else if (session.chat().end() == before.first || !stage.promises.seat_of(*pest)) {
    model.den->removed.try_emplace(pest->person, stage.cluster.now() - 200ms);
  } else if (owner->person == model.den->maker) {
    throw BrokenPromise(owner->name + " made the den, but cannot remove " + pest->name);
  } else {
    for (Tab& tab : model.tabs) {
      if (tab.room() == kDen && tab.person == pest->person && plays(tab)) tab.must_get_in = true;
    }
  }
}

// An emptied room sleeps for a day.
void go_home(Stage& stage) {
  Model& model = stage.model;
  const bool den_is_used = stage.pick_tab(plays_in_den) != nullptr;
  const Time absence = den_is_used && stage.pick(4) != 0 ? 23h : 25h;
  stage.tell("all go home for " + std::to_string(absence / 1h) + " hours");
  for (Tab& tab : model.tabs) close_tab(stage, tab);
  stage.stall_recordings(false);
  for (const Time limit = stage.cluster.now() + 2min; !stage.cluster.host().idle();) {
    if (stage.cluster.now() > limit)
      throw BrokenPromise("a match or a place has outlived its people");
    stage.run_for(1s);
  }
  stage.cluster.run_for(absence);
  if (absence < 24h) return;
  model.den.reset();
  model.den_is_in_doubt = false;
}

}  // namespace kirkwood::tests::people

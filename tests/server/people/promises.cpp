#include "tests/server/people/promises.hpp"

#include "server/web/published_replays.hpp"
#include "tests/server/names_in_replay.hpp"

namespace kirkwood::tests::people {
namespace {

using namespace std::chrono_literals;

/// For an order of the main thread's to reach a match, or for a client to hear of a change.
constexpr Time kHandOver = 100ms;
constexpr Time kHearing = 1s;
/// A match waits 5 s for its owner, before another stands in.
constexpr Time kWaitForOwner = 5s + kHearing;

void promise(bool holds, const Tab& tab, const std::string& broken) {
  if (!holds) throw BrokenPromise(tab.name + " in the " + tab.room() + " " + broken);
}

/// Others' wrong passwords hold up a newcomer, and a server that is stopping takes no new session.
bool came_at_a_bad_moment(const Tab& tab) {
  const protocol::Session& session = *tab.client->session;
  if (session.ending().cause == protocol::EndCause::TooManyAttempts) return tab.last_visit == 0;
  return session.ending().cause == protocol::EndCause::Restarting && session.wait_reason().empty();
}

bool has_been_for(const std::map<PersonNumber, Time>& since, const Tab& tab, Time now) {
  const auto found = since.find(tab.person);
  return found != since.end() && now - found->second > kHandOver;
}

}  // namespace

std::optional<sim::SeatId> Promises::seat_of(const Tab& tab) const {
  const server::Match* match = cluster_.host().match(tab.room());
  if (match == nullptr) return std::nullopt;
  const sim::Ships& ships = match->world().ships;
  for (const sim::Slot seat : ships.live()) {
    if (ships.token[seat] == tab.token) return static_cast<sim::SeatId>(seat);
  }
  return std::nullopt;
}

void Promises::follow_match(const std::string& room, MatchSeen& seen) {
  const server::Match* match = cluster_.host().match(room);
  const bool ran = std::exchange(seen.runs, match != nullptr && match->world().tick() > 0);
  if (!seen.runs) return;
  const std::uint64_t failures = cluster_.counters().failed_resumptions;
  if (std::exchange(seen.failed_resumptions, std::nullopt).value_or(failures) != failures)
    throw BrokenPromise("the match in the " + room + " was not resumed");
  const sim::World& world = match->world();
  // A crash may take a resumed match back a little.
  const bool is_same_game = std::exchange(seen.may_be_resumed, false)
                                ? world.tick() + protocol::ticks_within(kWriteTime) >= seen.tick
                                : ran && world.tick() >= seen.tick;
  const bool is_another = !is_same_game || world.rules != seen.rules;
  seen.tick = world.tick();
  if (is_another || !ran) seen.running_since = cluster_.now();

  decltype(seen.tokens) tokens;
  for (const sim::Slot seat : world.ships.live()) tokens.insert(world.ships.token[seat].bytes);
  const bool others_sit = std::exchange(seen.tokens, tokens) != tokens;
  if (!is_another && !others_sit) return;
  seen.rules = world.rules;
  seen.seats_changed_at = cluster_.now();
  for (Tab& tab : model_.tabs) {
    if (tab.room() != room) continue;
    if (is_another) tab.seat = sim::kNoSeat;
    if (others_sit) tab.keeps_team = false;  // It may be needed on the other side.
  }
}

void Promises::follow_visits() {
  const std::vector<server::PlayerStatus> players = cluster_.host().players();
  for (Tab& tab : model_.tabs) {
    std::optional<server::PlayerStatus> seated;
    for (const server::PlayerStatus& player : players) {
      if (player.token == tab.token && (!seated || player.id > seated->id)) seated = player;
    }
    const bool arrives = seated && std::exchange(tab.last_visit, seated->id) != seated->id;
    if (arrives || seated.has_value() != tab.seated.has_value())
      model_.people_changed_at = cluster_.now();
    tab.seated = std::move(seated);
    if (arrives) tab.arrived_at = cluster_.now();
  }
}

// Nobody is seated who may not enter.
void Promises::check_entry(Tab& tab) {
  const Time now = cluster_.now();
  // A match may let it in and be replaced between two checks.
  const std::uint64_t remakes = tab.client->session->stats().remakes;
  const bool was_in = std::exchange(tab.remakes, remakes) < remakes;
  if (tab.room() == kClub && (tab.seated || was_in || cluster_.host().match(kClub) != nullptr)) {
    tab.may_enter_club = tab.may_enter_club || model_.has_club_password(tab) ||
                         club_password_was_.empty() || tab.password() == club_password_was_;
  }
  if (!tab.seated) return;
  promise(!has_been_for(model_.banned, tab, now), tab, "is seated, though banned");
  if (tab.room() == kClub)
    return promise(tab.may_enter_club, tab, "is seated without the password");

  for (const Tab& other : model_.tabs) {
    if (other.room() == kDen && other.privacy.locked && other.seated)
      promise(tab.password() == other.password(), tab, "lacks the password of " + other.name);
  }
  if (model_.sure_den() == nullptr) return;
  Den& den = *model_.den;
  promise(tab.password() == den.password, tab, "is seated without the password");
  promise(!has_been_for(den.removed, tab, now), tab, "is seated, though removed");
  Time& member_since = den.members.at(tab.person).latest;
  member_since = std::min(member_since, now);
}

// Whoever returns in time has their seat and team.
void Promises::check_seat(Tab& tab, bool has_just_returned) {
  promise(!tab.must_get_in || !tab.has_ended() || came_at_a_bad_moment(tab), tab,
          "is shut out: " + tab.client->session->explanation());
  if (!model_.matches.at(tab.room()).runs || tab.watches()) return;
  const std::optional<sim::SeatId> seat = seat_of(tab);
  promise(seat || !tab.keeps_seat, tab, "has lost its seat");
  if (!seat || !tab.seated) return;

  const sim::Ships& ships = cluster_.world(tab.room()).ships;
  const sim::Team team = ships.team[*seat];
  if (has_just_returned) {
    promise(!tab.keeps_seat || tab.seat == sim::kNoSeat || tab.seat == *seat, tab,
            "has another seat");
    promise(!tab.keeps_team || tab.team == team, tab, "is on another team");
  }
  tab.seat = *seat;
  tab.team = team;
  tab.keeps_seat = tab.must_get_in;
  // A match evens its sides only once it has stopped waiting for those whose seats it holds.
  bool has_opponent = false;
  for (const sim::Slot other : ships.live())
    has_opponent = has_opponent || ships.team[other] != team;
  tab.keeps_team = tab.keeps_seat && (has_opponent || ships.count() == 1) &&
                   cluster_.now() - model_.matches.at(tab.room()).seats_changed_at > kWriteTime;
}

// Nothing private is public.
void Promises::check_privacy(const std::vector<protocol::ListedRoom>& listed) {
  const auto listing_of = [&](const std::string& room) {
    const auto found = std::ranges::find(listed, room, &protocol::ListedRoom::name);
    return found == listed.end() ? nullptr : &*found;
  };
  if (!model_.club_is_listed && listing_of(kClub) != nullptr)
    throw BrokenPromise("the unlisted club is listed");

  for (Tab& tab : model_.tabs) {
    const bool may_be_recorded = seat_of(tab) || (!tab.is_gone && !tab.has_ended());
    if (tab.room() == kClub) {
      if (may_be_recorded && (club_was_public_ || model_.club_is_public()))
        tab.may_be_published = true;
      continue;
    }
    const protocol::ListedRoom* listing = listing_of(kDen);
    if (tab.seated) {
      const protocol::RoomFacts& facts = tab.client->replica().facts();
      tab.privacy = tab.privacy.with({facts.unlisted, facts.locked});
      if (const Den* den = model_.sure_den())
        tab.privacy = tab.privacy.with({den->unlisted, !den->password.empty()});
      promise(listing == nullptr || !tab.privacy.unlisted, tab, "finds its unlisted room listed");
      promise(listing == nullptr || listing->locked || !tab.privacy.locked, tab,
              "finds it unlocked");
    }
    const Den* den = model_.sure_den();
    const bool is_public = den != nullptr ? !den->unlisted && den->password.empty()
                                          : listing != nullptr && !listing->locked;
    if (is_public && may_be_recorded) tab.may_be_published = true;
  }
}

// The owner is the longest-standing member who is playing, and the maker is the first of them.
void Promises::check_owner(Tab& witness) const {
  const Time now = cluster_.now();
  const Den* den = model_.sure_den();
  const MatchSeen& match = model_.matches.at(kDen);
  const sim::SeatId seat = witness.client->replica().people().owner;
  if (std::exchange(witness.owner, seat) != seat) witness.told_of_owner_at = now;
  if (now - witness.told_of_owner_at < kHandOver || !witness.client->playing()) return;
  if (den == nullptr || witness.room() != kDen || !witness.seated || witness.watches() ||
      witness.client->stalled || !match.runs ||
      now - std::max({model_.people_changed_at, witness.awake_since, match.running_since}) <
          kHearing) {
    return;
  }
  if (seat == sim::kNoSeat)
    return promise(now - match.running_since < kWaitForOwner, witness, "sees no owner");

  const auto plays = [](const Tab& tab) {
    return tab.room() == kDen && tab.seated && !tab.watches();
  };
  const auto owner = std::ranges::find_if(
      model_.tabs, [&](const Tab& tab) { return plays(tab) && seat_of(tab) == seat; });
  promise(owner != model_.tabs.end(), witness, "sees an owner who is not there");
  for (const Tab& other : model_.tabs) {
    if (!plays(other) || other.person == owner->person) continue;
    promise(den->members.at(other.person).latest >= den->members.at(owner->person).earliest, *owner,
            "owns it, though " + other.name + " is senior");
  }
}

void Promises::check() {
  for (auto& [room, seen] : model_.matches) follow_match(room, seen);
  follow_visits();
  const server::Status status = cluster_.host().status();
  if (!status.accepting) model_.people_changed_at = cluster_.now();
  check_privacy(server::listed_rooms(status, 1));
  for (Tab& tab : model_.tabs) {
    const bool arrives = tab.arrived_at == cluster_.now();
    check_entry(tab);
    check_seat(tab, arrives);
  }
  for (Tab& tab : model_.tabs) check_owner(tab);
  club_was_public_ = model_.club_is_public();
  club_password_was_ = model_.club_password;
}

void Promises::check_everyone_is_in() const {
  for (const Tab& tab : model_.tabs) {
    promise(!tab.must_get_in || tab.has_ended() || (tab.seated && tab.client->playing()), tab,
            "is still not in");
  }
}

void Promises::check_published(const std::filesystem::path& record_folder) const {
  std::vector<std::string> secret;
  for (const Tab& tab : model_.tabs) {
    if (!tab.may_be_published) secret.push_back(tab.name);
  }
  server::PublishedReplays published(record_folder, server::PublishedReplays::Audience::Everyone);
  for (const server::PublishedReplay& replay : published.page(1, {}).replays) {
    for (const std::filesystem::path& part : published.parts_of_match(replay.name, {})) {
      for (const std::string& name : names_in_replay(part, secret))
        throw BrokenPromise(name + " played only in private, but is in " + replay.name);
    }
  }
}

}  // namespace kirkwood::tests::people

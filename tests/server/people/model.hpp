#pragma once

// What the docs promise about people and rooms, as a second, much simpler account of them. It
// shares no logic with the server. It knows what everyone has done, and otherwise sees only what
// players and the operator can.

#include <map>
#include <set>

#include "tests/server/cluster/cluster.hpp"

namespace kirkwood::tests::people {

using protocol::Time;
using PersonNumber = std::size_t;

inline constexpr const char* kDen = "den";    ///< A player's room, with a lobby and teams.
inline constexpr const char* kClub = "club";  ///< A standing room.
inline constexpr Time kLongAgo = -std::chrono::hours(1);
/// What is older than this has reached a disk that works.
inline constexpr Time kWriteTime = std::chrono::seconds(3);

/// One game or tab of a person's. It keeps its token through dropouts and reloads.
struct Tab {
  const std::string& room() const { return options.join.room; }
  const std::string& password() const { return options.join.room_password; }
  bool watches() const { return options.join.names.empty(); }
  bool has_ended() const { return client->session->state() == protocol::SessionState::Ended; }

  PersonNumber person = 0;
  std::string name;  ///< No other tab has it.
  sim::TokenHash token;
  protocol::SessionOptions options;
  Client* client = nullptr;
  Time wakes_at = protocol::kNever;  ///< From a dropout.
  Time awake_since{};
  bool is_gone = false;  ///< It has left, or will never wake.

  // The promises that it has been made.
  bool may_enter_club = false;  ///< It has had the right password since the server started.
  bool must_get_in = false;     ///< For the first time, or again.
  bool keeps_seat = false;
  bool keeps_team = false;
  replays::Privacy privacy;  ///< The least that the den has for it.
  bool may_be_published = false;

  // What was last seen of it.
  std::optional<server::PlayerStatus> seated;
  std::uint32_t last_visit = 0;    ///< 0 until it has been seated.
  std::optional<Time> arrived_at;  ///< The last time since the server started.
  std::uint64_t remakes = 0;
  sim::SeatId owner = sim::kNoSeat;  ///< As it has been told.
  Time told_of_owner_at{};
  sim::SeatId seat = sim::kNoSeat;
  sim::Team team = sim::Team::None;
};

struct Den {
  /// A person became a member at some time between these.
  struct Membership {
    Time earliest;
    Time latest = protocol::kNever;
  };

  PersonNumber maker = 0;
  std::string password;
  bool unlisted = false;
  std::map<PersonNumber, Membership> members;
  std::map<PersonNumber, Time> removed;
};

/// What was last seen of a room's match.
struct MatchSeen {
  /// Whether all of its seats are on a disk that works.
  bool is_recorded(Time now) const { return runs && now - seats_changed_at > kWriteTime; }

  bool runs = false;
  bool may_be_resumed = false;  ///< The server has restarted since it last ran.
  sim::Rules rules;
  sim::Tick tick = 0;
  std::set<decltype(sim::TokenHash::bytes)> tokens;
  /// The server's count of those, if this match must be resumed.
  std::optional<std::uint64_t> failed_resumptions;
  Time running_since = kLongAgo;
  Time seats_changed_at = kLongAgo;  ///< Or the match, or someone's choice of team.
};

struct Model {
  std::deque<Tab> tabs;
  std::optional<Den> den;
  /// A restart has lost what the disk had yet to take. So nothing is known of the den, except what
  /// those in it have seen.
  bool den_is_in_doubt = false;
  std::string club_password;
  bool club_is_listed = true;
  std::map<PersonNumber, Time> banned;
  std::map<std::string, MatchSeen> matches{{kDen, {}}, {kClub, {}}};
  Time people_changed_at = kLongAgo;  ///< Anyone has come or gone, or a drain is on.

  const Den* sure_den() const { return den && !den_is_in_doubt ? &*den : nullptr; }
  bool club_is_public() const { return club_is_listed && club_password.empty(); }
  bool has_club_password(const Tab& tab) const {
    return club_password.empty() || tab.password() == club_password;
  }
};

/// The first broken promise ends a run.
struct BrokenPromise : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace kirkwood::tests::people

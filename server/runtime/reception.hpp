#pragma once

#include "server/gateway/gateway.hpp"
#include "server/gateway/guess_limits.hpp"
#include "server/runtime/drain.hpp"
#include "server/runtime/startup.hpp"
#include "server/runtime/visit.hpp"

namespace kirkwood::server {

/// Takes each join to its room's match, and notes in the room who is seated and who has gone. If
/// memory runs out, that client is refused and the others notice nothing.
class Reception {
 public:
  /// All of these outlive it.
  struct Parts {
    const ServerSettings& settings;
    const Facilities& facilities;
    Gateway& gateway;
    Players& players;
    Directory& rooms;
    MatchTable& matches;
    const Startup& startup;
    const Drain& drain;
  };

  explicit Reception(const Parts& parts) : parts_(parts) {}

  Visits& visits() { return visits_; }
  const Visits& visits() const { return visits_; }

  void add(Peer& peer, protocol::JoinRequest join, protocol::Time now);
  /// Null if that has closed it.
  Visit* advance(Peer& peer, protocol::Time now) noexcept;
  void note_close(Peer& peer, const Farewell& farewell, protocol::Time now) noexcept;

  /// What to tell them, if they are banned.
  std::optional<std::string> ban_on(const Visit& visit) const;

 private:
  std::optional<Farewell> enter(Visit& visit, protocol::Time now);
  /// Who they are, if they have got past the passwords of this room before.
  std::optional<PlayerId> admitted_before_as(const Person& person, const Room* room) const;
  std::optional<Farewell> decide(Visit& visit, const Room* room, protocol::Time now);
  void wait(Visit& visit, const char* reason, protocol::Time now);
  std::optional<Farewell> hand_over(Visit& visit, protocol::Time now);
  PlaceRecord place_for(const Visit& visit) const;
  void note_seating(Visit& visit) noexcept;
  void save(const Visit& visit, std::optional<WallTime> left) const noexcept;

  const Parts parts_;
  Visits visits_;
  GuessLimits guesses_;
  std::uint32_t connections_ = 0;
  /// It starts anywhere among the six-digit numbers, so that an id from before a restart is
  /// unlikely to name someone else.
  std::uint32_t next_id_ = 100'000 + protocol::random_u32() % 800'000;
  protocol::Builder builder_{1024};
};

}  // namespace kirkwood::server

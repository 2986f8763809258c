#pragma once

#include <list>
#include <map>
#include <unordered_map>

#include "server/room/person.hpp"
#include "server/room/records.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::server {

/// How long a name stays its player's after they last used it.
constexpr std::chrono::hours kNameHold{30 * 24};

/// An upper bound on what `Players` allocates for each.
constexpr std::uint64_t kBytesOfAPlayer = 2200;

/// The players whom the server knows, and whose each name is. It keeps the last kMaxKnownPlayers.
class Players {
 public:
  /// Says whether a `name_hash` is in use in the room that someone is entering.
  using InUse = sim::FunctionRef<bool(std::size_t)>;

  explicit Players(Store& store) : store_(store) {}

  /// The last seen last.
  void restore(std::vector<PlayerRecord> records);

  /// Null, and none, for a newcomer.
  const PlayerRecord* find(const Person& person) const;
  std::optional<WallTime> known_since(const Person& person) const;

  /// Notes that they are here under these names, and returns what each will be called: as asked,
  /// unless that is another player's name or in use, and then with a number.
  std::vector<sim::Name> arrive(const Person& person, std::span<const std::string> asked,
                                InUse in_use, WallTime now);

  /// Only in memory. False if they were not known.
  bool forget(const PlayerId& id);

 private:
  using Place = std::list<PlayerRecord>::iterator;

  struct Holder {
    PlayerId id;
    WallTime used;
  };

  PlayerRecord& add(PlayerRecord record);
  sim::Name name_for(const Person& person, const PlayerRecord& record, const std::string& asked,
                     InUse in_use, WallTime now) const;
  void note_name(PlayerRecord& record, PlayerRecord::UsedName name);
  void release(const PlayerId& id, const PlayerRecord::UsedName& name);

  Store& store_;
  std::list<PlayerRecord> records_;  ///< The last seen last.
  std::map<PlayerId, Place> by_id_;
  std::unordered_map<std::size_t, Holder> holders_;  ///< By `name_hash`.
};

}  // namespace kirkwood::server

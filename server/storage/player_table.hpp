#pragma once

#include "server/room/records.hpp"
#include "server/storage/sqlite.hpp"

namespace kirkwood::server {

/// The players in the database, with their names.
class PlayerTable {
 public:
  explicit PlayerTable(SqlConnection& connection);

  /// Never makes their `first_seen` later.
  void save(const PlayerRecord& player);
  /// The `kMaxKnownPlayers` who were seen last, the last seen last. Leaves out any id or name that
  /// is not one.
  std::vector<PlayerRecord> load();
  /// False if they were not there.
  bool erase(const PlayerId& id);
  /// Deletes all those whom `load` would not give.
  void trim();

 private:
  SqlConnection& connection_;
  SqlStatement save_player_;
  SqlStatement erase_names_;
  SqlStatement save_name_;
};

}  // namespace kirkwood::server

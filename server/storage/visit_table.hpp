#pragma once

#include "server/room/records.hpp"
#include "server/storage/sqlite.hpp"

namespace kirkwood::server {

/// The most visits that are kept. The first to be stored are the first to go.
constexpr std::size_t kMaxVisits = 100'000;

/// A visit must match all that is given.
struct VisitFilter {
  std::string name;  ///< Part of a name, compared by `name_key`. No character is a wildcard.
  std::optional<std::uint32_t> id;
  std::optional<PlayerId> player;
  std::size_t limit = 1000;
  std::string room;                ///< A whole name, compared by `name_key`.
  std::optional<WallTime> before;  ///< It began at this time, or earlier.

  bool matches(const VisitRecord& visit) const;
};

/// The visits in the database. Every one has an end there, so a crash can leave none open: one that
/// goes on ends when it was last saved.
class VisitTable {
 public:
  explicit VisitTable(SqlConnection& connection);

  void save(const VisitRecord& visit, WallTime now);
  /// Newest first. Leaves out rows that make no sense.
  std::vector<VisitRecord> find(const VisitFilter& filter);
  /// False if they had none.
  bool erase(const PlayerId& player);
  /// Deletes those that ended `kVisitLifetime` ago, and those beyond `kMaxVisits`. Returns when the
  /// next one is due.
  std::optional<WallTime> expire(WallTime now);

 private:
  SqlConnection& connection_;
  SqlStatement save_;
};

}  // namespace kirkwood::server

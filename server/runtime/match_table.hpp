#pragma once

#include "server/room/directory.hpp"
#include "server/runtime/budget.hpp"

namespace kirkwood::server {

/// The matches that exist: at most one for each room, and those that are closing. It has each made
/// when its turn comes, and closes it once nobody wants it. If memory runs out in a call, nothing
/// has changed.
class MatchTable {
 public:
  MatchTable(const ServerSettings& settings, const Facilities& facilities, Directory& rooms)
      : settings_(settings), facilities_(facilities), rooms_(rooms) {}

  const Budget& budget() const { return budget_; }
  /// Some may have just closed.
  const MatchMap& all() const { return open_; }
  /// Null if that room has none.
  std::shared_ptr<HostedMatch> find(std::u32string_view room_key) const;
  /// Those being made or closed included.
  std::size_t size() const { return open_.size() + closing_.size(); }

  /// Queues a match, and puts its room in the directory. The caller closes those that it `follows`.
  std::shared_ptr<HostedMatch> add(const std::shared_ptr<Room>& room, MatchPlan plan,
                                   std::shared_ptr<SavedMatch> saved, HostedMatch::List follows);
  /// Tells the old match's clients to come back to a new one.
  void replace(const std::shared_ptr<HostedMatch>& old, MatchPlan plan, protocol::Time now);
  /// Has a queued match made, if its turn has come.
  void order_if_due(HostedMatch& hosted) noexcept;

  void tidy(protocol::Time now) noexcept;
  void close_all(const Farewell& farewell) noexcept;

 private:
  bool is_turn_of(const HostedMatch& hosted) const;

  const ServerSettings& settings_;
  const Facilities& facilities_;
  Directory& rooms_;
  MatchMap open_;
  MatchMap closing_;  ///< Of the same type, so that moving a match here allocates nothing.
  Budget budget_{settings_, facilities_, open_};
  protocol::Builder builder_{1024};
};

}  // namespace kirkwood::server

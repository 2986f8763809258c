#pragma once

#include "tests/server/people/model.hpp"

namespace kirkwood::tests::people {

/// Compares the server with the model, and notes in the model what it has seen. Each check throws
/// `BrokenPromise`.
class Promises {
 public:
  Promises(Cluster& cluster, Model& model) : cluster_(cluster), model_(model) {}

  /// After every step, and at least 20 times a second.
  void check();
  /// Once all faults have been mended for a while.
  void check_everyone_is_in() const;
  /// Once the server has stopped.
  void check_published(const std::filesystem::path& record_folder) const;

  /// Null unless its room's match has a seat of its own.
  std::optional<sim::SeatId> seat_of(const Tab& tab) const;

 private:
  void follow_match(const std::string& room, MatchSeen& seen);
  void follow_visits();
  void check_entry(Tab& tab);
  void check_seat(Tab& tab, bool has_just_returned);
  void check_privacy(const std::vector<protocol::ListedRoom>& listed);
  void check_owner(Tab& witness) const;

  Cluster& cluster_;
  Model& model_;
  // At the last check.
  bool club_was_public_ = true;
  std::string club_password_was_;
};

}  // namespace kirkwood::tests::people

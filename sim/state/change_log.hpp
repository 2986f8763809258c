#pragma once

// A large pool changes in only a few slots each tick. Rather than compare every slot with a copy,
// whoever keeps something derived from the pool reads this list of the slots that were written.

#include <bit>
#include <cstdint>
#include <vector>

#include "sim/base/units.hpp"

namespace kirkwood::sim {

/// The latest changed slots, in a ring, for any number of readers. It is no part of the state.
/// Only making it allocates.
class ChangeLog {
 public:
  /// How far one reader has come. A new one has missed everything.
  class Cursor {
    friend class ChangeLog;
    std::uint64_t next_ = 0;
  };

  explicit ChangeLog(std::size_t capacity = 1) : slots_(std::bit_ceil(capacity)) { add_all(); }

  void add(Slot slot) { slots_[end_++ & (slots_.size() - 1)] = slot; }
  /// Any slot may have changed.
  void add_all() { end_ += slots_.size() + 1; }

  /// How many changes the reader has yet to see.
  std::uint64_t unread(const Cursor& cursor) const { return end_ - cursor.next_; }
  void skip(Cursor& cursor) const { cursor.next_ = end_; }

  /// Visits each change since the last call; a slot may come more than once. Returns false, and
  /// visits none, if there were too many to keep: then any slot may have changed.
  template <class Visit>
  [[nodiscard]] bool read(Cursor& cursor, Visit visit) const {
    const bool kept = unread(cursor) <= slots_.size();
    for (std::uint64_t i = cursor.next_; kept && i < end_; ++i) {
      visit(slots_[i & (slots_.size() - 1)]);
    }
    skip(cursor);
    return kept;
  }

 private:
  std::vector<Slot> slots_;
  std::uint64_t end_ = 0;
};

}  // namespace kirkwood::sim

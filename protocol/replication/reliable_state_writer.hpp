#pragma once

// What a client must not miss goes in a reliable, ordered stream inside the snapshots (stream.hpp).
// This file decides what to write there, by comparing the match with what the client was last told.

#include <optional>
#include <vector>

#include "protocol/replication/change_tracker.hpp"
#include "protocol/replication/stream.hpp"

namespace kirkwood::protocol {

/// Writes one client's reliable stream: the welcome, each level, the phase, the roster, the scores
/// and announcements. State is written when it differs from what the client was last told, so a
/// slow client skips values and always ends at the newest. Only making it allocates.
class ReliableStateWriter {
 public:
  explicit ReliableStateWriter(sim::Count seats) : told_(seats), told_scores_(seats) {}

  /// First, and once.
  void welcome(ChangeTracker& tracker, std::string_view room, std::span<const sim::SeatId> seats);

  /// Once per snapshot tick. When `sparing`, scores are written less often.
  void update(const ChangeTracker& tracker, Builder& builder, bool sparing);

  /// Whether the client is known to have this round's level, and so can be sent bodies.
  bool is_staged(const sim::World& world) const {
    return staged_round_ == world.match.round() && stream_.delivered() >= stage_end_;
  }

  /// Adds a message, unless the client is too far behind.
  bool offer(Bytes message);

  StreamWriter& stream() { return stream_; }

 private:
  template <class Body>
  bool write(Builder& builder, flatbuffers::Offset<Body> body);
  std::uint64_t backlog() const { return stream_.written() - stream_.delivered(); }
  void write_status(const ChangeTracker& tracker, Builder& builder);
  void write_seats(const ChangeTracker& tracker, Builder& builder);
  void write_scores(const ChangeTracker& tracker, Builder& builder);
  void write_announcements(const ChangeTracker& tracker, Builder& builder);

  StreamWriter stream_;
  std::optional<std::uint32_t> staged_round_;
  std::uint64_t stage_end_ = 0;
  std::optional<ChangeTracker::Status> status_;
  std::vector<Player> told_;
  std::vector<Score> told_scores_;
  std::uint64_t seats_edition_ = 0;
  std::uint64_t scores_edition_ = 0;
  sim::Tick scores_written_at_ = 0;
};

}  // namespace kirkwood::protocol

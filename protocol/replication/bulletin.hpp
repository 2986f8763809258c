#pragma once

#include <optional>
#include <vector>

#include "protocol/replication/broadcast.hpp"
#include "protocol/replication/stream.hpp"

namespace kirkwood::protocol {

/// Writes one client's reliable stream: the welcome, each level, the phase, the roster, the scores
/// and announcements. State is written when it differs from what the client was last told, so a
/// slow client skips values and always ends at the newest. Only making it allocates.
class Bulletin {
 public:
  explicit Bulletin(sim::Count seats) : told_(seats) {}

  /// First, and once.
  void welcome(Broadcast& broadcast, std::string_view room, std::span<const sim::SeatId> seats);

  /// Once per snapshot tick. For a client that is `short_of_bytes`, scores are written less often.
  void update(Broadcast& broadcast, bool short_of_bytes);

  /// Whether the client is known to have this round's level, and so can be sent bodies.
  bool is_staged(const sim::World& world) const {
    return staged_round_ == world.match.round() && stream_.delivered() >= stage_end_;
  }

  StreamWriter& stream() { return stream_; }

 private:
  template <class Body>
  bool write(Builder& builder, flatbuffers::Offset<Body> body);
  std::uint64_t backlog() const { return stream_.written() - stream_.delivered(); }
  void write_status(Broadcast& broadcast);
  void write_seats(Broadcast& broadcast);
  void write_scores(Broadcast& broadcast);
  void write_announcements(Broadcast& broadcast);

  StreamWriter stream_;
  std::optional<std::uint32_t> staged_round_;
  std::uint64_t stage_end_ = 0;
  std::optional<Broadcast::Status> status_;
  std::vector<Player> told_;
  std::uint64_t told_edition_ = 0;
  sim::Tick scores_written_at_ = 0;
};

}  // namespace kirkwood::protocol

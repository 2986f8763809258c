#include "protocol/replication/bulletin.hpp"

#include <algorithm>

namespace kirkwood::protocol {
namespace {

/// With more segments than this unacknowledged, state waits and is merged with later changes.
/// The rest of the window is for announcements, which are lost if even that is full.
constexpr std::uint64_t kStateBacklog = kStreamWindow / 2;
/// In a large room some score changes in every tick, which alone could fill a slow link.
constexpr sim::Tick kSparingScoreTicks = sim::kTicksPerSecond / 2;

}  // namespace

template <class Body>
bool Bulletin::write(Builder& builder, flatbuffers::Offset<Body> body) {
  const bool written = stream_.write(builder.finish(
      wire::CreateMessage(builder, wire::MessageBodyTraits<Body>::enum_value, body.Union())));
  builder.Clear();
  return written;
}

void Bulletin::welcome(Broadcast& broadcast, std::string_view room,
                       std::span<const sim::SeatId> seats) {
  const sim::World& world = broadcast.world();
  Builder& builder = broadcast.builder();
  builder.Clear();
  const auto name = builder.text(room);
  const auto list = builder.numbers(seats);
  const bool written =
      write(builder, wire::CreateWelcome(builder, name, list, world.rules.version,
                                         static_cast<wire::Mode>(world.rules.mode),
                                         world.asteroids.capacity(), world.shots.capacity(),
                                         world.drones.capacity(), world.pickups.capacity()));
  KIRKWOOD_ASSERT(written);
}

void Bulletin::update(Broadcast& broadcast, bool short_of_bytes) {
  const std::uint32_t round = broadcast.world().match.round();
  if (staged_round_ != round) {
    // Nothing else may take the room that the level is waiting for. If rounds pass faster than
    // levels arrive, the next one waits until the last is in.
    if (stream_.delivered() < stage_end_ || !stream_.write(broadcast.stage_message())) return;
    staged_round_ = round;
    stage_end_ = stream_.written();
  }
  broadcast.builder().Clear();
  write_status(broadcast);
  if (told_edition_ != broadcast.roster_edition()) {
    write_seats(broadcast);
    const sim::Tick since_scores = broadcast.world().tick() - scores_written_at_;
    if (!short_of_bytes || (since_scores >= kSparingScoreTicks && !stream_.has_unsent())) {
      write_scores(broadcast);
    }
    if (std::ranges::equal(told_, broadcast.players())) told_edition_ = broadcast.roster_edition();
  }
  write_announcements(broadcast);
}

void Bulletin::write_status(Broadcast& broadcast) {
  const auto& [status, stopped_at_ticks] = broadcast.status();
  if (status_ == broadcast.status() || backlog() > kStateBacklog) return;
  flatbuffers::Optional<std::uint32_t> ends;
  if (status.phase_ends != 0) ends = static_cast<std::uint32_t>(status.phase_ends);
  Builder& builder = broadcast.builder();
  if (write(builder, wire::CreateStatus(builder, static_cast<std::uint8_t>(status.phase), ends,
                                        status.bursts, status.winner, stopped_at_ticks))) {
    status_ = broadcast.status();
  }
}

void Bulletin::write_seats(Broadcast& broadcast) {
  Builder& builder = broadcast.builder();
  for (std::size_t seat = 0; seat < told_.size() && backlog() <= kStateBacklog; ++seat) {
    Player player = broadcast.players()[seat];
    player.score = told_[seat].score;
    if (player == told_[seat]) continue;
    const auto name = builder.text(player.name.view());
    if (write(builder,
              wire::CreateSeat(builder, seat, player.present, player.bot, player.away, name))) {
      told_[seat] = player;
    }
  }
}

void Bulletin::write_scores(Broadcast& broadcast) {
  if (backlog() > kStateBacklog) return;
  std::array<wire::Score, sim::kMaxSeats> changed;
  std::size_t count = 0;
  for (std::size_t seat = 0; seat < told_.size(); ++seat) {
    const Score& score = broadcast.players()[seat].score;
    if (score == told_[seat].score) continue;
    changed[count++] = {static_cast<sim::SeatId>(seat),
                        score.lives,
                        static_cast<std::uint8_t>(score.status),
                        score.points,
                        score.kills,
                        score.deaths};
  }
  if (count == 0) return;
  Builder& builder = broadcast.builder();
  const auto scores = builder.structs<wire::Score>({changed.data(), count});
  if (!write(builder, wire::CreateScores(builder, scores))) return;
  scores_written_at_ = broadcast.world().tick();
  for (std::size_t seat = 0; seat < told_.size(); ++seat) {
    told_[seat].score = broadcast.players()[seat].score;
  }
}

void Bulletin::write_announcements(Broadcast& broadcast) {
  Builder& builder = broadcast.builder();
  for (const sim::Event& event : broadcast.events()) {
    if (!sim::is_announcement(event.kind)) continue;
    const wire::Event packed = pack(event);
    write(builder, wire::CreateAnnouncement(builder, &packed));
  }
}

}  // namespace kirkwood::protocol

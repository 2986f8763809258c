#include "protocol/replication/reliable_state_writer.hpp"

#include <algorithm>

#include "protocol/view/observe.hpp"

namespace kirkwood::protocol {
namespace {

/// With more segments than this unacknowledged, state waits and is merged with later changes.
/// The rest of the window is for announcements, which are lost if even that is full.
constexpr std::uint64_t kStateBacklog = kStreamWindow / 2;
/// In a large room some score changes in every tick, which alone could fill a slow link.
constexpr sim::Tick kSparingScoreTicks = sim::kTicksPerSecond / 2;
/// The last rules version that changed how ships, shots or drones move. A client predicts nothing
/// under rules that it does not know, so it is not told of later ones.
constexpr sim::RulesVersion kNewestPredictedRules = 2;

}  // namespace

template <class Body>
bool ReliableStateWriter::write(Builder& builder, flatbuffers::Offset<Body> body) {
  const bool written = stream_.write(builder.finish(
      wire::CreateMessage(builder, wire::MessageBodyTraits<Body>::enum_value, body.Union())));
  builder.Clear();
  return written;
}

void ReliableStateWriter::welcome(ChangeTracker& tracker, std::string_view room,
                                  std::span<const sim::SeatId> seats) {
  const sim::World& world = tracker.world();
  Builder& builder = tracker.builder();
  builder.Clear();
  const auto name = builder.text(room);
  const auto list = builder.numbers(seats);
  wire::WelcomeBuilder table(builder);
  for (auto id = sim::kPoolIds.rbegin(); id != sim::kPoolIds.rend(); ++id) {
    const flatbuffers::voffset_t field = kReplication[*id].slots_field;
    if (field != 0) builder.AddElement<std::uint32_t>(field, tracker.pool(*id).capacity(), 0);
  }
  table.add_rules_version(std::min(world.rules.version, kNewestPredictedRules));
  const Setup setup = setup_of(world);
  table.add_difficulty(static_cast<std::uint8_t>(setup.difficulty));
  table.add_teams(setup.teams);
  table.add_levels(setup.levels);
  table.add_seats(list);
  table.add_room(name);
  table.add_mode(static_cast<wire::Mode>(world.rules.mode));
  const bool written = write(builder, table.Finish());
  KIRKWOOD_ASSERT(written);
}

bool ReliableStateWriter::offer(Bytes message) {
  return backlog() <= kStateBacklog && stream_.write(message);
}

void ReliableStateWriter::update(const ChangeTracker& tracker, Builder& builder, bool sparing) {
  const std::uint32_t round = tracker.world().match.round();
  if (staged_round_ != round) {
    // Nothing else may take the room that the level is waiting for. If rounds pass faster than
    // levels arrive, the next one waits until the last is in.
    if (stream_.delivered() < stage_end_ || !stream_.write(tracker.stage_message())) return;
    staged_round_ = round;
    stage_end_ = stream_.written();
  }
  builder.Clear();
  write_status(tracker, builder);
  if (seats_edition_ != tracker.seats_edition()) write_seats(tracker, builder);
  const sim::Tick since_scores = tracker.world().tick() - scores_written_at_;
  if (scores_edition_ != tracker.scores_edition() &&
      (!sparing || (since_scores >= kSparingScoreTicks && !stream_.has_unsent()))) {
    write_scores(tracker, builder);
  }
  write_announcements(tracker, builder);
}

void ReliableStateWriter::write_status(const ChangeTracker& tracker, Builder& builder) {
  if (status_ == tracker.status() || backlog() > kStateBacklog) return;
  const auto& [status, stopped_at_ticks] = tracker.status();
  wire::StatusBuilder table(builder);
  if (stopped_at_ticks) table.add_stopped_at_ticks(*stopped_at_ticks);
  if (status.phase_ends != 0) table.add_phase_ends(static_cast<std::uint32_t>(status.phase_ends));
  table.add_bursts(status.done);
  table.add_goal(status.goal);
  table.add_blue_score(status.blue_score);
  table.add_orange_score(status.orange_score);
  table.add_play_ticks(status.results.play_ticks);
  table.add_par_ticks(status.results.par_ticks);
  table.add_ships_lost(status.results.ships_lost);
  table.add_medal(static_cast<std::uint8_t>(status.results.medal));
  table.add_next_level(status.results.next_level);
  table.add_winning_team(static_cast<std::uint8_t>(status.winning_team));
  table.add_winner(status.winner);
  table.add_phase(static_cast<std::uint8_t>(status.phase));
  if (write(builder, table.Finish())) status_ = tracker.status();
}

void ReliableStateWriter::write_seats(const ChangeTracker& tracker, Builder& builder) {
  for (std::size_t seat = 0; seat < told_.size() && backlog() <= kStateBacklog; ++seat) {
    const Player& player = tracker.players()[seat];
    if (player == told_[seat]) continue;
    const Tally& t = player.tally;
    const wire::Tally tally(t.asteroid_points, t.enemy_points, t.rival_points, t.time_points,
                            t.shots_fired, t.shots_hit);
    const auto name = builder.text(player.name.view());
    if (write(builder, wire::CreateSeat(builder, seat, player.present, player.bot, player.away,
                                        name, static_cast<std::uint8_t>(player.team), player.ready,
                                        t == Tally{} ? nullptr : &tally))) {
      told_[seat] = player;
    }
  }
  if (std::ranges::equal(told_, tracker.players())) seats_edition_ = tracker.seats_edition();
}

void ReliableStateWriter::write_scores(const ChangeTracker& tracker, Builder& builder) {
  if (backlog() > kStateBacklog) return;
  std::array<wire::Score, sim::kMaxSeats> changed;
  std::size_t count = 0;
  for (std::size_t seat = 0; seat < told_.size(); ++seat) {
    const Score& score = tracker.scores()[seat];
    if (score == told_scores_[seat]) continue;
    changed[count++] = {static_cast<sim::SeatId>(seat),
                        score.lives,
                        static_cast<std::uint8_t>(score.status),
                        score.points,
                        score.kills,
                        score.deaths};
  }
  if (count > 0) {
    const auto scores = builder.structs<wire::Score>({changed.data(), count});
    if (!write(builder, wire::CreateScores(builder, scores))) return;
    scores_written_at_ = tracker.world().tick();
    std::ranges::copy(tracker.scores(), told_scores_.begin());
  }
  scores_edition_ = tracker.scores_edition();
}

void ReliableStateWriter::write_announcements(const ChangeTracker& tracker, Builder& builder) {
  for (const sim::Event& event : tracker.events()) {
    if (!sim::is_announcement(event.kind)) continue;
    const wire::Event packed = pack(event);
    write(builder, wire::CreateAnnouncement(builder, &packed));
  }
}

}  // namespace kirkwood::protocol

#include "replays/summary.hpp"

#include <algorithm>
#include <bitset>
#include <map>

#include "replays/file/state_size.hpp"
#include "replays/playback.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::replays {
namespace {

/// For each keyframe, by number, that a departure follows: the tick of the last such departure.
using Departures = std::map<std::size_t, sim::Tick>;

std::optional<Fault> scan(Reader& reader, Departures& departures,
                          std::size_t& largest_state_bytes) {
  while (true) {
    const auto item = reader.next();
    if (!item) return item.error();
    if (*item == Reader::Item::End) return std::nullopt;
    if (*item == Reader::Item::Keyframe) {
      largest_state_bytes = std::max(largest_state_bytes, reader.keyframe().state.size());
      continue;
    }
    const TickBatch& batch = reader.ticks();
    for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
      for (const sim::Command& command : batch.input(step).commands) {
        if (command.kind != sim::CommandKind::Leave) continue;
        departures[reader.seen().keyframes.size() - 1] = batch.first_tick + step;
      }
    }
  }
}

std::optional<Fault> find_players(Reader& reader, const Departures& departures,
                                  sim::Simulation& simulation, Summary& summary) {
  summary.players.clear();
  const sim::World& world = simulation.world();
  const auto note_departures = [&](const sim::TickInput& input) {
    std::bitset<sim::kMaxSeats> noted;
    for (const sim::Command& command : input.commands) {
      if (command.kind != sim::CommandKind::Leave || !world.ships.is_live(command.seat) ||
          noted[command.seat]) {
        continue;
      }
      noted.set(command.seat);
      PlayerSummary player = player_in(world, command.seat);
      player.left_at_tick = world.tick() + 1;
      add_stay(summary.players, std::move(player));
    }
  };
  const Index& index = summary.index;
  for (const auto& [keyframe, tick] : departures) {
    auto fault = play(reader, index.keyframes[keyframe], tick, simulation, note_departures);
    if (fault) return fault;
  }
  if (auto fault = seek(reader, index, index.last_tick, simulation)) return fault;
  for (const sim::Slot seat : world.ships.live()) {
    add_stay(summary.players, player_in(world, seat));
  }
  return std::nullopt;
}

/// Simulates with about as many asteroid slots as the file's states hold, however many its rules
/// claim. If those were too few, a hash fails, and it starts again with more.
std::optional<Fault> find_players_frugally(Reader& reader, const Departures& departures,
                                           std::size_t largest_state_bytes, Summary& summary) {
  constexpr std::size_t kSpareSlots = 1024;
  const sim::Rules& rules = summary.header.rules;
  const std::size_t claimed = sim::capacities_of(rules).asteroids;
  std::size_t slots = 2 * (largest_state_bytes / asteroid_slot_bytes(rules.version)) + kSpareSlots;
  for (;; slots *= 4) {
    slots = std::min(slots, claimed);
    sim::Simulation simulation(with_asteroid_slots(rules, static_cast<sim::Count>(slots)));
    std::optional<Fault> fault = find_players(reader, departures, simulation, summary);
    if (!fault || fault->status != VerifyStatus::Diverged || slots == claimed) return fault;
    const sim::World& world = simulation.world();
    const sim::Count wanted =
        std::max(world.asteroids.extent(), rules.levels[world.match.level()].asteroid_count());
    if (wanted <= slots / 2) return fault;
  }
}

}  // namespace

void PlayerSummary::add_counts_of(const PlayerSummary& earlier) {
  score += std::min(earlier.score, UINT32_MAX - score);  // A score stops at its largest value.
  kills += earlier.kills;
  deaths += earlier.deaths;
  pilot = std::max(pilot, earlier.pilot);
}

sim::Pilot pilot_in(const sim::World& world, sim::Slot seat) {
  const sim::Ships& ships = world.ships;
  if (ships.bot[seat] != 0) return sim::Pilot::Bot;
  // A server gives every client's seat a token, so only a tool can have flown one without.
  return ships.token[seat] == sim::TokenHash{} ? sim::Pilot::Program : ships.pilot[seat];
}

PlayerSummary player_in(const sim::World& world, sim::Slot seat) {
  const sim::Ships& ships = world.ships;
  PlayerSummary player{.seat = static_cast<sim::SeatId>(seat),
                       .name = sim::to_plain_text(ships.player_name[seat].view()),
                       .bot = ships.bot[seat] != 0,
                       .score = ships.score[seat],
                       .kills = ships.kills[seat],
                       .deaths = ships.deaths[seat],
                       .token = ships.bot[seat] != 0 ? sim::TokenHash{} : ships.token[seat],
                       .round = world.match.round()};
  player.pilot = pilot_in(world, seat);
  const bool is_identified = world.rules.has(sim::Feature::Identities);
  const sim::TokenHash& known_by = is_identified ? ships.player[seat] : player.token;
  if (known_by != sim::TokenHash{})
    std::copy_n(known_by.bytes.begin(), sim::kPlayerIdBytes, player.id.emplace().bytes.begin());
  player.is_guest = is_identified && known_by.bytes[sim::kPlayerIdBytes] != 0;
  return player;
}

sim::Result<Summary, Fault> summarize_replay(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return reader.error();
  Summary summary{.header = reader->header(),
                  .size_bytes = reader->size_bytes(),
                  .first_tick = reader->seen().last_tick};
  Departures departures;
  std::size_t largest_state_bytes = 0;
  try {
    summary.fault = scan(*reader, departures, largest_state_bytes);
    summary.index = reader->seen();
    if (summary.index.keyframes.empty()) return summary;
    if (auto fault = find_players_frugally(*reader, departures, largest_state_bytes, summary)) {
      summary.fault = fault;
    }
  } catch (const std::bad_alloc&) {
    summary.fault = out_of_memory();
  }
  return summary;
}

}  // namespace kirkwood::replays

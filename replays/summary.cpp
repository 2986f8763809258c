#include "replays/summary.hpp"

#include <bitset>
#include <map>

#include "replays/playback.hpp"

namespace kirkwood::replays {
namespace {

/// For each keyframe, by number, that a departure follows: the tick of the last such departure.
using Departures = std::map<std::size_t, sim::Tick>;

std::optional<Fault> scan(Reader& reader, Departures& departures) {
  while (true) {
    const auto item = reader.next();
    if (!item) return item.error();
    if (*item == Reader::Item::End) return std::nullopt;
    if (*item != Reader::Item::Ticks) continue;
    const TickBatch& batch = reader.ticks();
    for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
      for (const sim::Command& command : batch.input(step).commands) {
        if (command.kind != sim::CommandKind::Leave) continue;
        departures[reader.seen().keyframes.size() - 1] = batch.first_tick + step;
      }
    }
  }
}

PlayerSummary player_in(const sim::Ships& ships, sim::Slot seat) {
  return {.seat = static_cast<sim::SeatId>(seat),
          .name = sim::to_plain_text(ships.player_name[seat].view()),
          .bot = ships.bot[seat] != 0,
          .score = ships.score[seat],
          .kills = ships.kills[seat],
          .deaths = ships.deaths[seat]};
}

std::optional<Fault> find_players(Reader& reader, const Departures& departures, Summary& summary) {
  sim::Simulation simulation(summary.header.rules);
  const sim::World& world = simulation.world();
  const auto note_departures = [&](const sim::TickInput& input) {
    std::bitset<sim::kMaxSeats> noted;
    for (const sim::Command& command : input.commands) {
      if (command.kind != sim::CommandKind::Leave || !world.ships.is_live(command.seat) ||
          noted[command.seat] || summary.players.size() == kMaxDepartedPlayers) {
        continue;
      }
      noted.set(command.seat);
      summary.players.push_back(player_in(world.ships, command.seat));
      summary.players.back().left_at_tick = world.tick() + 1;
    }
  };
  const Index& index = summary.index;
  for (const auto& [keyframe, tick] : departures) {
    auto fault = play(reader, index.keyframes[keyframe], tick, simulation, note_departures);
    if (fault) return fault;
  }
  if (auto fault = seek(reader, index, index.last_tick, simulation)) return fault;
  for (const sim::Slot seat : world.ships.live()) {
    summary.players.push_back(player_in(world.ships, seat));
  }
  return std::nullopt;
}

}  // namespace

sim::Result<Summary, Fault> summarize_replay(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return reader.error();
  Summary summary{.header = reader->header(),
                  .size_bytes = reader->size_bytes(),
                  .first_tick = reader->seen().last_tick};
  Departures departures;
  summary.fault = scan(*reader, departures);
  summary.index = reader->seen();
  if (summary.index.keyframes.empty()) return summary;
  if (auto fault = find_players(*reader, departures, summary)) summary.fault = fault;
  return summary;
}

}  // namespace kirkwood::replays

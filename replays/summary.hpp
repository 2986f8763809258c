#pragma once

// What `kirkwood-replay info` tells of a file: its header, its extent and its players' scores.

#include <filesystem>

#include "replays/file/contents.hpp"
#include "replays/file/fault.hpp"

namespace kirkwood::sim {
struct Ships;
}  // namespace kirkwood::sim

namespace kirkwood::replays {

constexpr std::size_t kMaxDepartedPlayers = 1024;

/// One stay in a seat, with the score as it stood on leaving or at the end of the file.
struct PlayerSummary {
  sim::SeatId seat = 0;
  std::string name;
  bool bot = false;
  std::uint32_t score = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  std::optional<sim::Tick> left_at_tick;
};

/// Whoever has that seat now.
PlayerSummary player_in(const sim::Ships& ships, sim::Slot seat);

struct Summary {
  Header header;
  std::uint64_t size_bytes = 0;
  sim::Tick first_tick = 0;
  Index index;
  /// The first kMaxDepartedPlayers who left, in that order, then those still there at the end.
  std::vector<PlayerSummary> players;
  /// If set, the rest covers only what precedes it.
  std::optional<Fault> fault;
};

/// Reads the whole file, but simulates only the minutes in which someone leaves and what follows
/// the last keyframe, in a world that is sized by the file's states and not by its rules. Fails
/// only if the header can't be read.
sim::Result<Summary, Fault> summarize_replay(const std::filesystem::path& path);

}  // namespace kirkwood::replays

#pragma once

// Finding the matches that a crash or a stop cut off, and loading them. A match that another
// process is recording or resuming is left alone.

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "replays/file/file_lock.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// The last part of a match that can be carried on. Finding one builds no world.
struct InterruptedMatch {
  std::filesystem::path file;
  std::string room;
  sim::Rules rules;
  bool crashed = false;  ///< Its file is incomplete, as a crash or a kill leaves it.
  /// While it lives, nobody else resumes the match, and the file is not pruned until it has gone
  /// on.
  replays::FileLock claim;
  replays::Privacy privacy;
  std::uint64_t room_id = 0;
};

struct InterruptedMatches {
  std::vector<InterruptedMatch> matches;
  std::vector<std::string> warnings;  ///< About what was passed over; a few dozen at most.
};

/// Each room's newest match, if a crash or a stop interrupted it: the newest `max_rooms` of those.
/// A bad file is a warning, so that it cannot keep a service from starting. On a volume without
/// locks, it takes a few seconds to see whether a match is still being recorded.
InterruptedMatches find_interrupted(const std::filesystem::path& folder, std::size_t max_rooms,
                                    const std::stop_token& stop = {});

/// The match of one file, however that ended. It searches the file's folder, and fails if any part
/// of the match is in use.
sim::Result<InterruptedMatch> open_interrupted(const std::filesystem::path& file,
                                               const std::stop_token& stop = {});

/// Builds the match's world and plays it to its last whole tick. Throws if memory runs out.
sim::Result<Resumption> load_match(const InterruptedMatch& match);

}  // namespace kirkwood::server

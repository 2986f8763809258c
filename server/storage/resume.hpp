#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "server/host/settings.hpp"

namespace kirkwood::server {

/// The last part of a match that can be carried on. Finding one builds no world.
struct InterruptedMatch {
  std::filesystem::path file;
  std::string room;
  sim::Rules rules;
  bool crashed = false;  ///< Its file is incomplete, as a crash or a kill leaves it.
};

struct InterruptedMatches {
  std::vector<InterruptedMatch> matches;
  std::vector<std::string> warnings;  ///< About files that were passed over.
};

/// Each room's newest match, if a crash or a stop interrupted it: the newest `max_rooms` of those.
/// A bad file is a warning, so that it cannot keep a service from starting.
InterruptedMatches find_interrupted(const std::filesystem::path& folder, std::size_t max_rooms,
                                    const std::stop_token& stop = {});

/// The match of one file, however that ended.
sim::Result<InterruptedMatch> open_interrupted(const std::filesystem::path& file);

/// Builds the match's world and plays it to its last whole tick. Throws if memory runs out.
sim::Result<Resumption> load_match(const InterruptedMatch& match);

}  // namespace kirkwood::server

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/host/settings.hpp"

namespace kirkwood::server {

struct Resumable {
  std::vector<Resumption> matches;
  std::vector<std::filesystem::path> files;  ///< Where each came from.
  std::vector<std::string> warnings;         ///< About files of a folder that were passed over.
};

/// For a file, its match at its last whole tick. For a folder, each room's newest match if a crash
/// or a stop interrupted it: the newest `max_rooms` of those. One bad file in a folder is a
/// warning, so that it cannot keep a service from starting; a bad file named alone is an error.
sim::Result<Resumable> find_resumable(const std::filesystem::path& path, std::size_t max_rooms);

}  // namespace kirkwood::server

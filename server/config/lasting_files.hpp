#pragma once

// Where the server keeps all that outlasts it. A setting that names a place wins. `data_dir` gives
// the others a place, and without it the bans and the database go beside the admin token.

#include <filesystem>
#include <optional>

#include "server/config/settings.hpp"

namespace kirkwood::server {

/// Each is none if the server has no such thing.
struct LastingFiles {
  using Path = std::optional<std::filesystem::path>;

  Path key;
  Path admin_token;
  Path bans;
  Path database;
  bool database_is_default = true;
  Path record_folder;
  Path resume;
  /// Holds the address of the operator's port, for `admin` and `healthcheck`.
  Path http_address;
};

/// Makes no file. A default database is left out, with a warning, if it would lie in the record
/// folder, which people copy and share. One that a setting puts there is an error.
sim::Result<LastingFiles> lasting_files(const Settings& settings,
                                        std::vector<std::string>& warnings);

}  // namespace kirkwood::server

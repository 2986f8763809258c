#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/base/result.hpp"
#include "sim/rules/words.hpp"

namespace kirkwood::client {

/// Where the player's files go. Folders are made when something is first saved in them.
struct UserFiles {
  std::filesystem::path settings;    ///< $XDG_CONFIG_HOME/kirkwood/settings.toml
  std::filesystem::path progress;    ///< $XDG_DATA_HOME/kirkwood/progress.toml
  std::filesystem::path token;       ///< $XDG_DATA_HOME/kirkwood/token
  std::filesystem::path replays;     ///< $XDG_DATA_HOME/kirkwood/replays
  std::filesystem::path identities;  ///< $XDG_DATA_HOME/kirkwood/identities

  /// `progress` is that of normal. The others are beside it, as in progress-hard.toml.
  std::filesystem::path progress_on(sim::Difficulty difficulty) const;
};

/// From the environment, with ~/.config and ~/.local/share for what it leaves open. For a user
/// without a home, those are under the working folder.
UserFiles user_files();

/// What a file held, or what stands in for it.
template <class T>
struct Loaded {
  T value{};
  std::string problem;  ///< For the player to read. Empty if all is well.
};

/// Empty after a successful save.
using SaveError = std::optional<sim::Error>;

}  // namespace kirkwood::client

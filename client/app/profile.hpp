#pragma once

#include "client/net/host_port.hpp"
#include "client/settings/identity.hpp"
#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "client/settings/token.hpp"
#include "protocol/session/connection.hpp"

namespace kirkwood::client {

/// What is kept for the player between runs.
class Profile {
 public:
  Profile();

  /// Writes what has changed since it was loaded or last saved, and leaves the rest as another game
  /// may have saved it. A failure is told once, and the next change tries again.
  SaveError save();

  /// Differs from server to server, so that none can pose as the player elsewhere, but not with how
  /// the server's name is spelt. A second game on this machine gets tokens of its own.
  protocol::Key token_for(const HostPort& server) const;

  /// Read anew each time, since another game on this machine may have changed them.
  Identities identities() const;
  /// Makes that the player's identity, and keeps the one that it replaces.
  SaveError adopt_identity(const PlayerSecret& secret) const;
  /// Gives a session the player's secret, and their name if it has no seats.
  void introduce(protocol::SessionOptions& session) const;

  Progress& progress(sim::Difficulty difficulty) {
    return progress_[static_cast<std::size_t>(difficulty)];
  }
  const Progress& progress(sim::Difficulty difficulty) const {
    return progress_[static_cast<std::size_t>(difficulty)];
  }
  /// The highest level that may be chosen. What is unlocked on one difficulty is on the easier too.
  std::uint32_t unlocked(sim::Difficulty difficulty) const;

  const UserFiles files = user_files();
  Settings settings;

  std::vector<std::string> problems;  ///< With loading, for the player to read.

 private:
  template <class T>
  T take(Loaded<T> loaded);

  /// The states of one file's contents that saving compares with.
  template <class T>
  struct History {
    T saved;
    T attempted;
  };

  History<Settings> settings_history_;
  static constexpr std::size_t kDifficulties = sim::kWords<sim::Difficulty>.size();
  std::array<Progress, kDifficulties> progress_;
  std::array<History<Progress>, kDifficulties> progress_history_;
  TokenLease lease_ = lease_token(files.token);
};

}  // namespace kirkwood::client

#pragma once

#include "client/net/host_port.hpp"
#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "client/settings/token.hpp"
#include "protocol/secure/crypto.hpp"

namespace kirkwood::client {

/// What is kept for the player between runs.
class Profile {
 public:
  Profile();
  ~Profile();
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;

  /// Writes what has changed since it was loaded or last saved, and leaves other files alone.
  SaveError save();

  /// Differs from server to server, so that none can pose as the player elsewhere. A second game
  /// on this machine gets tokens of its own, or it would take the first one's ships.
  protocol::Key token_for(const HostPort& server) const;

  const UserFiles files = user_files();
  Settings settings;
  Progress progress;
  std::vector<std::string> problems;  ///< With loading, for the player to read.

 private:
  template <class T>
  T take(Loaded<T> loaded);

  Settings saved_settings_;
  Progress saved_progress_;
  protocol::Key token_{};
  int token_lock_ = -1;
};

}  // namespace kirkwood::client

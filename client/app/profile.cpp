#include "client/app/profile.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace kirkwood::client {

template <class T>
T Profile::take(Loaded<T> loaded) {
  if (!loaded.problem.empty()) problems.push_back(std::move(loaded.problem));
  return std::move(loaded.value);
}

Profile::Profile() {
  settings = saved_settings_ = take(load_settings(files.settings));
  progress = saved_progress_ = take(load_progress(files.progress));
  token_ = take(load_token(files.token));
  token_lock_ = ::open(files.token.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (token_lock_ >= 0 && ::flock(token_lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    token_ = protocol::random_key();
  }
}

Profile::~Profile() {
  if (token_lock_ >= 0) ::close(token_lock_);
}

SaveError Profile::save() {
  SaveError error;
  if (settings != saved_settings_) error = save_settings(files.settings, settings);
  if (progress != saved_progress_) {
    if (SaveError other = save_progress(files.progress, progress)) error = std::move(other);
  }
  // A failure is told once, and the next change tries again.
  saved_settings_ = settings;
  saved_progress_ = progress;
  return error;
}

protocol::Key Profile::token_for(const HostPort& server) const {
  const std::string name = server.host + " " + std::to_string(server.port);
  return protocol::hmac_sha256(token_, std::vector<std::uint8_t>(name.begin(), name.end()));
}

}  // namespace kirkwood::client

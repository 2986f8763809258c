#include "client/app/profile.hpp"

namespace kirkwood::client {

template <class T>
T Profile::take(Loaded<T> loaded) {
  if (!loaded.problem.empty()) problems.push_back(std::move(loaded.problem));
  return std::move(loaded.value);
}

Profile::Profile() {
  settings = take(load_settings(files.settings));
  progress = take(load_progress(files.progress));
  take(lease_.token);
  settings_history_ = {settings, settings};
  progress_history_ = {progress, progress};
}

SaveError Profile::save() {
  SaveError error;
  const auto save_changes = [&](auto save_to, const auto& file, const auto& now, auto& history) {
    if (now == history.attempted) return;
    history.attempted = now;
    if (SaveError failure = save_to(file, now, history.saved)) {
      error = std::move(failure);
    } else {
      history.saved = now;
    }
  };
  save_changes(save_settings, files.settings, settings, settings_history_);
  save_changes(save_progress, files.progress, progress, progress_history_);
  return error;
}

protocol::Key Profile::token_for(const HostPort& server) const {
  const std::string name = canonical_host(server) + " " + std::to_string(server.port);
  return protocol::hmac_sha256(lease_.token.value,
                               std::vector<std::uint8_t>(name.begin(), name.end()));
}

}  // namespace kirkwood::client

#include "client/app/profile.hpp"

#include <algorithm>

namespace kirkwood::client {

template <class T>
T Profile::take(Loaded<T> loaded) {
  if (!loaded.problem.empty()) problems.push_back(std::move(loaded.problem));
  return std::move(loaded.value);
}

Profile::Profile() {
  settings = take(load_settings(files.settings));
  for (std::size_t i = 0; i < kDifficulties; ++i) {
    progress_[i] = take(load_progress(files.progress_on(static_cast<sim::Difficulty>(i))));
    progress_history_[i] = {progress_[i], progress_[i]};
  }
  take(lease_.token);
  take(load_identities(files.identities, lease_.device_token));
  settings_history_ = {settings, settings};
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
  for (std::size_t i = 0; i < kDifficulties; ++i) {
    save_changes(save_progress, files.progress_on(static_cast<sim::Difficulty>(i)), progress_[i],
                 progress_history_[i]);
  }
  return error;
}

std::uint32_t Profile::unlocked(sim::Difficulty difficulty) const {
  std::uint32_t most = 1;
  for (auto i = static_cast<std::size_t>(difficulty); i < kDifficulties; ++i)
    most = std::max(most, progress_[i].unlocked);
  return most;
}

protocol::Key Profile::token_for(const HostPort& server) const {
  const std::string name = canonical_host(server) + " " + std::to_string(server.port);
  return protocol::hmac_sha256(lease_.token.value,
                               std::vector<std::uint8_t>(name.begin(), name.end()));
}

Identities Profile::identities() const {
  return load_identities(files.identities, lease_.device_token).value;
}

SaveError Profile::adopt_identity(const PlayerSecret& secret) const {
  return save_identity(files.identities, lease_.device_token, secret);
}

void Profile::introduce(protocol::SessionOptions& session) const {
  session.secret = identities().current;
  protocol::JoinRequest& join = session.join;
  if (!join.names.empty()) {
    join.spectator_name.clear();
  } else if (join.spectator_name.empty()) {
    join.spectator_name = settings.names[0];
  }
}

}  // namespace kirkwood::client

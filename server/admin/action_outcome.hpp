#pragma once

#include "server/admin/reloader.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {

struct ActionOutcome {
  int status = 200;     ///< As in HTTP.
  std::string message;  ///< What was done, or why not.
  std::vector<std::string> warnings;
  std::optional<ReloadOutcome> reload;
  std::optional<DrainStatus> drain;

  /// For when `Service::with_server` fails.
  static ActionOutcome stuck() { return {503, kServerUnavailable}; }
};

/// Such as `"Ann" (482113)`.
inline std::string described(const std::string& name, const std::string& id) {
  return (name.empty() ? "the player" : sim::in_quotes(name)) + " (" + id + ')';
}

}  // namespace kirkwood::server

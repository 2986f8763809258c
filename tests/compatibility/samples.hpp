#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <string_view>

#include "protocol/secure/crypto.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::tests {

/// A release's folder of samples, and the newest rules that it knew.
struct Release {
  std::string_view folder;
  sim::RulesVersion rules_version;

  std::filesystem::path operator/(const std::filesystem::path& name) const {
    return std::filesystem::path(KIRKWOOD_SAMPLES) / folder / name;
  }
  friend std::ostream& operator<<(std::ostream& out, const Release& release) {
    return out << release.folder;
  }
};

constexpr Release kRelease1p0{"release-1", 1};
constexpr Release kRelease1p1{"release-1.1", 2};
constexpr Release kRelease1p2{"release-1.2", 3};
inline constexpr std::array kReleases{kRelease1p0, kRelease1p1, kRelease1p2};
/// They speak today's protocol, and have scenarios.
inline constexpr std::array kReleasesSince1p1{kRelease1p1, kRelease1p2};

/// Of release 1.1's config file and private room. None is the default.
constexpr sim::MatchOptions kSampleOptions{.difficulty = sim::Difficulty::Hard,
                                           .teams = true,
                                           .score_limit = 1234,
                                           .time_limit_s = 99,
                                           .warm_up = true,
                                           .bot_skill = sim::BotSkill::Easy};

/// The ephemeral secret of every client in the samples, and the token of release 1.1's.
inline protocol::Key sample_secret() {
  protocol::Key secret;
  secret.fill(1);
  return secret;
}

/// The id of the player with that secret, on a server with the samples' key.
constexpr std::string_view kSamplePlayerId = "2fc1512504788dd296fa";

}  // namespace kirkwood::tests

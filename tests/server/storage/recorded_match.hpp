#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "replays/recorder.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

/// A match that leaves its parts in a folder as a server would, with dates of the test's choosing.
/// All have the same seed, as under `--seed`, and differ in how their players fly.
class RecordedMatch {
 public:
  static constexpr std::optional<replays::Ending> kCrashed = std::nullopt;

  RecordedMatch(std::filesystem::path folder, std::uint64_t players_seed, std::string room = "main",
                const sim::Rules& rules = field_rules(12, 1, 2));

  /// Plays on into a new file, named and dated as if it had begun `age` ago.
  std::filesystem::path add_part(std::chrono::minutes age, std::optional<replays::Ending> ending,
                                 sim::Tick ticks = 150);
  /// Goes back to the end of an earlier part, so that the next one forks from there.
  void resume_from(const std::filesystem::path& part);

  /// Whether links are written as by release 1, without the match's origin.
  bool as_release_1 = false;

 private:
  std::filesystem::path folder_;
  std::string room_;
  sim::Simulation simulation_;
  RandomPlayers players_;
  std::optional<replays::PreviousPart> link_;
};

/// A new name as a server would have made it `age` ago.
std::string name_from(std::chrono::seconds age, const std::string& room = "main");
void set_age(const std::filesystem::path& file, std::chrono::seconds age);

}  // namespace kirkwood::tests

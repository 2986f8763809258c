#include "server/runtime/memory_bound.hpp"

#include <gtest/gtest.h>

#include "sim/levels/builtin.hpp"

namespace kirkwood::tests {
namespace {

// The statement takes the largest of the server's own match and those that players may ask for. So
// making one of the latter the server's own must not raise it.
TEST(MemoryBound, CoversEveryBuiltInLevelInEveryMode) {
  server::ServerSettings settings;
  settings.record_folder = "recordings";
  settings.rules = *sim::rules_for({}, settings.max_players);
  const std::string stated = server::memory_statement(settings);
  for (const sim::ModeRules& mode : sim::kModes) {
    for (std::size_t level = 1; level <= sim::builtin_levels().size(); ++level) {
      const sim::MatchSpec asked{.mode = mode.mode, .levels = sim::LevelChoice::from(level)};
      settings.rules = *sim::rules_for(asked, settings.max_players);
      EXPECT_EQ(server::memory_statement(settings), stated)
          << sim::mode_name(mode.mode) << ", level " << level;
    }
  }
}

}  // namespace
}  // namespace kirkwood::tests

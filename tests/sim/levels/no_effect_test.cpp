// What an author is told about a level or a flag that is accepted, but will not do what it says.

#include <gmock/gmock.h>

#include "sim/levels/level_file.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

sim::Warnings warnings_about(const std::string& text, sim::Mode mode = sim::Mode::Campaign) {
  sim::Warnings warnings;
  const auto level =
      sim::parse_level(text + "\n[[asteroids]]\ncount = 1", "a.toml", mode, &warnings);
  EXPECT_TRUE(level) << level.error().message;
  return warnings;
}

TEST(NoEffect, EachIsToldOnceWithItsLine) {
  const std::string survive = "format = 2\n[campaign]\nobjective = 'survive'\n";
  for (const auto& [text, warning] : std::vector<std::pair<std::string, std::string>>{
           {survive + "[[waves]]\nasteroids = 1\nspeed_mps = 90",
            ":6: waves.speed_mps asks for up to 90 m/s, but asteroids are held to"},
           {survive + "[[waves]]\nasteroids = 1\ndistance_m = 300",
            ":6: waves.distance_m is over half of the world's longest side, 120 m"},
           {survive + "[[waves]]\nraiders = 1\n[[waves]]", ":6: [[waves]] brings no raiders"},
           {survive + "[[waves]]\nraiders = 1\nrank = 2", ":6: waves.rank has no effect"},
           {survive + "quota = 5\n[[waves]]\ndrones = 1", ":4: campaign.quota has no effect"},
           {survive + "time_limit_s = 5\n[[waves]]\ndrones = 1",
            ":4: campaign.time_limit_s has no"},
           {survive + "[world]\nspeed_cap_mps = 8\n[[waves]]\nasteroids = 1",
            ":5: waves.speed_mps asks for up to 10 m/s"},
           {"[versus]\nscore_limit = 9", ":1: [versus] has no effect in the mode campaign"},
           {"name = 'A'\n[sky]\ncolour = 0.5", ":3: sky.colour makes this a level of format 2"},
           {"format = 1\ndebriefing = 'Done'", ":2: debriefing makes this a level of format 2"},
           {"[[asteroids]]\ndrift_mps = [0, 70, 0]", ":2: asteroids.drift_mps asks for up to"},
           {"[drone]\nspeed_mps = 5", ":1: [drone] has no effect, since no drone comes"},
           {"format = 2\n[boss]\nradius_m = 9", ":2: [boss] has no effect"},
           {"[world]\nrefill_s = 0\n[campaign]\nquota = 9\n[[asteroids]]\ncount = 1",
            ":4: campaign.quota can never be met: nothing refills, and the asteroids give 8"}})
    EXPECT_THAT(warnings_about(text),
                testing::ElementsAre(testing::StartsWith("a.toml" + warning)));
  EXPECT_THAT(warnings_about("format = 2\n[missile]\nrounds = 0\n[drone]\ncount = 0"),
              testing::IsEmpty());
}

TEST(NoEffect, OurOwnLevelsHaveNone) {
  for (const char* folder :
       {KIRKWOOD_SOURCE_DIR "/sim/levels/campaign", KIRKWOOD_DOCS "/examples"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const std::string text = read_file(file.path());
      if (text.find("[[asteroids]]") == std::string::npos) continue;
      EXPECT_THAT(warnings_about(text), testing::IsEmpty()) << file.path();
      if (text.find("[versus]") == std::string::npos) continue;
      EXPECT_THAT(warnings_about(text, sim::Mode::Versus), testing::IsEmpty()) << file.path();
    }
  }
}

TEST(NoEffect, RecordTellsOfFlagsAndOfItsLevelAndStillRecords) {
  const TempFolder folder;
  write_file(folder / "level.toml", "[sky]\ncolour = 0.5\n[[asteroids]]");
  const ProgramResult result = run_program(
      {KIRKWOOD_REPLAY_PROGRAM, "record", "-o", folder / "a.kwr", "--ticks=1", "--mode=campaign",
       "--level", folder / "level.toml", "--teams", "--time-limit=9", "--bots=0", "--skill=easy"});
  EXPECT_EQ(result.exit_code, 0);
  for (const char* warning :
       {"level.toml:2: sky.colour", "--teams has no effect in the mode campaign",
        "--time-limit has no effect", "--skill has no effect without bots"})
    EXPECT_THAT(result.err, HasSubstr(warning));
  EXPECT_THAT(run_program({KIRKWOOD_REPLAY_PROGRAM, "record", "-o", folder / "b.kwr", "--ticks=1",
                           "--difficulty=hard"})
                  .err,
              HasSubstr("--difficulty has no effect in the mode versus"));
}

}  // namespace
}  // namespace kirkwood::tests

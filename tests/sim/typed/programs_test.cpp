// The replay tool's flags. The other programs' are tested beside their other usage.

#include <gmock/gmock.h>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

struct ReplayFlags : testing::Test {
  TempFolder home;

  ProgramResult run(std::vector<std::string> words) const {
    words.insert(words.begin(), KIRKWOOD_REPLAY_PROGRAM);
    return run_program(words, {"HOME=" + home.path().string()});
  }
};

TEST_F(ReplayFlags, PastedValuesMeanWhatCleanOnesDo) {
  ASSERT_EQ(run({"record", "-o", home / "a", "--ticks=5", "--mode=campaign", "--level=3"}).err, "");
  ASSERT_EQ(
      run({"record", "-o", "\"~/b c\"\r", "--ticks=5\r", "--mode=Campaign ", "--level='3'"}).err,
      "");
  const std::string link = "file://" + (home / "b%20c").string();
  EXPECT_EQ(run({"diff", "~/a", link}).exit_code, 0);
  EXPECT_EQ(run({"verify", link, "--simd= Scalar", "--junit=~/report "}).exit_code, 0);
  EXPECT_THAT(read_file(home / "report"), HasSubstr("b c"));
}

TEST_F(ReplayFlags, OneWithNothingAfterItsEqualsSignDoesNotSwallowTheNext) {
  EXPECT_THAT(run({"verify", "~/a", "--junit=", "--json"}).err,
              HasSubstr("no value before --json"));
}

TEST_F(ReplayFlags, OneThatIsGivenTwiceIsNamed) {
  const ProgramResult twice = run({"record", "-o", "~/a", "--ticks=1", "--level=1", "--level=2"});
  EXPECT_EQ(twice.exit_code, 2);
  EXPECT_THAT(twice.err, HasSubstr("--level: is given more than once"));

  ASSERT_EQ(run({"record", "-o", "~/a", "--ticks=1"}).exit_code, 0);
  const ProgramResult harmless = run({"info", "~/a", "--json", "--json"});
  EXPECT_EQ(harmless.exit_code, 0);
  EXPECT_THAT(harmless.err, HasSubstr("warning: --json is given more than once"));
}

}  // namespace
}  // namespace kirkwood::tests

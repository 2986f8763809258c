// That what kirkwood-replay writes goes where it was meant to, and is what its name says.

#include <gmock/gmock.h>

#include "tests/replays/replay_program.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

constexpr const char* kReleasedField = KIRKWOOD_CORPUS "/rules-1/field.kwr";

TEST(Outputs, AClosedDescriptorLeaksNothingIntoTheReport) {
  const TempFolder folder;
  write_file(folder / "bad.kwr", "no replay");
  for (const std::string closing : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    run_program({"sh", "-c", R"("$0" verify "$1" "$2" --junit "$3" )" + closing,
                 KIRKWOOD_REPLAY_PROGRAM, kReleasedField, folder / "bad.kwr",
                 folder / "report.xml"});
    const std::string report = read_file(folder / "report.xml");
    EXPECT_THAT(report, testing::StartsWith("<?xml")) << closing;
    EXPECT_THAT(report, testing::ContainsRegex("</testsuites?>\n$")) << closing;
  }
}

TEST(Outputs, AVideosNameIsRefusedWithThePointerToTheExport) {
  const TempFolder folder;
  expect_output({"cut", kReleasedField, "--from=1", "--to=9", "-o", folder / "moment.gif"}, 2,
                "--export");
  expect_output({"record", "--ticks=1", "-o", folder / "match.MP4"}, 2, "--export");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace kirkwood::tests

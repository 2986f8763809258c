// `kirkwood-client --export`, with no display. Its pictures also test the renderer.

#include <gmock/gmock.h>

#include <csignal>
#include <set>

#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;

const std::string kFight = KIRKWOOD_CORPUS "/rules-1/versus-to-score.kwr";

class Exporting : public testing::Test {
 protected:
  Words command(const std::string& name, const Words& flags, const std::string& file = kFight) {
    Words words = {
        "env",      "-u", "DISPLAY",        "-u",       "WAYLAND_DISPLAY", KIRKWOOD_CLIENT_PROGRAM,
        "--replay", file, "--size=320x200", "--export", folder_ / name};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  std::string exported(const std::string& name, const Words& flags) {
    const ProgramResult result = run_program(command(name, flags));
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return read_file(folder_ / name);
  }

  /// What ffmpeg decodes from it, in that raw format.
  std::string decoded(const std::string& name, const Words& format) {
    Words words = {"ffmpeg", "-loglevel", "error", "-i", "file:" + (folder_ / name).string()};
    words.insert(words.end(), format.begin(), format.end());
    words.emplace_back("-");
    return run_program(words).out;
  }

  std::string pixels(const std::string& name) {
    return decoded(name, {"-pix_fmt", "rgb24", "-f", "rawvideo"});
  }

  void expect_failure(const Words& words, int exit_code, const std::string& message) {
    const ProgramResult result = run_program(words);
    EXPECT_EQ(result.exit_code, exit_code) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_TRUE(fs::is_empty(folder_.path())) << message;
  }

  static constexpr std::size_t kFrameBytes = std::size_t{320} * 200 * 3;
  const TempFolder folder_;
};

double mean_difference(std::string_view a, std::string_view b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    sum += std::abs(static_cast<std::uint8_t>(a[i]) - static_cast<std::uint8_t>(b.at(i)));
  return sum / static_cast<double>(a.size());
}

TEST_F(Exporting, TheSameMomentGivesTheSamePictureAndAnyOtherAnother) {
  const std::string first = exported("a.png", {"--from=600", "--follow=1"});
  EXPECT_EQ(exported("again.png", {"--from=600", "--follow=1"}), first);
  EXPECT_EQ(exported("by name.PNG", {"--from=600", "--follow=bot 2"}), first);
  const std::set<std::string> pictures = {
      first, exported("seat.png", {"--from=600", "--follow=0"}),
      exported("tick.png", {"--from=601", "--follow=1"}),
      exported("bare.png", {"--from=600", "--follow=1", "--no-hud"})};
  EXPECT_EQ(pictures.size(), 4U);
  EXPECT_GT(mean_difference(pixels("bare.png"), pixels("seat.png")), 5)
      << "another view of the scene";
}

TEST_F(Exporting, EachFilmHasItsFramesTheRightWayUpAndIsTheSameEveryTime) {
  exported("start.png", {"--from=600"});
  for (const std::string ending : {".mp4", ".webm", ".gif"}) {
    const std::string name = "-a: $(b) 100%d" + ending;
    const Words flags = {"--from=600", "--to=660", "--fps=20"};
    EXPECT_EQ(exported(name, flags), exported("again" + ending, flags));
    const std::string frames = pixels(name);
    ASSERT_EQ(frames.size(), 20 * kFrameBytes) << ending;
    const std::string start = pixels("start.png");
    EXPECT_LT(mean_difference(start, frames), 5) << ending;
    EXPECT_GT(mean_difference(start, std::string_view(frames).substr(19 * kFrameBytes)), 5);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 7) << "no draft is left";
}

TEST_F(Exporting, AVideoHasTheGamesSoundForAsLongAsItsPictures) {
  for (const std::string name : {"a.mp4", "a.webm"}) {
    exported(name, {"--from=600", "--to=720", "--fps=5"});
    const std::string sound = decoded(name, {"-ac", "1", "-ar", "8000", "-f", "u8"});
    EXPECT_NEAR(static_cast<double>(sound.size()), 16'000, 400) << name;
    EXPECT_GT(mean_difference(sound, std::string(sound.size(), '\x80')), 1) << name;
  }
}

TEST_F(Exporting, AMistakeIsToldAndLeavesNoFile) {
  expect_failure(command("a.avi", {}), 2, ".mp4, .webm, .gif or .png");
  expect_failure(command("a.mp4", {"--to=99999999"}), 2, "holds only ticks 0 to");
  expect_failure(command("a.mp4", {"--from=9", "--to=9"}), 2, "--to to be after --from");
  expect_failure(command("a.mp4", {"--to=9", "--follow=7"}), 2, R"(the seats are 0 "Bot 1", 1)");
  expect_failure(command("a.gif", {"--fps=60"}), 2, "--fps 50 at most");
  expect_failure(command("missing/a.png", {}), 1, "cannot write");

  const TempFolder other;
  std::string bytes = read_file(kFight);
  bytes[bytes.size() / 2] ^= 1;
  write_file(other / "damaged.kwr", bytes);
  expect_failure(command("a.mp4", {}, other / "damaged.kwr"), 1, "cannot be played");

  Words words = command("a.mp4", {"--to=9"});
  words.insert(words.begin() + 5, "PATH=" + other.path().string());
  expect_failure(words, 1, "ffmpeg cannot be run");
  write_file(other / "ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
  fs::permissions(other / "ffmpeg", fs::perms::owner_all);
  expect_failure(words, 1, "ffmpeg exited with 1: Unknown encoder");
}

TEST_F(Exporting, ItShowsProgressAndWhenStoppedLeavesNoFile) {
  Process client(command("a.mp4", {}));
  ASSERT_TRUE(client.wait_for_line("exporting, 10%"));
  client.signal(SIGTERM);
  EXPECT_EQ(client.wait().exit_code, 1);
  EXPECT_TRUE(fs::is_empty(folder_.path()));
}

TEST_F(Exporting, ItRemovesTheDraftsOfAKilledExportButNotOfARunningOne) {
  const auto files = [&] { return std::distance(fs::directory_iterator(folder_.path()), {}); };
  Process client(command("long.mp4", {}));
  ASSERT_TRUE(client.wait_for_line("exporting, 10%"));
  client.signal(SIGSTOP);
  exported("a.png", {});
  EXPECT_EQ(files(), 2);
  client.signal(SIGKILL);
  client.wait();
  exported("b.png", {});
  EXPECT_EQ(files(), 2) << "only the two pictures";
}

TEST_F(Exporting, ItReplacesNoFileNotEvenOneThatComesMeanwhile) {
  Process client(command("a.gif", {"--from=600", "--to=900"}));
  ASSERT_TRUE(client.wait_for_line("exporting, 10%"));
  client.signal(SIGSTOP);
  write_file(folder_ / "a.gif", "mine");
  client.signal(SIGCONT);
  EXPECT_EQ(client.wait().exit_code, 1);
  EXPECT_THAT(run_program(command("a.gif", {})).err, HasSubstr("exists already"));
  EXPECT_EQ(read_file(folder_ / "a.gif"), "mine");
}

}  // namespace
}  // namespace kirkwood::tests

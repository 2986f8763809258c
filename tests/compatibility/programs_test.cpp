// What scripts rely on: each release's flags, JSON fields, CSV columns and metrics.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/compatibility/outputs.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Whether a field holds one of a fixed set of words, which scripts compare.
bool holds_a_word(const std::string& pointer) {
  static const std::set<std::string> fields = {
      "attack", "detail",      "difficulty", "ending",    "event",       "kind",
      "medal",  "mode",        "outcome",    "phase",     "pilot",       "reason",
      "status", "target_kind", "team",       "transport", "winning_team"};
  return fields.contains(pointer.substr(pointer.rfind('/') + 1));
}

void expect_fields(const std::string& sample, const std::string& text) {
  const Json then = Json::parse(sample).flatten();
  const Json today = Json::parse(text).flatten();
  for (const auto& field : then.items()) {
    ASSERT_TRUE(today.contains(field.key())) << "lost " << field.key();
    const Json& value = today.at(field.key());
    EXPECT_STREQ(value.type_name(), field.value().type_name()) << field.key();
    if (holds_a_word(field.key())) {
      EXPECT_EQ(value, field.value()) << field.key();
    }
  }
}

void expect_lines(const std::string& sample, const std::string& text) {
  std::istringstream lines(sample);
  for (std::string line; std::getline(lines, line);)
    EXPECT_TRUE(('\n' + text).find('\n' + line + '\n') != std::string::npos) << "lost " << line;
}

/// Scripts may take columns by their place, so new ones go last.
void expect_columns(const std::string& sample, const std::string& text) {
  const auto columns = [](const std::string& line) {
    return line.substr(0, line.find('\n')) + ',';
  };
  EXPECT_THAT(columns(text), testing::StartsWith(columns(sample)));
}

void expect_samples(const Release& release, const std::string& folder, const Outputs& today) {
  ASSERT_FALSE(fs::is_empty(release / folder));
  for (const fs::directory_entry& file : fs::directory_iterator(release / folder)) {
    const std::string name = folder + '/' + file.path().filename().string();
#ifndef KIRKWOOD_CLIENT_PROGRAM
    if (name == "flags/client.txt") continue;
#endif
    SCOPED_TRACE(file.path());
    ASSERT_TRUE(today.contains(name)) << "nothing gives this any more";
    const auto expect = folder == "json"  ? expect_fields
                        : folder == "csv" ? expect_columns
                                          : expect_lines;
    expect(read_file(file), today.at(name));
  }
}

TEST(Released, ProgramsKeepTheirFlagsAndSubcommands) {
  const Outputs today = flags_today();
  for (const Release& release : kReleases) expect_samples(release, "flags", today);
}

TEST(Released, ProgramsKeepTheirFieldsColumnsAndMetrics) {
  const Outputs server = server_today();
  for (const Release& release : kReleases) {
    SCOPED_TRACE(release);
    Outputs today = replay_tool_today(release / "");
    today.insert(server.begin(), server.end());
    expect_samples(release, "json", today);
    if (release.folder != kRelease1p0.folder) expect_samples(release, "csv", today);
    expect_lines(read_file(release / "metrics.txt"), today.at("metrics.txt"));
  }
}

TEST(Released, AReplayUnderNewerRulesKeepsTheColumnsInTheirPlaces) {
  const Outputs newest = replay_tool_today(kReleases.back() / "");
  for (const Release& release : kReleasesSince1p1) expect_samples(release, "csv", newest);
}

}  // namespace
}  // namespace kirkwood::tests

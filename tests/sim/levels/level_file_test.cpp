#include "sim/levels/level_file.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "sim/base/text.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/math/random.hpp"
#include "sim/rules/keys.hpp"
#include "sim/toml/source_text.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using sim::Mode;

constexpr const char* kExample = KIRKWOOD_DOCS "/examples/iron-rain.toml";

sim::Level loaded(std::string_view text) {
  const sim::Result<sim::Level> level = sim::parse_level(text, "a.toml", Mode::Versus);
  EXPECT_TRUE(level) << level.error().message;
  return level ? *level : sim::Level{};
}

std::string refusal(std::string_view text, Mode mode = Mode::Versus) {
  return sim::parse_level(text, "a.toml", mode).error().message;
}

std::string refusal_of(const sim::MatchSpec& choice) {
  return sim::rules_for(choice, 1).error().message;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(std::string_view text, std::size_t times) {
  return replaced(std::string(times, '@'), "@", text);
}

testing::AssertionResult has(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

template <class Owner>
std::string shown(const sim::LevelKey<Owner>& key, const Owner& owner) {
  const auto [x, y, z] = key.get(owner);
  if (key.type == sim::KeyType::Word) return sim::in_quotes(key.words[static_cast<std::size_t>(x)]);
  if (key.type == sim::KeyType::Switch) return x != 0 ? "true" : "false";
  if (key.size() == 1 || (x == y && y == z)) return sim::number_text(x);
  return '[' + sim::number_text(x) + ", " + sim::number_text(y) + ", " + sim::number_text(z) + ']';
}

template <class Owner>
std::string table_rows(const Owner& in_format_2 = {}) {
  std::string rows;
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    const std::string now = shown(key, in_format_2);
    const std::string before = shown(key, Owner{});
    rows += "| `" + std::string(key.path) + "` | " + now +
            (now == before ? "" : " (format 1: " + before + ')') + " | " + key.allowed() + " | " +
            std::string(key.meaning) + " |\n";
  }
  return rows;
}

TEST(LevelDocs, TheKeyTablesMatchTheCode) {
  const std::string page = read_file(KIRKWOOD_DOCS "/level-keys.md");
  for (const std::string& rows :
       {table_rows<sim::AsteroidGroup>(), table_rows<sim::Wave>(), table_rows<sim::BossPhase>(),
        table_rows(sim::format_2_defaults())}) {
    const std::string table = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n" + rows;
    EXPECT_TRUE(page.find(table + '\n') != std::string::npos) << "docs/level-keys.md needs:\n"
                                                              << table;
  }
}

TEST(LevelDocs, EveryOtherExampleLoads) {
  const std::string page = read_file(KIRKWOOD_DOCS "/levels.md");
  for (const char* name : {"/examples/last-stand.toml", "/examples/my-campaign.toml"}) {
    const std::string path = std::string(KIRKWOOD_DOCS) + name;
    EXPECT_TRUE(has(page, "```toml\n" + read_file(path) + "```"));
    EXPECT_EQ(refusal_of({.mode = Mode::Campaign, .levels = sim::LevelChoice::in_file(path)}), "");
  }
}

TEST(LevelDocs, TheExampleOnThePageLoads) {
  const std::string text = read_file(kExample);
  EXPECT_TRUE(has(read_file(KIRKWOOD_DOCS "/levels.md"), "```toml\n" + text + "```"));
  const sim::Level level = loaded(text);
  EXPECT_EQ(level.name, "Iron Rain");
  EXPECT_EQ(level.tuning.world_size_m, sim::Vec3(200, 300, 200));
  EXPECT_EQ(level.tuning.campaign_quota, 30U);
  ASSERT_EQ(level.groups.size(), 2U);
  EXPECT_EQ(level.groups[0].extent, sim::Vec3(0.4F));
  EXPECT_EQ(level.groups[1],
            (sim::AsteroidGroup{
                .count = 120, .rank = 0, .kind = sim::AsteroidKind::Iron, .drift_mps{0, -25, 0}}));
}

TEST(LevelFile, LoadsTheSameHoweverItWasSaved) {
  const std::string clean = replaced(read_file(kExample), "Iron Rain", "Pluie glacée 氷");
  const sim::Level level = loaded(clean);
  EXPECT_EQ(level.name, "Pluie glacée 氷");
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "\n", " \t\n\n"), clean.substr(0, clean.size() - 1),
        replaced(clean, "0\n", "0.0\n"), replaced(clean, "= 0.4", "= [0.4, 0.4, 0.4]"),
        replaced(clean, "format = 1\n", ""), replaced(clean, "\"ice", "\"Ice"),
        clean + "# " + std::string(9000, '.')}) {
    EXPECT_EQ(loaded(text), level) << text;
  }
}

TEST(LevelFile, TakesEveryFormOfToml) {
  const sim::Level plain = loaded(
      "name = 'A'\nbriefing = 'One two.'\n[world]\nsize_m = [1000, 200, 200]\n"
      "[[asteroids]]\ncount = 16\nkind = 'ice'");
  for (const char* text : {R"(name = """A
"""
briefing = """
    One
    two.
    """
world.size_m = [  # wide
  1_000,
  2e2, +200.0,
]
asteroids = [{count = 0x10, kind = " ICE "}])",
                           R"("name" = "\u0041"
'briefing' = """\
  One \
  two.\
  """
world = {size_m = [0o1750, 0b11001000, 200]}
[[ "asteroids" ]]
count = 16
kind = '''
Ice
''')"}) {
    EXPECT_EQ(loaded(text), plain) << text;
    EXPECT_EQ(loaded(replaced(text, "\n", "\r\n")), plain) << text;
  }
  EXPECT_EQ(loaded("name = ' A  b '").name, " A  b ");
}

TEST(LevelFile, AFaultIsNamedByFileLineKeyAndRange) {
  const std::string shield = "a.toml:2: ship.shield must be a number from 1 to 100000, not ";
  const std::pair<std::string, std::string> cases[] = {
      {"[ship]\nshield = -5", shield + "-5"},
      {"[ship]\r\nshield = nan", shield + "nan"},
      {"[ship]\nshield = inf", shield + "infinity"},
      {"[ship]\nshield = true", shield + "true"},
      {"[ship]\nshield = \"5\"", shield + "the text \"5\"; numbers have no quotes"},
      {"[ship]\nshield = [1, 2, 3]", shield + "[1, 2, 3]"},
      {"[ship]\nshield = 1e300\nmass_kg = 0\n[gun]\nx = 1", shield},
      {"[campaign]\nlives = 2.5", ":2: campaign.lives must be a whole number from 1 to 99"},
      {"[world]\nsize_m = [99, 99]", ":2: world.size_m must be one or three numbers from 40 to"},
      {"[world]\nsize_m = [99, -99, 99]", "not [99, -99, 99]"},
      {"[world]\nsize_m = 50\n[[asteroids]]\ncount = 1\nrank = 3", ":2: world.size_m must be from"},
      {"[[asteroids]]\nkind = 1", R"(:2: asteroids.kind must be "ice", "rock" or "iron")"},
      {"[[asteroids]]\n[[asteroids]]\ncount = 99999", ":3: asteroids.count must be from 0 to 1"},
      {"\n[[asteroids]]\nextent = 0.01", ":2: asteroids.count must be from 0 to 0 here"},
      {"[[asteroids]]\ncount = 1000001", ":2: asteroids.count must be a whole number from 0 to"},
      {repeated("[[asteroids]]\n", 33), ":33: asteroids may be given at most 32 times"},
      {"[ship]\nsheild = 5", ":2: ship.sheild is not a key; did you mean shield in [ship]?"},
      {"[world]\nsize = 99", "did you mean size_m in [world]?"},
      {"quota = 5", "did you mean quota in [campaign]?"},
      {"[ship]\nbriefing = 'x'", "did you mean briefing, above the first section?"},
      {"\n[drones]", ":2: [drones] is not a section; did you mean [drone]?"},
      {"[asteroids]\ncount = 5", ":1: asteroids must be groups, each headed [[asteroids]]"},
      {"[[asteroid]]", "groups are headed [[asteroids]]"},
      {"name = 5", ":1: name must be text in quotes, not 5"},
      {R"(name = "a\u001b[2J")", ":1: name must be one line of text"},
      {"[ship]\nshield = 1,5", ":2: `shield = 1,5` is not valid TOML"},
      {"aaa = 1\nformat = 3", ":2: format is 3, so the level is from a newer release"},
      {"name =\xC2\xA0'x'", "no-break space"},
      {"name = “x”", "curly quotes"},
      {"name = Belt", "put the value in quotes"},
      {"```toml", "Markdown's fence"},
      {"[=a]", "is not valid TOML"},
      {"a = [}", "is not valid TOML"},
      {"format = 0", ":1: format must be from 1 to 2, not 0"},
      {"[campaign]\nobjective = 'race'",
       R"(:2: campaign.objective must be "burst", "hunt", "defend")"},
      {"[campaign]\nobjective = 'Survive'",
       ":2: campaign.objective is \"survive\", which needs at least one [[waves]]"},
      {"campaign.objective = 'boss'\n[[phases]]",
       ":1: campaign.objective is \"boss\", which needs at least two"},
      {"\n[[waves]]", ":2: waves come only if campaign.objective is"},
      {"\n\n[[phases]]", ":3: phases come only if campaign.objective is"},
      {"[waves]\nraiders = 1", ":1: waves must be groups, each headed [[waves]]"},
      {"[[wave]]", "did you mean [[waves]]?"},
      {"[[phases]]\nweakpoints = 2", "did you mean weak_points in [[phases]]?"},
      {"[planet]\nrings = 1", ":2: planet.rings must be true or false, not 1"},
      {"[raider]\ncount = 40", ":2: raider.count must be at most pool.raiders, which is 32"},
      {"campaign.objective = 'survive'\n[[waves]]\n[[waves]]\nraiders = 33",
       ":4: waves.raiders must be at most pool.raiders, which is 32"},
      {"campaign.objective = 'survive'\n[[waves]]\ndrones = 33",
       ":3: waves.drones must be at most pool.drones, which is 32"},
      {"campaign.objective = 'boss'\n[[phases]]\n[[phases]]\nraiders = 33",
       ":4: phases.raiders must be at most pool.raiders, which is 32"},
      {"campaign.objective = 'boss'\nworld.size_m = 99\n[[phases]]\n[[phases]]",
       ":2: world.size_m must be from 1"},
      {"\xFF\xFEn", "looks like UTF-16"},
      {std::string("n\0a\0", 4), "looks like UTF-16"},
      {"\nname = \"glac\xE9\"", ":2: this is not UTF-8"},
      {"", "a.toml: the file is empty"},
      {std::string(500'000, '.'), ":1: a key may have at most 8 parts"},
      {"a = " + std::string(500'000, '['), "is not valid TOML"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(has(refusal(text), message));
}

TEST(LevelFile, NoWayOfWritingADeepKeyReachesTheParser) {
  for (const char* part : {"a.", "a . ", "'#'.", "\"=\".", R"("\",".)", R"('\'.)", "\"\"."}) {
    const std::string key = repeated(part, 100'000) + 'a';
    for (const std::string& line :
         {key + " = 1", '[' + key + ']', "[[" + key + "]]",
          R"(a = {b = """x"""", )" + key + " = 1}", "a = {b = '''\n#'''', " + key + " = 1}"}) {
      EXPECT_TRUE(has(refusal("# it's\n" + line), "a key may have at most 8 parts")) << part;
    }
  }
  const std::string deepest = repeated("{a.a.a.a.a.a.a.a = ", 255) + '1' + repeated("}", 255);
  EXPECT_TRUE(has(refusal("a = " + deepest), "is not a section"));
  EXPECT_TRUE(has(refusal("a = " + repeated("{a = ", 100'000)), "is not valid TOML"));
}

TEST(LevelFile, MayHaveTheMostGroupsAndWavesAndAnyDotsInTextsAndComments) {
  const sim::Level level = loaded(
      "briefing = '" + std::string(240, '.') + "' # " + std::string(9000, '.') +
      "\ncampaign.objective = 'survive'\n" +
      repeated("[[asteroids]]\ncount = 1\nextent = [0.5, 0.5, 0.5]\n[[waves]]\ndrones = 1\n", 32));
  EXPECT_EQ(level.groups.size(), 32U);
  EXPECT_EQ(level.waves.size(), 32U);
}

TEST(LevelFile, IsOfFormat2IfItSaysSoOrUsesANewKey) {
  EXPECT_EQ(loaded("name = 'Old'").tuning, sim::Tuning{});
  EXPECT_EQ(loaded("format = 2").tuning, sim::format_2_defaults());
  for (const char* text : {"debriefing = 'x'", "format = 1\n[sky]\nhaze = 0", "raider.count = 1"}) {
    EXPECT_EQ(loaded(text).tuning.missile_rounds, 2U) << text;
  }
  EXPECT_EQ(loaded("[missile]\nrounds = 0").tuning.missile_rounds, 0U);
}

TEST(LevelFile, OnlyACampaignNeedsSomethingToDestroy) {
  const char* iron = "[[asteroids]]\nkind = 'iron'\n[[asteroids]]\ncount = 0";
  EXPECT_TRUE(has(refusal(iron, Mode::Campaign), ":1: a campaign level needs something to"));
  EXPECT_EQ(loaded(iron).asteroid_count(), 10U);
}

TEST(LevelFile, ADamagedFileLoadsOrIsRefusedInPlainText) {
  const std::string clean = read_file(kExample);
  const std::string_view marks = "[]{}=.,\"'#\\\n -+e0_:\xC3\xA9";
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
    std::uint64_t state = seed;
    sim::Random random(state);
    std::string text = clean;
    for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
      const std::size_t at = random.below(text.size());
      const std::size_t removed = random.below(3);
      text.replace(at, removed, 1, marks[random.below(marks.size())]);
    }
    const std::string message = refusal(text);
    ASSERT_TRUE(message.empty() || (message.starts_with("a.toml:") && sim::is_plain_text(message)))
        << "seed " << seed << ": " << message;
  }
}

TEST(MatchSpec, EachModePlaysItsLevels) {
  const auto numbers = [](Mode mode, const char* level) {
    sim::MatchSpec spec{.mode = mode};
    if (*level != 0) spec.levels = *sim::parse_levels(level);
    const sim::Result<sim::Rules> rules = sim::rules_for(spec, 2);
    std::vector<sim::Count> found;
    for (const sim::Level& each : rules->levels) found.push_back(each.number);
    return found;
  };
  using Numbers = std::vector<sim::Count>;
  EXPECT_EQ(numbers(Mode::Campaign, ""), (Numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
  EXPECT_EQ(numbers(Mode::Campaign, "10"), (Numbers{10, 11, 12}));
  EXPECT_EQ(numbers(Mode::Campaign, kExample), Numbers{0});
  EXPECT_EQ(numbers(Mode::Versus, ""), Numbers{sim::kDefaultArena});
  EXPECT_EQ(numbers(Mode::Versus, "03"), Numbers{3});
  EXPECT_EQ(numbers(Mode::Field, "12"), Numbers{12});
  EXPECT_EQ(numbers(Mode::Versus, "5,,8,5,"), (Numbers{5, 8, 5}));
  EXPECT_EQ(numbers(Mode::Campaign, "12,2"), (Numbers{12, 2}));
  EXPECT_EQ(sim::rules_for({.mode = Mode::Field}, 1)->levels[0], sim::field_level(1000));
}

TEST(MatchSpec, AListOfLevelsMakesACampaignAndItsFaultsAreNamed) {
  const TempFolder folder;
  const std::string list = folder / "list.toml";
  write_file(folder / "my cave.toml", "name = 'Cave'\n[[asteroids]]");
  write_file(folder / "bad.toml", "\nx = 1");
  write_file(list, "\xEF\xBB\xBFlevels = [\r\n 3,\r\n 'my cave.toml', \" 7\", 1.0,\r\n]");
  const auto rules =
      sim::rules_for({.mode = Mode::Campaign, .levels = sim::LevelChoice::in_file(list)}, 1);
  ASSERT_TRUE(rules) << rules.error().message;
  std::string names;
  for (const sim::Level& level : rules->levels) names += level.name + ';';
  EXPECT_EQ(names, "Heavy Going;Cave;Flatland;First Light;");
  EXPECT_TRUE(has(refusal_of({.mode = Mode::Field, .levels = sim::LevelChoice::in_file(list)}),
                  "takes one level"));

  const std::pair<std::string, std::string> cases[] = {
      {"levels = []", "list.toml:1: levels must be a list of 1 to 64"},
      {"levels = [\n1,\ntrue]", "list.toml:3: levels must be"},
      {"levels = [1]\nname = 'x'", "list.toml:2: a file with `levels` lists other files"},
      {"levels = [13]", "list.toml: there is no level 13"},
      {"levels = ['bad.toml']", "bad.toml:2: x is not a key"},
      {"levels = ['none.toml']", "No such file"},
      {"levels = ['list.toml']", "lists cannot hold lists"}};
  for (const auto& [text, message] : cases) {
    write_file(list, text);
    EXPECT_TRUE(has(refusal_of({.levels = sim::LevelChoice::in_file(list)}), message));
  }
}

TEST(MatchSpec, DigitsAreNeverAPathAndAsteroidsAreOnlyForThePlainField) {
  for (const char* level : {"0", "13", "5,13"}) {
    EXPECT_TRUE(
        has(refusal_of({.levels = *sim::parse_levels(level)}), "the built-in levels are 1 to 12"));
  }
  for (const std::string level : {"256", "18446744073709551617"}) {
    EXPECT_EQ(sim::parse_levels(level).error().message,
              "there is no level " + level + "; the built-in levels are 1 to 12");
  }
  EXPECT_TRUE(has(refusal_of({.mode = Mode::Versus, .asteroids = 5}), "--asteroids is only"));
  EXPECT_TRUE(
      has(refusal_of({.mode = Mode::Field, .levels = sim::LevelChoice::from(1), .asteroids = 5}),
          "--asteroids"));
}

TEST(MatchSpec, ReadsAtMostOneMebibyteOfAnyKindOfFile) {
  const TempFolder folder;
  const std::string path = folder / "big.toml";
  std::string text = "name = 'Big'\n";
  text.resize(sim::kMaxTomlFileBytes, '#');
  write_file(path, text);
  EXPECT_EQ(refusal_of({.levels = sim::LevelChoice::in_file(path)}), "");
  write_file(path, text + '#');
  EXPECT_TRUE(has(refusal_of({.levels = sim::LevelChoice::in_file(path)}), "at most 1 MiB"));
  EXPECT_TRUE(
      has(refusal_of({.levels = sim::LevelChoice::in_file(folder.path())}), "Is a directory"));
  EXPECT_TRUE(
      has(refusal_of({.levels = sim::LevelChoice::in_file(folder / "none")}), "No such file"));
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_TRUE(
      has(refusal_of({.levels = sim::LevelChoice::in_file(folder / "pipe")}), "the file is empty"));

  const ProgramResult endless =
      run_program({"sh", "-c", R"(yes '#' | "$0" record --ticks 1 --level /dev/stdin -o "$1")",
                   KIRKWOOD_REPLAY_PROGRAM, folder / "a.kwr"});
  EXPECT_EQ(endless.exit_code, 2);
  EXPECT_TRUE(has(endless.err, "at most 1 MiB"));
}

TEST(MatchSpec, AReplayVerifiesAfterItsLevelFileIsDeleted) {
  const TempFolder folder;
  write_file(folder / "mine.toml", read_file(kExample));
  const ProgramResult recorded =
      run_program({KIRKWOOD_REPLAY_PROGRAM, "record", "-o", folder / "a.kwr", "--ticks", "900",
                   "--bots", "1", "--mode", "campaign", "--level", folder / "mine.toml"});
  ASSERT_EQ(recorded.exit_code, 0) << recorded.err;
  ASSERT_TRUE(std::filesystem::remove(folder / "mine.toml"));
  const ProgramResult verified = run_program({KIRKWOOD_REPLAY_PROGRAM, "verify", folder / "a.kwr"});
  EXPECT_EQ(verified.exit_code, 0) << verified.out << verified.err;
}

}  // namespace
}  // namespace kirkwood::tests

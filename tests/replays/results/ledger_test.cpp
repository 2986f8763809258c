#include <gmock/gmock.h>

#include <random>

#include "replays/results/json.hpp"
#include "tests/replays/signed_match.hpp"

namespace kirkwood::tests {
namespace {

using replays::Ledger;
using replays::RoundPlayer;
using replays::RoundResult;
using replays::Skill;

/// Rates new players in teams of these sizes and merits, and gives one of each team.
std::vector<Skill> rated(const std::vector<std::pair<std::size_t, std::uint64_t>>& teams) {
  std::vector<std::vector<Skill>> skills;
  std::vector<replays::RatedTeam> entered;
  skills.reserve(teams.size());
  for (const auto& [size, merit] : teams) {
    entered.push_back({{}, merit});
    for (Skill& skill : skills.emplace_back(size)) entered.back().members.push_back(&skill);
  }
  replays::rate(entered);
  std::vector<Skill> firsts(teams.size());
  std::ranges::transform(skills, firsts.begin(), [](const auto& team) { return team[0]; });
  return firsts;
}

void expect_skills(const std::vector<Skill>& actual, const std::vector<Skill>& published) {
  for (std::size_t i = 0; i < published.size(); ++i) {
    EXPECT_NEAR(actual.at(i).mean, published[i].mean, 1e-12) << i;
    EXPECT_NEAR(actual.at(i).deviation, published[i].deviation, 1e-12) << i;
  }
}

// The figures are those that OpenSkill, the method's usual library, publishes for its model.
TEST(Rating, GivesThePublishedExamples) {
  expect_skills(rated({{1, 2}, {1, 1}}),
                {{27.63523138347365, 8.065506316323548}, {22.36476861652635, 8.065506316323548}});
  expect_skills(rated({{1, 5}, {1, 4}, {1, 3}, {1, 2}, {1, 1}}),
                {{27.666666666666668, 8.290556877154474},
                 {26.833333333333332, 8.240145629781066},
                 {25.72222222222222, 8.179996679645559},
                 {24.055555555555557, 8.111796013701358},
                 {20.72222222222222, 8.111796013701358}});
  expect_skills(rated({{3, 3}, {1, 2}, {2, 1}}), {{25.939870821784513, 8.247641552260456},
                                                  {27.21366020491262, 8.274321317985242},
                                                  {21.84646897330287, 8.213058173195341}});
  expect_skills(rated({{1, 1}, {1, 1}}), {{25, 8.065506316323548}, {25, 8.065506316323548}});
}

RoundPlayer person(std::uint8_t number, std::uint32_t score) {
  RoundPlayer player{
      {.name = "P" + std::to_string(number), .score = score, .id = player_numbered(number)}};
  player.seated_ticks = 1000;
  return player;
}

/// It ends that many seconds after 1970, and the first player wins.
RoundResult round_of(std::uint64_t second, std::vector<RoundPlayer> players) {
  for (std::size_t i = 0; i < players.size(); ++i) players[i].seat = static_cast<sim::SeatId>(i);
  return {.round = {.last_tick = 1000,
                    .outcome = sim::Phase::RoundOver,
                    .winner_seat = 0,
                    .players = std::move(players),
                    .has_start = true},
          .id = second,
          .room = "main",
          .has_stock_rules = true,
          .stock_level = 1,
          .ended = replays::Moment(std::chrono::seconds(second))};
}

RoundResult run_of(std::uint64_t second, std::uint32_t ticks, std::vector<RoundPlayer> players) {
  RoundResult result = round_of(second, std::move(players));
  result.mode = sim::Mode::Campaign;
  result.round.outcome = sim::Phase::LevelCleared;
  result.round.play_ticks = ticks;
  return result;
}

std::vector<std::uint64_t> ids_of(std::span<const RoundResult* const> rounds) {
  std::vector<std::uint64_t> ids(rounds.size());
  std::ranges::transform(rounds, ids.begin(), &RoundResult::id);
  return ids;
}

TEST(Standings, RateOnlyPeopleWhoWereThereAndLeavingDodgesNothing) {
  RoundPlayer bot = person(3, 900);
  bot.pilot = sim::Pilot::Bot;
  RoundPlayer guest = person(2, 800);
  guest.is_guest = true;
  RoundPlayer leaver = person(4, 700);
  leaver.left_at_tick = 900;
  RoundPlayer latecomer = person(5, 0);
  latecomer.seated_ticks = 100;
  Ledger ledger;
  ledger.add(
      round_of(1, {bot, person(1, 500), person(1, 10), guest, person(2, 400), leaver, latecomer}));
  ledger.add(round_of(2, {person(6, 100), bot}));

  std::vector<std::string> rows;
  for (const replays::Standing* row : ledger.standings({}).ranked())
    rows.push_back(row->name + ' ' + std::to_string(row->rounds) + (row->rating ? " rated" : ""));
  EXPECT_THAT(
      rows, testing::ElementsAre("P1 1 rated", "P2 1 rated", "P4 1 rated", "P6 1", "P5 1", "P3 2"));
}

TEST(Standings, ATeamWinsAndGainsTogether) {
  RoundResult result =
      round_of(1, {person(1, 900), person(2, 0), person(3, 500), person(4, 500), person(0, 0)});
  result.round.players[4].left_at_tick = 500;
  for (RoundPlayer& player : result.round.players)
    player.team = player.seat < 2 ? sim::Team::Blue : sim::Team::Orange;
  result.round.team_scores = {900, 1000};
  result.round.winning_team = sim::Team::Orange;
  Ledger ledger;
  ledger.add(result);
  for (const replays::Standing* row : ledger.standings({}).ranked()) {
    EXPECT_EQ(row->wins, row->name >= "P3" ? 1U : 0U);
    EXPECT_EQ(row->place <= 2, row->wins == 1);
  }
  EXPECT_LT(ledger.standings({}).find(player_numbered(0))->skill.mean, Skill().mean)
      << "for leaving";
}

TEST(Standings, EqualRatingsShareAPlaceAndSoDoUnratedPlayersWithEqualCounts) {
  Ledger ledger;
  RoundPlayer killer = person(3, 900);
  killer.kills = 5;
  ledger.add(round_of(1, {person(1, 900), person(2, 0)}));
  ledger.add(round_of(2, {killer, person(4, 0)}));
  ledger.add(round_of(3, {person(5, 900)}));
  ledger.add(round_of(4, {person(6, 900)}));
  killer = person(7, 900);
  killer.kills = 1;
  ledger.add(round_of(5, {killer}));

  std::vector<std::string> rows;
  for (const replays::Standing* row : ledger.standings({}).ranked())
    rows.push_back(std::to_string(row->place) + ' ' + row->name);
  EXPECT_THAT(rows, testing::ElementsAre("1 P3", "1 P1", "3 P2", "3 P4", "5 P7", "6 P5", "6 P6"));
}

TEST(Standings, TwoStaysThatAddUpToMoreDoNotOutrankTheWinner) {
  Ledger ledger;
  ledger.add(round_of(1, {person(1, 1000), person(2, 1300)}));
  EXPECT_EQ(ledger.standings({}).ranked()[0]->name, "P1");
}

TEST(Ledger, ItsTablesDoNotDependOnTheOrderOfAddingOrOfAsking) {
  const std::uint32_t seed = std::random_device{}();
  SCOPED_TRACE("seed " + std::to_string(seed));
  std::mt19937 random(seed);
  std::vector<RoundResult> rounds;
  for (std::uint64_t second = 1; second <= 300; ++second) {
    const auto any = [&] { return person(random() % 15, random() % 5); };
    rounds.push_back(second % 2 == 0 ? round_of(second, {any(), any(), any()})
                                     : run_of(second, random() % 50, {any()}));
    rounds.back().room = second % 3 == 0 ? "main" : "League";
  }
  const replays::StandingsFilter filter{"league", rounds[50].ended, rounds[250].ended};
  const auto tables_of = [&](bool asks_meanwhile) {
    Ledger ledger;
    for (const RoundResult& round : rounds) {
      if (asks_meanwhile) ledger.standings(filter).ranked();
      ledger.add(round);
    }
    replays::Json tables;
    for (const replays::Standing* row : ledger.standings(filter).ranked())
      tables.push_back(replays::json_of_standing(*row));
    tables.push_back(ids_of(ledger.records().begin()->second.runs()));
    tables.push_back(ids_of(ledger.rounds({"main", "p3"}, 1, 100)));
    return tables;
  };
  const replays::Json in_order = tables_of(false);
  EXPECT_EQ(tables_of(true), in_order);
  std::ranges::shuffle(rounds, random);
  EXPECT_EQ(tables_of(true), in_order);
}

TEST(Records, AreEachCrewsBestUnderStockRulesWithoutBotsInPublic) {
  Ledger ledger;
  const auto add = [&](RoundResult result, const std::function<void(RoundResult&)>& change) {
    change(result);
    ledger.add(std::move(result));
  };
  ledger.add(run_of(1, 500, {person(1, 0)}));
  ledger.add(run_of(2, 400, {person(1, 0)}));
  ledger.add(run_of(3, 450, {person(2, 0)}));
  ledger.add(run_of(4, 100, {person(1, 0), person(2, 0)}));
  add(run_of(5, 9, {person(3, 0)}), [](RoundResult& each) { each.has_stock_rules = false; });
  add(run_of(6, 9, {person(3, 0)}), [](RoundResult& each) { each.privacy.unlisted = true; });
  add(run_of(7, 9, {person(3, 0)}),
      [](RoundResult& each) { each.round.outcome = sim::Phase::GameOver; });
  add(run_of(8, 9, {person(3, 0), person(4, 0)}),
      [](RoundResult& each) { each.round.players[1].pilot = sim::Pilot::Program; });
  const auto table = [&](bool together) {
    return ids_of(ledger.records().at({.level = 1, .together = together}).runs());
  };
  EXPECT_THAT(table(false), testing::ElementsAre(2, 3));
  EXPECT_THAT(table(true), testing::ElementsAre(4));
  EXPECT_THAT(ids_of(ledger.rounds({.player = "p3"}, 0, 9)), testing::ElementsAre(8, 7, 5));
  EXPECT_EQ(ledger.rounds({.player = player_numbered(3).text(), .with_private = true}, 0, 9).size(),
            4U);

  ledger.strike(2);
  EXPECT_THAT(table(false), testing::ElementsAre(3, 1));
  for (std::uint8_t player = 10; player < 30; ++player)
    ledger.add(run_of(player, 50 - player, {person(player, 0)}));
  EXPECT_THAT(table(false), testing::ElementsAre(29, 28, 27, 26, 25, 24, 23, 22, 21, 20));
}

}  // namespace
}  // namespace kirkwood::tests

#pragma once

// What release 1.2 saved in its sample database. The times lie far ahead, so that nothing expires.

#include "replays/results/ledger.hpp"
#include "server/room/records.hpp"
#include "tests/compatibility/samples.hpp"

namespace kirkwood::tests::stored {

constexpr server::WallTime kTime{std::chrono::seconds(4'000'000'000)};
constexpr protocol::PlayerId kAnn{{1, 1}};
constexpr protocol::PlayerId kZoe{{2, 2}};
constexpr protocol::PlayerId kRemoved{{3, 3}};

inline server::PlayerRecord player() {
  using namespace std::chrono_literals;
  return {.id = kZoe,
          .first_seen = kTime - 2h,
          .last_seen = kTime,
          .names = {{"Zoë", "Zoë 2", kTime}, {"小惑星", "小惑星", kTime - 1h}}};
}

inline server::VisitRecord visit() {
  return {.id = 220268,
          .player = kZoe,
          .token = {{5}},
          .name = "Zoë 2",
          .room = "Club",
          .ip = protocol::ipv4({192, 0, 2, 1}),
          .spectator = true,
          .joined = kTime - std::chrono::minutes(30),
          .left = kTime};
}

inline server::RoomRecord room() {
  using sim::Name, sim::Team;
  return {
      .name = "Club",
      .privacy = {.unlisted = true, .locked = true},
      .password = protocol::sha256(protocol::bytes_of("inner")),
      .spec = sim::MatchSpec{.mode = sim::Mode::Versus,
                             .levels = sim::LevelChoice::just(std::array<std::uint8_t, 2>{1, 9}),
                             .bots = 1,
                             .seed = UINT64_MAX,
                             .options = kSampleOptions},
      .has_lobby = true,
      .id = 77,
      .members = {{kAnn, {Team::Orange, Team::Blue}}, {kZoe}},
      .removed = {kRemoved},
      .places = {{kAnn, {{4}}, {{{{4}}, Name::from("Ann"), Team::Orange}}},
                 {kZoe, {{5}}, {}, Name::from("Zoë 2")}},
      .last_used = kTime};
}

inline server::RoomRecord sleeping_room() {
  return {.name = "Den", .has_lobby = true, .id = 78, .members = {{kZoe}}, .last_used = kTime};
}

/// A round between teams, a cleared level, and a private one that was struck.
inline std::vector<replays::RoundResult> rounds() {
  replays::RoundResult versus{
      .round =
          {.number = 2,
           .level_name = "Scrapyard",
           .first_tick = 100,
           .last_tick = 6100,
           .outcome = sim::Phase::RoundOver,
           .winning_team = sim::Team::Orange,
           .players =
               {{{.seat = 0, .name = "Ann", .score = 900, .kills = 3, .deaths = 1, .id = kAnn},
                 sim::Team::Orange,
                 40,
                 20,
                 6000},
                {{.seat = 1, .name = "Zoë 2", .score = 300, .kills = 1, .deaths = 3, .id = kZoe},
                 sim::Team::Blue,
                 50,
                 10,
                 6000}},
           .has_start = true,
           .play_ticks = 5820,
           .team_scores = {{300, 900}}},
      .id = UINT64_MAX,
      .room = "main",
      .rules_version = 3,
      .seed = UINT64_MAX - 1,
      .has_stock_rules = true,
      .stock_level = 5,
      .signed_by = replays::PublicKey{9},
      .started = kTime - std::chrono::milliseconds(100'001),
      .ended = kTime,
      .span = {{"first.kwr", "second.kwr"}, {100, 4096}}};

  replays::RoundResult level = versus;
  level.id = 2;
  level.mode = sim::Mode::Campaign;
  level.difficulty = sim::Difficulty::Hard;
  level.ended = kTime + std::chrono::hours(1);
  level.round.outcome = sim::Phase::LevelCleared;
  level.round.medal = sim::Medal::Gold;
  level.round.winning_team = sim::Team::None;
  level.round.team_scores.reset();
  for (replays::RoundPlayer& each : level.round.players) each.team = sim::Team::None;

  replays::RoundResult struck = level;
  struck.id = 3;
  struck.ended = kTime + std::chrono::hours(2);
  struck.privacy = {.unlisted = true, .locked = true};
  struck.is_daily = struck.is_struck = true;
  struck.round.players[0].left_at_tick = 3000;
  struck.round.players[1].is_guest = true;
  struck.round.players[1].pilot = sim::Pilot::Program;
  return {versus, level, struck};
}

}  // namespace kirkwood::tests::stored

// The subcommand `rerecord`: a file's inputs on this build, and how the outcome moved.

#include <algorithm>

#include "replays/analysis/rewriting.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"
#include "replays/inspection/reference.hpp"
#include "replays/results/round_finder.hpp"
#include "sim/os/process.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::replays {
namespace {

/// The finished rounds as they were recorded, as far as they can be known.
struct RecordedRounds {
  Json rounds = Json::array();
  bool are_all_known = true;
};

sim::Result<RecordedRounds> ask_reference(const RerecordRequest& request) {
  constexpr std::size_t kMaxAnswerBytes = std::size_t{64} << 20;
  const auto answer = os::output_of(
      {request.reference, "stats", ("." / std::filesystem::path(request.path)).string(), "--json"},
      kMaxAnswerBytes, kReferenceTimeLimit);
  if (!answer)
    return sim::Error{"the reference " + request.reference + ' ' + answer.error().message};
  try {
    RecordedRounds recorded;
    const Json json = Json::parse(*answer);
    for (const Json& round : json.at("rounds")) {
      if (result_of(round) != "unfinished" && round.at("last_tick").is_number() &&
          recorded.rounds.size() < kMaxComparedRounds)
        recorded.rounds.push_back(round);
    }
    return recorded;
  } catch (const Json::exception&) {
    return sim::Error{"the reference " + request.reference +
                      " does not answer as `stats --json` does"};
  }
}

RecordedRounds recorded_rounds(const RerecordRequest& request, const Rerecording& rerecording) {
  RecordedRounds recorded;
  if (rerecording.is_same_match) {
    for (const Round& round : rerecording.rounds) recorded.rounds.push_back(json_of_round(round));
    return recorded;
  }
  const std::optional<Fault> fault = simulate_rounds(request.path, [&](const RoundResult& result) {
    if (result.round.outcome && recorded.rounds.size() < kMaxComparedRounds)
      recorded.rounds.push_back(json_of_round(result.round));
  });
  recorded.are_all_known = !fault || fault->status == VerifyStatus::Incomplete;
  return recorded;
}

std::string moved(const char* what, std::uint32_t before, std::uint32_t after) {
  return what + std::to_string(before) + (before == after ? "" : " -> " + std::to_string(after));
}

/// The same commands give the same seats, so a seat has the same player on both scoreboards.
void add_scores(std::vector<std::string>& lines, const Rerecording& result) {
  lines.push_back("At tick " + std::to_string(result.before.tick) + ", recorded -> now:");
  for (const PlayerSummary& before : result.before.players) {
    const auto after = std::ranges::find(result.after.players, before.seat, &PlayerSummary::seat);
    if (after == result.after.players.end()) continue;
    lines.push_back("  seat " + std::to_string(before.seat) + ": " + before.name +
                    moved(", score ", before.score, after->score) +
                    moved(", kills ", before.kills, after->kills) +
                    moved(", deaths ", before.deaths, after->deaths));
  }
}

void add_rounds(std::vector<std::string>& lines, const RecordedRounds& recorded, const Json& now) {
  const auto text = [](const Json& rounds, std::size_t i, const char* otherwise) {
    return i < rounds.size() ? result_of(rounds[i]) + " at tick " + rounds[i]["last_tick"].dump()
                             : otherwise;
  };
  for (std::size_t i = 0; i < std::max(recorded.rounds.size(), now.size()); ++i) {
    const std::string before =
        text(recorded.rounds, i, recorded.are_all_known ? "unfinished" : "unknown");
    const std::string after = text(now, i, "unfinished");
    lines.push_back("Result " + std::to_string(i + 1) + ": " + before +
                    (before == after ? ", unchanged" : " -> " + after));
  }
  if (!recorded.are_all_known)
    lines.emplace_back(
        "The recorded winners after the divergence are known only to a build that verifies the "
        "file; give that as --reference.");
}

void print_rerecording(const RerecordRequest& request, const Rerecording& result,
                       const RecordedRounds& recorded) {
  Json now = Json::array();
  for (const Round& round : result.rounds) now.push_back(json_of_round(round));
  if (request.json) {
    const auto side = [](const Scoreboard& board, const Json& rounds) {
      Json players = Json::array();
      for (const PlayerSummary& player : board.players) players.push_back(json_of_player(player));
      return Json{{"tick", board.tick}, {"players", players}, {"rounds", rounds}};
    };
    Json json = {{"path", request.path},
                 {"output", request.output},
                 {"final_hash", hash_text(result.final_hash)},
                 {"before", side(result.before, recorded.rounds)},
                 {"after", side(result.after, now)},
                 {"all_rounds_known", recorded.are_all_known}};
    if (result.first_divergent_tick) json["first_divergent_tick"] = *result.first_divergent_tick;
    if (result.cut_short) json["problem"] = json_of_fault(*result.cut_short);
    return print(json);
  }
  std::vector<std::string> lines = {request.output + ": recorded up to tick " +
                                    std::to_string(result.last_tick) + ", final hash " +
                                    hash_text(result.final_hash)};
  if (result.first_divergent_tick) {
    lines.push_back("It diverges at tick " + std::to_string(*result.first_divergent_tick) +
                    ". From there on, the old inputs answer a world that the players never saw.");
  }
  add_scores(lines, result);
  add_rounds(lines, recorded, now);
  print_lines(lines);
}

int rerecord_file(const RerecordRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  sim::Rules rules = reader->header().rules;
  if (request.latest_rules && rules.version != sim::kRulesVersion) {
    if (const sim::Tick first = reader->seen().last_tick; first > 0) {
      return print_error(kExitUsage, request.path + " starts at tick " + std::to_string(first) +
                                         ", from a state of older rules; --latest-rules needs a "
                                         "match from tick 0, which `join` can make of its parts");
    }
    rules.version = sim::kRulesVersion;
    if (const std::optional<sim::Error> error = sim::validate(rules))
      return print_error(kExitUsage, "the latest rules do not allow this match: " + error->message);
  }
  std::optional<RecordedRounds> recorded;
  if (!request.reference.empty()) {
    sim::Result<RecordedRounds> answer = ask_reference(request);
    if (!answer) return print_error(kExitUsage, answer.error().message);
    recorded = std::move(*answer);
  }
  const sim::Result<Rerecording, RecordingFailure> result =
      rerecord(*reader, rules, request.output);
  if (!result) return print_failure(request.path, result.error());
  print_rerecording(request, *result, recorded ? *recorded : recorded_rounds(request, *result));
  return print_any_fault(request.path, result->cut_short);
}

}  // namespace

int run_rerecord(const RerecordRequest& request) {
  return run_within_memory(request.path, [&] { return rerecord_file(request); });
}

}  // namespace kirkwood::replays

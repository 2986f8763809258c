// The subcommands for matches that may have several files: `list` and `join`.

#include <algorithm>

#include "replays/analysis/names.hpp"
#include "replays/analysis/rewriting.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/find_matches.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"
#include "replays/cli/search.hpp"

namespace kirkwood::replays {
namespace {

std::vector<std::string> describe(const Chain& chain) {
  const Part& first = chain.parts.front();
  const sim::Tick seconds =
      (chain.parts.back().last_tick - first.outline.first_tick) / sim::kTicksPerSecond;
  std::vector<std::string> lines = {
      "room " + sim::in_quotes(first.outline.label.room) + ", " +
      std::string(sim::mode_name(first.mode)) + ", " + sim::in_quotes(first.level_name) + ", " +
      std::to_string(seconds / 60) + " min " + std::to_string(seconds % 60) + " s"};
  for (const Part& part : chain.parts) {
    const std::optional<Ending> ending = part.outline.ending;
    const Provenance provenance = read_provenance(part.path);
    if (&part == &first && provenance.started) lines[0] += ", " + moment_text(*provenance.started);
    lines.push_back("  " + part.path.string() + ": part " + std::to_string(part.number()) +
                    ", ticks " + std::to_string(part.outline.first_tick) + " to " +
                    std::to_string(part.last_tick) + ", " +
                    std::string(ending ? ending_name(*ending) : "incomplete") +
                    (provenance.has_stock_rules ? "" : ", modified rules") +
                    (provenance.signed_by ? ", signed" : ""));
  }
  for (const std::filesystem::path& copy : chain.copies)
    lines.push_back("  " + copy.string() + ": a copy");
  for (const std::string& flaw : describe_flaws(chain)) lines.push_back("  " + flaw);
  return lines;
}

int list(const ListRequest& request) {
  Search found(request.paths);
  std::vector<Chain> chains;
  const int exit_code = find_matches(found, chains);
  Json matches = Json::array();
  for (const Chain& chain : chains) {
    if (request.room && !is_same_name(chain.parts[0].outline.label.room, *request.room)) continue;
    if (request.player && !has_player(chain, *request.player)) continue;
    if (!request.json) {
      print_lines(describe(chain));
      continue;
    }
    matches.push_back(json_of_chain(chain, read_provenance));
  }
  if (request.json)
    print({{"matches", std::move(matches)},
           {"missed", json_of_paths(found.missed)},
           {"skipped", json_of_paths(found.skipped)}});
  return exit_code;
}

int join(const JoinRequest& request) {
  Search found(request.paths);
  std::vector<Chain> chains;
  if (const int exit_code = find_matches(found, chains); exit_code != 0) return exit_code;
  const auto is_later_part = [](const Chain& chain) { return chain.parts[0].number() > 1; };
  if (chains.size() != 1) {
    // Release 1's links do not reach across a missing part, so there a gap looks like two matches.
    const auto later = std::ranges::find_if(chains, is_later_part);
    return print_error(
        kExitUsage,
        "these files hold " + std::to_string(chains.size()) +
            " matches, not one; `list` shows the parts of each" +
            (later != chains.end() ? ". One of them has " + describe_flaws(*later)[0] : ""));
  }
  const Chain& chain = chains[0];
  for (const std::string& flaw : describe_flaws(chain)) print_error(0, flaw);
  if (!chain.forks.empty() || !std::ranges::all_of(chain.gaps, &Flaw::is_at_an_end)) {
    return print_error(
        static_cast<int>(VerifyStatus::Incomplete),
        "a replay cannot hold a gap or a fork; name only parts that follow one another");
  }
  if (const std::optional<RecordingFailure> failure = join_parts(chain.parts, request.output))
    return print_failure("cannot join them", *failure);
  print_cut(request.output, chain.parts.front().outline.first_tick, chain.parts.back().last_tick);
  return 0;
}

}  // namespace

int run_list(const ListRequest& request) {
  return run_within_memory("list", [&] { return list(request); });
}

int run_join(const JoinRequest& request) {
  return run_within_memory("join", [&] { return join(request); });
}

}  // namespace kirkwood::replays

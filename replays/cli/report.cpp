#include "replays/cli/report.hpp"

#include <iomanip>
#include <iostream>

#include "replays/cli/commands.hpp"
#include "replays/cli/json.hpp"
#include "replays/results/wording.hpp"

namespace kirkwood::replays {
namespace {

sim::Tick ticks_of(const Summary& summary) {
  return summary.index.last_tick - summary.first_tick;
}

double seconds_of(const Summary& summary) {
  return static_cast<double>(ticks_of(summary)) / sim::kTicksPerSecond;
}

void add_summary(Json& json, const Summary& summary) {
  const Header& header = summary.header;
  json["format_version"] = kFormatVersion;
  json["rules_version"] = header.rules.version;
  json["release"] = header.release;
  json["commit"] = header.commit;
  json["room"] = header.room;
  json["mode"] = sim::mode_name(header.rules.mode);
  json["level_name"] = header.rules.levels.front().name;
  if (sim::rules_of(header.rules.mode).goal == sim::Goal::Objective)
    json["difficulty"] = word_for(header.rules.options.difficulty);
  json["teams"] = header.rules.has_teams();
  json["seed"] = std::to_string(header.rules.seed);
  json["seats"] = header.rules.seats;
  json["part"] = header.part();
  if (header.previous) {
    json["previous"]["tick"] = header.previous->tick;
    json["previous"]["hash"] = hash_text(header.previous->hash);
  }
  json["first_tick"] = summary.first_tick;
  json["last_tick"] = summary.index.last_tick;
  json["ticks"] = ticks_of(summary);
  json["seconds"] = seconds_of(summary);
  json["keyframes"] = summary.index.keyframes.size();
  json["bytes"] = summary.size_bytes;
  if (summary.index.ending) json["ending"] = ending_name(*summary.index.ending);
  json["players"] = Json::array();
  for (const PlayerSummary& player : summary.players)
    json["players"].push_back(json_of_player(player));
}

void print_player(const PlayerSummary& player) {
  std::cout << "  seat " << int{player.seat} << ": " << name_and_pilot(player) << ", score "
            << player.score << ", kills " << player.kills << ", deaths " << player.deaths;
  if (player.left_at_tick) std::cout << ", left at tick " << *player.left_at_tick;
  if (player.id) std::cout << (player.is_guest ? ", guest of " : ", id ") << player.id->text();
  std::cout << '\n';
}

Json json_of(const Differences& differences, const char* first, const char* second) {
  Json json;
  json["count"] = differences.count;
  json["fields"] = Json::array();
  for (const Difference& each : differences.listed) {
    Json& field = json["fields"].emplace_back();
    field["entity"] = each.entity;
    field["field"] = each.field;
    field[first] = json_of_value(each.first);
    field[second] = json_of_value(each.second);
    if (each.earlier) field["earlier"] = json_of_value(*each.earlier);
  }
  for (const ColumnDifferences& each : differences.columns)
    json["columns"].push_back(
        {{"pool", each.pool}, {"column", each.column}, {"count", each.count}});
  return json;
}

Json json_of(const Evidence& evidence) {
  Json json;
  json["tick"] = evidence.tick;
  if (evidence.problem.empty()) {
    json.update(json_of(evidence.differences, "actual", "expected"));
  } else {
    json["message"] = evidence.problem;
  }
  return json;
}

}  // namespace

int print_error(int exit_code, std::string_view message) {
  std::cerr << "kirkwood-replay: " << sim::to_plain_text(message) << '\n';
  return exit_code;
}

int run_within_memory(const std::string& subject, sim::FunctionRef<int()> command) {
  try {
    return command();
  } catch (const std::bad_alloc&) {
    const Fault fault = out_of_memory();
    return print_error(static_cast<int>(fault.status), subject + ": " + fault.message);
  }
}

void print_recorded(const std::filesystem::path& path, sim::Tick ticks, std::uint64_t final_hash) {
  std::cout << sim::to_plain_text(path.string()) << ": recorded " << ticks << " ticks, final hash "
            << hash_text(final_hash) << '\n';
}

void print_lines(std::span<const std::string> lines) {
  for (const std::string& line : lines) std::cout << sim::to_plain_text(line) << '\n';
  std::cout << std::flush;
}

void print_verdicts_as_json(std::span<const FileVerdict> files, std::span<const MissedPath> missed,
                            std::span<const MissedPath> skipped, std::span<const Chain> chains) {
  Json json;
  json["files"] = Json::array();
  for (const FileVerdict& file : files) {
    const Verdict& verdict = file.diagnosis.verdict;
    Json& entry = json["files"].emplace_back();
    entry["path"] = file.path.string();
    entry["status"] = status_name(verdict.status);
    entry["ticks_verified"] = verdict.ticks_verified;
    entry["final_hash"] = verdict.final_hash != 0 ? Json(hash_text(verdict.final_hash)) : Json();
    if (verdict.first_divergent_tick) entry["first_divergent_tick"] = *verdict.first_divergent_tick;
    if (verdict.offset) entry["offset"] = *verdict.offset;
    if (!verdict.message.empty()) entry["message"] = verdict.message;
    entry.update(json_of_provenance(file.provenance));
    if (const auto& found = file.diagnosis.keyframe) entry["keyframe"] = json_of(*found);
    if (const auto& found = file.diagnosis.reference) entry["reference"] = json_of(*found);
  }
  json["missed"] = json_of_paths(missed);
  json["skipped"] = json_of_paths(skipped);
  json["chains"] = Json::array();
  for (const Chain& chain : chains) json["chains"].push_back(json_of_chain(chain, read_provenance));
  print(json);
}

void print_summary(const Summary& summary, const Provenance& provenance) {
  const Header& header = summary.header;
  std::cout << "Written by  release " << header.release << ", commit " << header.commit
            << "\nVersions    format " << kFormatVersion << ", rules " << header.rules.version
            << "\nRoom        " << header.room << ", part " << header.part() << "\nMatch       "
            << sim::mode_name(header.rules.mode) << ", level \"" << header.rules.levels.front().name
            << "\", seed " << header.rules.seed << "\nLength      " << ticks_of(summary)
            << " ticks from tick " << summary.first_tick << ", " << std::fixed
            << std::setprecision(1) << seconds_of(summary) << " s, " << summary.size_bytes
            << " bytes\nComplete    ";
  if (summary.index.ending) {
    std::cout << "yes, " << ending_name(*summary.index.ending) << '\n';
  } else {
    std::cout << "no\n";
  }
  if (provenance.started) std::cout << "Started     " << moment_text(*provenance.started) << '\n';
  std::cout << "Rules       " << (provenance.has_stock_rules ? "stock" : "modified")
            << "\nSigned by   "
            << (provenance.signed_by ? protocol::key_text(*provenance.signed_by)
                : provenance.has_broken_signature
                    ? "nobody: it has been changed since it was signed"
                    : "nobody")
            << '\n';
  if (summary.fault) std::cout << "Problem     " << summary.fault->message << '\n';
  std::cout << "Players     " << summary.players.size() << '\n';
  for (const PlayerSummary& player : summary.players) print_player(player);
}

void print_summary_as_json(const std::filesystem::path& path,
                           const sim::Result<Summary, Fault>& summary) {
  Json json;
  json["path"] = path.string();
  json["complete"] = summary && summary->index.ending.has_value();
  if (const std::optional<Fault> fault = summary ? summary->fault : summary.error()) {
    json["problem"] = json_of_fault(*fault);
  }
  if (summary) add_summary(json, *summary);
  json.update(json_of_provenance(read_provenance(path)));
  print(json);
}

void print_cut(const std::filesystem::path& path, sim::Tick from, sim::Tick to) {
  std::cout << sim::to_plain_text(path.string()) << ": wrote ticks " << from << " to " << to
            << '\n';
}

void print_comparison_as_json(std::span<const std::string, 2> paths, const Comparison& comparison) {
  Json json;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const ComparedFile& file = comparison.files[i];
    Json& entry = json[i == 0 ? "a" : "b"];
    entry["path"] = paths[i];
    entry["first_tick"] = file.first_tick;
    entry["last_tick"] = file.last_tick;
    if (file.fault) entry["problem"] = json_of_fault(*file.fault);
  }
  json["overlap"] = comparison.overlap;
  json["rules"] = json_of(comparison.rules, "a", "b");
  if (const std::optional<Mismatch>& mismatch = comparison.mismatch) {
    json["first_different_tick"] = mismatch->tick;
    json["inputs"] = json_of(mismatch->inputs, "a", "b");
    json["hashes_differ"] = mismatch->hashes_differ;
    if (const std::optional<sim::Tick> tick = mismatch->state_tick) {
      json["state"]["tick"] = *tick;
      json["state"].update(json_of(mismatch->state, "a", "b"));
    }
  }
  print(json);
}

void print_unopened_as_json(std::span<const std::string, 2> paths,
                            std::span<const std::optional<Fault>, 2> faults) {
  Json json;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    Json& entry = json[i == 0 ? "a" : "b"];
    entry["path"] = paths[i];
    if (const std::optional<Fault>& fault = faults[i]) entry["problem"] = json_of_fault(*fault);
  }
  print(json);
}

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) print_error(0, "warning: " + warning);
}

int finish_output(int exit_code) {
  if (std::cout.flush()) return exit_code;
  return lowest_failure(exit_code, print_error(kExitUsage, "cannot write to standard output"));
}

}  // namespace kirkwood::replays

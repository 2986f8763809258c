#include "replays/cli/report.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>

namespace kirkwood::replays {
namespace {

using Json = nlohmann::ordered_json;

void print(const Json& json) {
  // A path need not be UTF-8.
  std::cout << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

sim::Tick ticks_of(const Summary& summary) {
  return summary.index.last_tick - summary.first_tick;
}

double seconds_of(const Summary& summary) {
  return static_cast<double>(ticks_of(summary)) / sim::kTicksPerSecond;
}

Json json_of(const PlayerSummary& player) {
  Json json = {{"seat", player.seat},   {"name", player.name},   {"bot", player.bot},
               {"score", player.score}, {"kills", player.kills}, {"deaths", player.deaths}};
  if (player.left_at_tick) json["left_at_tick"] = *player.left_at_tick;
  return json;
}

void add_summary(Json& json, const Summary& summary) {
  const Header& header = summary.header;
  json["format_version"] = kFormatVersion;
  json["rules_version"] = header.rules.version;
  json["release"] = header.release;
  json["commit"] = header.commit;
  json["room"] = header.room;
  json["mode"] = sim::mode_name(header.rules.mode);
  json["level"] = header.rules.levels.front().name;
  json["seed"] = header.rules.seed;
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
  for (const PlayerSummary& player : summary.players) json["players"].push_back(json_of(player));
}

void print_player(const PlayerSummary& player) {
  std::cout << "  seat " << int{player.seat} << ": " << player.name << (player.bot ? " (bot)" : "")
            << ", score " << player.score << ", kills " << player.kills << ", deaths "
            << player.deaths;
  if (player.left_at_tick) std::cout << ", left at tick " << *player.left_at_tick;
  std::cout << '\n';
}

}  // namespace

int print_error(int exit_code, std::string_view message) {
  std::cerr << "kirkwood-replay: " << sim::to_plain_text(message) << '\n';
  return exit_code;
}

void print_recorded(const std::filesystem::path& path, sim::Tick ticks, std::uint64_t final_hash) {
  std::cout << sim::to_plain_text(path.string()) << ": recorded " << ticks << " ticks, final hash "
            << hash_text(final_hash) << '\n';
}

void print_verdict(const FileVerdict& file) {
  const Verdict& verdict = file.verdict;
  std::cout << sim::to_plain_text(file.path.string()) << ": " << status_name(verdict.status) << ", "
            << verdict.ticks_verified << " ticks verified";
  if (verdict.status == VerifyStatus::Ok) {
    std::cout << ", final hash " << hash_text(verdict.final_hash);
  } else {
    std::cout << ": " << verdict.message;
  }
  std::cout << '\n' << std::flush;
}

void print_verdicts_as_json(std::span<const FileVerdict> files) {
  Json json;
  json["files"] = Json::array();
  for (const FileVerdict& file : files) {
    const Verdict& verdict = file.verdict;
    Json& entry = json["files"].emplace_back();
    entry["path"] = file.path.string();
    entry["status"] = status_name(verdict.status);
    entry["ticks_verified"] = verdict.ticks_verified;
    entry["final_hash"] = hash_text(verdict.final_hash);
    if (verdict.first_divergent_tick) entry["first_divergent_tick"] = *verdict.first_divergent_tick;
    if (verdict.offset) entry["offset"] = *verdict.offset;
    if (!verdict.message.empty()) entry["message"] = verdict.message;
  }
  print(json);
}

void print_summary(const Summary& summary) {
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
    json["problem"]["status"] = status_name(fault->status);
    json["problem"]["message"] = fault->message;
  }
  if (summary) add_summary(json, *summary);
  print(json);
}

}  // namespace kirkwood::replays

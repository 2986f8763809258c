#include "replays/cli/json.hpp"

#include <iostream>

namespace kirkwood::replays {
namespace {

Json json_of(std::span<const std::filesystem::path> paths) {
  Json json = Json::array();
  for (const std::filesystem::path& path : paths) json.push_back(path.string());
  return json;
}

Json json_of(std::span<const Flaw> flaws) {
  Json json = Json::array();
  for (const Flaw& flaw : flaws)
    json.push_back(
        {{"tick", flaw.tick}, {"paths", json_of(flaw.paths)}, {"message", flaw.message}});
  return json;
}

}  // namespace

void print(const Json& json) {
  // A path need not be UTF-8.
  std::cout << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

Json json_of_value(const Value& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Json json_of_fault(const Fault& fault) {
  return {{"status", status_name(fault.status)}, {"message", fault.message}};
}

Json json_of_paths(std::span<const MissedPath> paths) {
  Json json = Json::array();
  for (const MissedPath& each : paths) {
    json.push_back({{"path", each.path.string()}, {"message", each.message}});
  }
  return json;
}

Cell cell_of(const Json& object, std::string_view key) {
  const Json value = object.value(std::string(key), Json());
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<std::int64_t>();
  return value.is_string() ? value.get<std::string>() : Cell();
}

std::string result_of(const Json& round) {
  if (!round.at("finished").get<bool>()) return "unfinished";
  const std::string team = round.at("winning_team");
  const Json& winner = round.at("winner");
  return round.at("outcome").get<std::string>() + (team != "none" ? ", won by " + team
                                                   : winner.is_string()
                                                       ? ", won by " + winner.get<std::string>()
                                                       : "");
}

Json json_of_chain(const Chain& chain,
                   const std::function<Provenance(const std::filesystem::path&)>& provenance_of) {
  Json parts = Json::array();
  for (const Part& part : chain.parts) {
    parts.push_back({{"path", part.path.string()},
                     {"part", part.number()},
                     {"first_tick", part.outline.first_tick},
                     {"last_tick", part.last_tick}});
    if (const std::optional<Ending> ending = part.outline.ending)
      parts.back()["ending"] = ending_name(*ending);
    parts.back().update(json_of_provenance(provenance_of(part.path)));
  }
  const Part& first = chain.parts.front();
  // The match is what all its parts are.
  const auto shared = [&](const char* key, const Json& otherwise) {
    const auto agrees = [&](const Json& part) { return part[key] == parts[0][key]; };
    return std::all_of(parts.begin(), parts.end(), agrees) ? parts[0][key] : otherwise;
  };
  return {{"room", first.outline.label.room},
          {"mode", sim::mode_name(first.mode)},
          {"level_name", first.level_name},
          {"seed", std::to_string(first.outline.label.seed)},
          {"first_tick", first.outline.first_tick},
          {"last_tick", chain.parts.back().last_tick},
          {"whole", chain.is_whole()},
          {"started", parts[0]["started"]},
          {"stock_rules", shared("stock_rules", false)},
          {"signed_by", shared("signed_by", Json())},
          {"parts", parts},
          {"copies", json_of(chain.copies)},
          {"gaps", json_of(chain.gaps)},
          {"forks", json_of(chain.forks)}};
}

}  // namespace kirkwood::replays

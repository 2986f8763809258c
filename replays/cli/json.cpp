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

Json json_of_player(const PlayerSummary& player) {
  Json json = {{"seat", player.seat},   {"name", player.name},   {"bot", player.bot},
               {"score", player.score}, {"kills", player.kills}, {"deaths", player.deaths}};
  if (player.left_at_tick) json["left_at_tick"] = *player.left_at_tick;
  return json;
}

Json json_of_chain(const Chain& chain) {
  Json parts = Json::array();
  for (const Part& part : chain.parts) {
    parts.push_back({{"path", part.path.string()},
                     {"part", part.number()},
                     {"first_tick", part.outline.first_tick},
                     {"last_tick", part.last_tick}});
    if (const std::optional<Ending> ending = part.outline.ending)
      parts.back()["ending"] = ending_name(*ending);
  }
  const Part& first = chain.parts.front();
  return {{"room", first.outline.label.room},
          {"mode", sim::mode_name(first.mode)},
          {"level_name", first.level_name},
          {"seed", std::to_string(first.outline.label.seed)},
          {"first_tick", first.outline.first_tick},
          {"last_tick", chain.parts.back().last_tick},
          {"whole", chain.is_whole()},
          {"parts", parts},
          {"copies", json_of(chain.copies)},
          {"gaps", json_of(chain.gaps)},
          {"forks", json_of(chain.forks)}};
}

}  // namespace kirkwood::replays

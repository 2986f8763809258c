#pragma once

// What the JSON of several subcommands shares.

#include <nlohmann/json.hpp>

#include "replays/analysis/chains.hpp"
#include "replays/inspection/fields.hpp"
#include "replays/inspection/junit.hpp"
#include "replays/summary.hpp"

namespace kirkwood::replays {

using Json = nlohmann::ordered_json;

/// To stdout.
void print(const Json& json);

Json json_of_value(const Value& value);
Json json_of_fault(const Fault& fault);
Json json_of_paths(std::span<const MissedPath> paths);
Json json_of_player(const PlayerSummary& player);
Json json_of_chain(const Chain& chain);

}  // namespace kirkwood::replays

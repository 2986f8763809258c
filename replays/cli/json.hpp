#pragma once

// What the JSON of several subcommands shares.

#include "replays/analysis/chains.hpp"
#include "replays/cli/table.hpp"
#include "replays/inspection/fields.hpp"
#include "replays/inspection/junit.hpp"
#include "replays/results/json.hpp"

namespace kirkwood::replays {

/// To stdout.
void print(const Json& json);

Json json_of_value(const Value& value);
Json json_of_fault(const Fault& fault);
Json json_of_paths(std::span<const MissedPath> paths);
Json json_of_chain(const Chain& chain,
                   const std::function<Provenance(const std::filesystem::path&)>& provenance_of);

/// A field of an object, for a table. A missing one is empty.
Cell cell_of(const Json& object, std::string_view key);

/// Such as "round_over, won by Ann", for a round as `stats --json` of any build gives it.
std::string result_of(const Json& round);

}  // namespace kirkwood::replays

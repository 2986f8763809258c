#pragma once

// Results as JSON, the same from `kirkwood-replay` as from a server.

#include <nlohmann/json.hpp>

#include "replays/provenance/provenance.hpp"
#include "replays/results/ledger.hpp"

namespace kirkwood::replays {

using Json = nlohmann::ordered_json;

/// Null for none.
Json json_of_moment(const std::optional<Moment>& moment);
/// `stock_rules`, `signed_by` and `started`.
Json json_of_provenance(const Provenance& provenance);
Json json_of_player(const PlayerSummary& player);
Json json_of_round(const Round& round);
Json json_of_result(const RoundResult& result);
Json json_of_standing(const Standing& standing);
/// A row of a table of `BestRuns`, without its replay.
Json json_of_run(const RoundResult& result, std::size_t place);

}  // namespace kirkwood::replays

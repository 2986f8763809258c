#pragma once

// A `MatchSpec` as the database holds it. Options go by their keys' names, so one that a later
// release adds has its default in a spec that was stored before.

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "sim/rules/match_spec.hpp"

namespace kirkwood::server {

nlohmann::json spec_to_json(const sim::MatchSpec& spec);

/// None if a value is of the wrong type or out of range. Unknown keys are skipped.
std::optional<sim::MatchSpec> spec_from_json(const nlohmann::json& value);

}  // namespace kirkwood::server

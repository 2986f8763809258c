#pragma once

// The results as JSON. docs/results.md describes the fields.

#include "replays/results/json.hpp"
#include "server/web/published_replays.hpp"
#include "server/web/results_desk.hpp"

namespace kirkwood::server {

/// A round's `replay` is its name after `folder`, a relative URL.
replays::Json rounds_json(const ResultsDesk& desk, const replays::RoundFilter& filter,
                          std::size_t page, std::string_view folder);

/// None unless the path is one of the results' routes under /api/.
std::optional<HttpReply> answer_results_api(const ResultsDesk& desk, std::string_view path,
                                            const ResultsQuery& query);

/// As `/api/replays` and `/admin/replays` answer.
replays::Json replays_json(const ReplayPage& listed);

}  // namespace kirkwood::server

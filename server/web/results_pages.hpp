#pragma once

// The pages of rounds, standings, players, records and the daily challenge.

#include "server/web/html.hpp"
#include "server/web/results_desk.hpp"

namespace kirkwood::server {

constexpr std::string_view kPlayerPagePrefix = "/players/";

/// Whether it is one of those pages, or their routes under /api/.
bool is_results_path(std::string_view path);

/// The row of links to those pages. `root` leads to the site's root.
Html results_links(std::string_view root, std::string_view current_path);

struct ResultsPage {
  int status = 200;
  Html content;
};
/// `offers_daily` is whether players can have the rooms that the daily challenge takes.
ResultsPage results_page(const ResultsDesk& desk, std::string_view path,
                         const sim::Result<ResultsQuery>& query, bool offers_daily);

}  // namespace kirkwood::server

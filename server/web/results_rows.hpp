#pragma once

// The pieces that the results' pages share.

#include "server/web/html.hpp"
#include "server/web/results_desk.hpp"

namespace kirkwood::server {

/// `root` leads from the page to the site's root: "" or "../".
class ResultsRows {
 public:
  ResultsRows(const ResultsDesk& desk, std::string root) : desk_(desk), root_(std::move(root)) {}

  /// A round's replay opens on the ship of the `player`, if they are in it.
  Html round_cards(std::span<const replays::RoundResult> rounds,
                   const std::optional<PlayerId>& player = {}) const;
  Html standings_table(std::span<const replays::Standing> standings) const;
  /// Numbered on from `skipped`.
  Html runs_table(std::span<const replays::RoundResult> runs, std::size_t skipped) const;
  /// Its players, its time and its replay, on one line.
  Html run_line(const replays::RoundResult& run) const;

 private:
  Html player_link(const replays::PlayerSummary& player) const;
  Html crew(const replays::RoundResult& run) const;
  /// None if its replay has been deleted.
  std::optional<std::string> watch_url(const replays::RoundResult& result,
                                       const std::optional<PlayerId>& player) const;
  Html time_link(const replays::RoundResult& run) const;
  Html round_card(const replays::RoundResult& result, const std::optional<PlayerId>& player) const;

  const ResultsDesk& desk_;
  const std::string root_;
};

}  // namespace kirkwood::server

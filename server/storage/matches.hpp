#pragma once

// Sorts a folder's files into matches by their links; see replays/links.hpp. A part that nothing
// follows is a tip; a match that was forked has several.

#include <span>
#include <vector>

#include "server/storage/catalog.hpp"

namespace kirkwood::server {

struct MatchPart {
  CatalogEntry* file = nullptr;
  bool is_tip = true;  ///< Whether no later part is known to follow it.

  const replays::Outline& outline() const { return *file->outline; }
  /// Whether a crash or a stop cut the match off here.
  bool is_interrupted() const;
};

/// A match's files, in order of part. Copies and forks may share a part number.
using StoredMatch = std::vector<MatchPart>;

/// Leaves out files that have no outline or hold no state. Takes time in proportion to their
/// number.
std::vector<StoredMatch> group_into_matches(std::span<CatalogEntry* const> files);

/// Whether the file's date lies ahead, so that the clock must have been set back since.
bool is_dated_ahead(const CatalogEntry& file, std::chrono::sys_seconds now);

}  // namespace kirkwood::server

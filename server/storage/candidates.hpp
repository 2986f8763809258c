#pragma once

// Which of a folder's matches are worth resuming. Links say which part of a match is its last. Only
// between separate matches of one room, which nothing links, do dates decide.

#include "server/storage/matches.hpp"

namespace kirkwood::server {

struct Candidate {
  const StoredMatch* match = nullptr;
  const CatalogEntry* file = nullptr;
};

/// The interrupted tips, newest first, except where the room has since begun another match. One
/// that ran at the same time was another server's, and says nothing.
std::vector<Candidate> resume_candidates(std::span<const StoredMatch> matches);

/// Whether a file is just the start of another, as a backup leaves it that was made during a match.
bool is_partial_copy(const CatalogEntry& file, std::span<const CatalogEntry* const> others,
                     const std::filesystem::path& folder);

}  // namespace kirkwood::server

#pragma once

// What the operator has struck or forgotten. No replay says that, so it is kept in a file beside
// the database, and still holds when the results are read from the replays again. Each line is
// "struck ROUND_ID" or "forgotten DIGEST MILLISECONDS". Any other line is skipped, and kept.

#include <filesystem>
#include <map>
#include <set>

#include "protocol/secure/crypto.hpp"
#include "replays/results/round_result.hpp"

namespace kirkwood::server {

struct Revisions {
  std::set<std::uint64_t> struck;
  /// When each was last forgotten, by the SHA-256 of their id.
  std::map<protocol::Key, replays::Moment> forgotten;

  /// False if nothing is left of the round.
  bool apply_to(replays::RoundResult& result) const;
};

/// Methods throw if they fail.
class RevisionFile {
 public:
  /// Beside a database in memory there is no file, and nothing is kept.
  explicit RevisionFile(std::optional<std::filesystem::path> database);

  Revisions read() const;

  // These replace the file whole. The caller holds the database's lock for writing, which keeps out
  // any server that shares it.

  void add_struck(std::uint64_t round) const;
  void add_forgotten(const protocol::PlayerId& player, replays::Moment now) const;

 private:
  std::string text() const;
  void add(const std::string& line) const;

  std::optional<std::filesystem::path> path_;
};

}  // namespace kirkwood::server

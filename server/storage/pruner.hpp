#pragma once

// Keeps a record folder within its size cap by deleting the oldest replays. It remembers what it
// has seen, so a pass over a folder that has not changed opens no file.

#include "server/storage/catalog.hpp"

namespace kirkwood::server {

/// For one thread at a time, and not one that records: a pass waits on the disk.
class Pruner {
 public:
  Pruner(std::filesystem::path folder, std::uint64_t most_bytes)
      : catalog_(std::move(folder)), most_bytes_(most_bytes) {}

  /// Deletes replays, with their `.crashes` notes, until the rest take at most `most_bytes`. A
  /// match's parts go in order, so that none outlives the one that says how the match ended. It
  /// spares:
  /// - whatever is not a replay, and links;
  /// - every part of a match that another process is recording or resuming;
  /// - a match's last part, while it is locked or if it was interrupted within the hour.
  ///
  /// A pass logs a bounded number of lines, and warns about a file only once.
  void prune(const std::stop_token& stop = {});

 private:
  Catalog catalog_;
  std::uint64_t most_bytes_;
};

}  // namespace kirkwood::server

#pragma once

#include <map>

#include "replays/results/round_result.hpp"
#include "server/storage/sqlite.hpp"

namespace kirkwood::server {

/// How far the results have got with one replay.
struct ReadingProgress {
  sim::Tick last_tick = 0;  ///< The rounds that ended by then have been taken.
  bool is_done = false;     ///< The file will hold no more.
};
/// By the files' names within the record folder.
using ReadReplays = std::map<std::string, ReadingProgress>;

/// The tables of results. A round's span has its files' names alone.
class RoundTable {
 public:
  explicit RoundTable(SqlConnection& connection) : connection_(connection) {}

  /// Leaves those that it has already as they are.
  void save(std::span<const replays::RoundResult> rounds);
  /// Adds up to `most` rounds, without any that make no sense. Returns the `after` for the next
  /// call, or none at the end. The first call has 0.
  std::optional<std::int64_t> load(std::int64_t after, std::size_t most,
                                   std::vector<replays::RoundResult>& rounds);
  void strike(std::uint64_t id);
  void erase(std::span<const std::uint64_t> ids);
  /// As `replays::remove_player` does, for every round.
  void forget(const protocol::PlayerId& player);

  void save(const ReadReplays& files);
  ReadReplays read_replays();
  void erase_read_replays(std::span<const std::string> names);

 private:
  SqlConnection& connection_;
};

}  // namespace kirkwood::server

#pragma once

// Each round's own replay. It is cut from its match's files when somebody asks for it, so a round
// takes no space of its own. Only a record's is kept as a file, in a folder that is never pruned.

#include <map>
#include <mutex>
#include <set>

#include "replays/results/excerpt.hpp"
#include "replays/results/ledger.hpp"
#include "server/http/message.hpp"

namespace kirkwood::server {

/// Within the record folder.
constexpr std::string_view kRecordsFolder = "records";
/// A record that is longer has only its match's files. A level's time limit keeps it far shorter.
constexpr std::size_t kMaxRecordBytes = std::size_t{16} << 20;

/// A run that leaves the tables keeps its file, in case it returns, until the folder has this many.
constexpr std::size_t kMaxRecordFiles = 1500;
/// While the replays that are being downloaded take this much memory, no other is put together.
constexpr std::size_t kMaxBytesInDownloads = std::size_t{128} << 20;

/// Such as "round-0123456789abcdef.kwr".
std::string round_replay_name(std::uint64_t id);
/// In either letter case.
std::optional<std::uint64_t> parse_round_id(std::string_view text);
std::optional<std::uint64_t> round_in_replay_name(std::string_view name);

/// For any thread that may wait for the disk.
class RoundReplays {
 public:
  RoundReplays(std::filesystem::path folder, const protocol::Key& server_secret)
      : folder_(std::move(folder)), key_(server_secret) {}

  const std::filesystem::path& folder() const { return folder_; }
  const replays::SigningKey& key() const { return key_; }

  /// Whether its files are still there.
  bool has(const replays::RoundResult& result) const;
  HttpReply reply_with(const replays::RoundResult& result);
  /// One replay of a match's parts.
  HttpReply reply_with(std::vector<std::filesystem::path> parts);

  /// Keeps the replays of these rounds. Returns the names, within the record folder, of the files
  /// that it made.
  std::vector<std::string> keep(std::span<const replays::RoundResult> records);

 private:
  std::filesystem::path kept_path(std::uint64_t id) const;
  replays::Excerpt excerpt_of(const replays::RoundResult& result) const;
  HttpReply reply_with(const replays::Excerpt& excerpt);
  std::optional<sim::Error> write_kept(const replays::RoundResult& result) const;
  void delete_oldest_but(const std::set<std::uint64_t>& wanted) const;

  const std::filesystem::path folder_;
  const replays::SigningKey key_;
  std::timed_mutex assembling_;  ///< One at a time, so that it never takes more than a core.
  /// Under that lock, by their files and last ticks. Those who download one at once share it.
  std::map<std::pair<std::vector<std::filesystem::path>, sim::Tick>,
           std::weak_ptr<const std::string>>
      downloads_;
};

}  // namespace kirkwood::server

#pragma once

// The bans in force. Their file is what counts: each change reads it, changes that and writes it
// back under a lock, so it loses neither an operator's edit nor another server's ban. But a
// file that is blank or missing is taken for an accident, and lifts no ban.

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>

#include "server/admin/ban.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// Any thread may look, and never waits for the disk. One thread at a time may change it.
class BanList {
 public:
  using Bans = std::vector<Ban>;

  /// It starts empty. Without a file it has no bans to read, and keeps its changes in memory.
  explicit BanList(std::optional<std::filesystem::path> file) : file_(std::move(file)) {}

  /// What to tell a client at that address, or with that token, if it is banned.
  std::optional<std::string> words_for(const protocol::Ip& ip,
                                       const std::optional<sim::TokenHash>& token,
                                       WallTime now) const;
  Bans in_force(WallTime now) const;

  /// What the file holds now, for `adopt`. While a change has not been saved, the list itself.
  /// It is an error if bans are in force and the file is blank or missing.
  sim::Result<Bans> read() const;
  /// How many bans in force are for a range that none of `others` is for.
  std::size_t count_missing_from(const Bans& others, WallTime now) const;
  void adopt(Bans bans);

  /// `edit` is given the bans in force. After an error nothing has changed. Otherwise the result is
  /// empty, or a warning that the change will not outlast the server.
  sim::Result<std::string> change(WallTime now,
                                  const std::function<std::optional<sim::Error>(Bans&)>& edit);

 private:
  std::shared_ptr<const Bans> current() const;

  const std::optional<std::filesystem::path> file_;
  bool unsaved_ = false;
  mutable std::mutex mutex_;  ///< For the pointer.
  std::shared_ptr<const Bans> bans_ = std::make_shared<Bans>();
};

}  // namespace kirkwood::server

#pragma once

// The bans in force. Their file is what counts: each change reads it, changes that and writes it
// back under a lock, so it loses neither an operator's edit nor another server's ban. A change that
// cannot be written stays in force on top of whatever the file holds, until a later write works.
// A file that is blank or missing is taken for an accident, and lifts no ban.

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>

#include "server/gateway/ban.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// Any thread may look, and never waits for the disk. One thread at a time may read or change it.
class BanList {
 public:
  using Bans = std::vector<Ban>;

  struct Reading {
    Bans in_file;
    Bans with_unsaved;  ///< Those, after the changes that could not be saved.
  };

  /// It starts empty. Without a file it has no bans to read, and can save none.
  explicit BanList(std::optional<std::filesystem::path> file) : file_(std::move(file)) {}

  /// What to tell them, if they are banned.
  std::optional<std::string> words_for(const Suspect& suspect, WallTime now) const;
  Bans in_force(WallTime now) const;

  /// For `adopt`. It is an error if saved bans are in force and the file is now blank or missing.
  sim::Result<Reading> read() const;
  /// How many bans in force have a target that none of `others` has.
  std::size_t count_missing_from(const Bans& others, WallTime now) const;
  void adopt(Reading reading);

  /// `edit` is given the bans in force. After an error nothing has changed. Otherwise the change is
  /// in force, and the result is empty once it is on the disk, or else says why it is not.
  sim::Result<std::string> change(WallTime now,
                                  const std::function<std::optional<sim::Error>(Bans&)>& edit);
  /// Tries again to write any changes that could not be saved.
  [[nodiscard]] std::optional<sim::Error> save_unsaved(WallTime now);

  /// Removes what a server that was killed while writing has left beside the file.
  void remove_drafts() const;

 private:
  std::shared_ptr<const Bans> current() const;
  sim::Result<Reading> read_file(const sim::Result<Bans>& if_blank) const;

  const std::optional<std::filesystem::path> file_;
  Bans saved_;                ///< What the file held when it was last read or written.
  mutable std::mutex mutex_;  ///< For the pointer.
  std::shared_ptr<const Bans> bans_ = std::make_shared<Bans>();
};

}  // namespace kirkwood::server

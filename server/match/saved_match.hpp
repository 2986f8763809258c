#pragma once

#include <filesystem>

#include "server/room/settings.hpp"

namespace kirkwood::server {

/// A match that is to be resumed, and has not been loaded yet. It is kept for as long as its room
/// and its recording last.
class SavedMatch {
 public:
  virtual ~SavedMatch() = default;

  virtual const std::string& room() const = 0;
  virtual const sim::Rules& rules() const = 0;
  virtual replays::Privacy privacy() const = 0;
  virtual std::uint64_t room_id() const = 0;

  // On the loader's thread.

  /// May take a minute, and throws if memory runs out.
  virtual sim::Result<Resumption> load() = 0;
  /// Its room has been made.
  virtual void resumed() noexcept {}
  /// Instead of that, or of `load` too. It should say so in the log.
  virtual void failed(std::string_view cause) noexcept = 0;

  /// On the recording thread: the match goes on in this file.
  virtual void recording_to(const std::filesystem::path& /*file*/) {}
};

/// One that has been loaded already.
std::shared_ptr<SavedMatch> saved_match_of(Resumption match);

}  // namespace kirkwood::server

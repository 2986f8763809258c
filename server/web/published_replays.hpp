#pragma once

#include <mutex>

#include "protocol/net/time.hpp"
#include "server/storage/catalog.hpp"

namespace kirkwood::server {

struct PublishedReplay {
  std::string name;
  std::string room;
  std::chrono::sys_seconds started;
  std::uint64_t bytes = 0;
};

struct ReplayPage {
  std::vector<PublishedReplay> replays;  ///< Newest first.
  std::uint64_t number = 1;
  bool has_next = false;
};

/// The complete replays of public rooms that stand directly in the record folder. Links, other
/// files and replays that are still being written are neither listed nor found. For any thread
/// that may wait for the disk.
class PublishedReplays {
 public:
  static constexpr std::size_t kPerPage = 50;

  /// The operator is shown private rooms' replays too.
  enum class Audience : std::uint8_t { Everyone, Operator };

  explicit PublishedReplays(std::filesystem::path folder, Audience audience = Audience::Everyone)
      : audience_(audience), catalog_(std::move(folder)) {}

  /// Counted from 1. The folder is listed at most once a second, or every 4 s if it is huge.
  ReplayPage page(std::uint64_t number, protocol::Time now);
  /// Looks at that one file alone.
  std::optional<std::filesystem::path> find(const std::string& name) const;

 private:
  bool shows(const std::string& name, const replays::Outline& outline) const;
  void refresh(protocol::Time now);

  const Audience audience_;
  std::mutex mutex_;  ///< For the rest.
  Catalog catalog_;
  std::vector<PublishedReplay> replays_;
  protocol::Time next_look_ = protocol::Time::min();
};

}  // namespace kirkwood::server

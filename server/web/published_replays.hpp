#pragma once

#include <span>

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
  std::span<const PublishedReplay> replays;  ///< Newest first.
  std::uint64_t number = 1;
  bool has_next = false;
};

/// The complete replays of public rooms that stand directly in the record folder. Links, other
/// files and replays that are still being written are neither listed nor found. It looks at the
/// folder when asked, at most once a second.
class PublishedReplays {
 public:
  static constexpr std::size_t kPerPage = 50;

  /// The operator is shown private rooms' replays too.
  enum class Audience : std::uint8_t { Everyone, Operator };

  explicit PublishedReplays(std::filesystem::path folder, Audience audience = Audience::Everyone)
      : catalog_(std::move(folder)), audience_(audience) {}

  /// Counted from 1. Valid until the next call.
  ReplayPage page(std::uint64_t number, protocol::Time now);
  std::optional<std::filesystem::path> find(const std::string& name, protocol::Time now);

 private:
  void refresh(protocol::Time now);

  Catalog catalog_;
  Audience audience_;
  std::vector<PublishedReplay> replays_;
  protocol::Time next_look_ = protocol::Time::min();
};

}  // namespace kirkwood::server

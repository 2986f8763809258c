#pragma once

#include <map>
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
/// files and replays that are still being written are neither listed nor found. Parts that follow
/// one another count as one match, under the name of the last that is complete. For any thread that
/// may wait for the disk.
class PublishedReplays {
 public:
  static constexpr std::size_t kPerPage = 50;

  /// The operator is shown private rooms' replays too, and each part by itself.
  enum class Audience : std::uint8_t { Everyone, Operator };

  explicit PublishedReplays(std::filesystem::path folder, Audience audience = Audience::Everyone)
      : audience_(audience), catalog_(std::move(folder)) {}

  /// Counted from 1. The folder is listed at most once a second, or every 4 s if it is huge.
  /// With a `search`, only those that have it in their room's name, their file's or their date.
  ReplayPage page(std::uint64_t number, protocol::Time now, std::string_view search = "");
  /// The files of the match that has a part of that name, in order. None if it is not published.
  std::vector<std::filesystem::path> parts_of_match(const std::string& name, protocol::Time now);
  /// Looks at that one file alone.
  std::optional<std::filesystem::path> find(const std::string& name) const;

 private:
  using Parts = std::vector<std::string>;

  bool may_show(const std::string& name, const replays::Outline& outline) const;
  std::optional<replays::Outline> outline_of(const std::string& name) const;
  void join_parts(std::vector<CatalogEntry*>& entries);
  void refresh(protocol::Time now);

  const Audience audience_;
  std::mutex mutex_;  ///< For the rest.
  Catalog catalog_;
  std::vector<PublishedReplay> replays_;
  std::map<std::string, std::shared_ptr<const Parts>> matches_;  ///< Of several parts, by each.
  protocol::Time next_look_ = protocol::Time::min();
};

}  // namespace kirkwood::server

#pragma once

// The answers to the operator's commands that only read, and to the page's own requests.

#include "server/admin/ban_list.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/visit_log.hpp"
#include "server/http/message.hpp"
#include "server/runtime/threads/service.hpp"
#include "server/web/published_replays.hpp"
#include "server/web/results_desk.hpp"

namespace kirkwood::server {

/// For any thread that may wait for the disk.
class Reports {
 public:
  Reports(Service& service, const BanList& bans, VisitLog& visits,
          const std::optional<std::filesystem::path>& record_folder, const ResultsDesk& results);

  /// `name` is "status", "players", "rooms" or "bans", or "overview" for all those and the replays.
  HttpReply state(std::string_view name);
  HttpReply seen(const AdminFields& fields);
  /// These two take a URL's query.
  HttpReply rounds(const std::string& query) const;
  HttpReply replays(const std::string& query);
  HttpReply replay(const std::string& name);

 private:
  Service& service_;
  const BanList& bans_;
  VisitLog& visits_;
  const ResultsDesk& results_;
  std::optional<PublishedReplays> replays_;
};

}  // namespace kirkwood::server

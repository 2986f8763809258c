#pragma once

// The commands `ban` and `unban`. Neither answers with success unless the change is on the disk.

#include "server/admin/action_outcome.hpp"
#include "server/admin/commands.hpp"
#include "server/admin/visit_log.hpp"

namespace kirkwood::server {

/// What `unban` takes for this entry alone, such as "ban-3fa91c20". It follows from the entry's
/// contents, so one that was written by hand has one too.
std::string entry_name(const Ban& ban);

class BanActions {
 public:
  BanActions(Service& service, BanList& bans, VisitLog& visits, std::mutex& change_mutex)
      : service_(service), bans_(bans), visits_(visits), change_mutex_(change_mutex) {}

  // These add to the line what they act on.
  ActionOutcome ban(const AdminFields& fields, LogLine& line);
  ActionOutcome unban(const AdminFields& fields, LogLine& line);

 private:
  sim::Result<Ban, ActionOutcome> ban_for(const std::string& target,
                                          std::vector<std::string>& warnings);

  Service& service_;
  BanList& bans_;
  VisitLog& visits_;
  std::mutex& change_mutex_;
};

}  // namespace kirkwood::server

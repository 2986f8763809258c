#pragma once

// What the operator's commands do. Each checks its fields, acts, and is logged whether or not it
// works.

#include "server/admin/ban_actions.hpp"
#include "server/results/results.hpp"

namespace kirkwood::server {

/// Logs an action that was asked for at that address. `line` says what it acted on.
void log_action(const AdminCommand& command, const protocol::Ip& asker,
                const ActionOutcome& outcome, LogLine line = {});

/// For any thread that may wait for the disk.
class Actions {
 public:
  Actions(Service& service, BanList& bans, VisitLog& visits, Reloader& reloader, Results& results)
      : service_(service),
        ban_list_(bans),
        bans_(service, bans, visits, reloader.change_mutex()),
        visits_(visits),
        reloader_(reloader),
        results_(results) {}

  /// `fields` has the command's arguments, and nothing that the command lacks.
  ActionOutcome run(const AdminCommand& command, const AdminFields& fields,
                    const protocol::Ip& asker);

 private:
  // These add to the line what they act on.
  ActionOutcome kick(const AdminFields& fields, LogLine& line);
  ActionOutcome ban(const AdminFields& fields, LogLine& line) { return bans_.ban(fields, line); }
  ActionOutcome unban(const AdminFields& fields, LogLine& line) {
    return bans_.unban(fields, line);
  }
  ActionOutcome forget(const AdminFields& fields, LogLine& line);
  ActionOutcome strike(const AdminFields& fields, LogLine& line);
  ActionOutcome say(const AdminFields& fields, LogLine& line);
  ActionOutcome level(const AdminFields& fields, LogLine& line);
  ActionOutcome close(const AdminFields& fields, LogLine& line);
  ActionOutcome reload(const AdminFields& fields, LogLine& line);
  ActionOutcome drain(const AdminFields& fields, LogLine& line);
  ActionOutcome cancel_drain();

  Service& service_;
  const BanList& ban_list_;
  BanActions bans_;
  VisitLog& visits_;
  Reloader& reloader_;
  Results& results_;
};

}  // namespace kirkwood::server

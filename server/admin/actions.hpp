#pragma once

// What the operator's commands do. Each checks its fields, acts, and is logged whether or not it
// works.

#include "server/admin/ban_actions.hpp"

namespace kirkwood::server {

class Actions {
 public:
  Actions(Service& service, BanList& bans, Reloader& reloader)
      : service_(service), bans_(service, bans, reloader.change_mutex()), reloader_(reloader) {}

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
  ActionOutcome say(const AdminFields& fields, LogLine& line);
  ActionOutcome level(const AdminFields& fields, LogLine& line);
  ActionOutcome close(const AdminFields& fields, LogLine& line);
  ActionOutcome reload(const AdminFields& fields, LogLine& line);
  ActionOutcome drain(const AdminFields& fields, LogLine& line);

  Service& service_;
  BanActions bans_;
  Reloader& reloader_;
};

}  // namespace kirkwood::server

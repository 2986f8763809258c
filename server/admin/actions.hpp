#pragma once

// What the operator's commands do. Each checks its fields, acts, and is logged whether or not it
// works.

#include "server/admin/commands.hpp"
#include "server/admin/reloader.hpp"

namespace kirkwood::server {

struct ActionOutcome {
  int status = 200;     ///< As in HTTP.
  std::string message;  ///< What was done, or why not.
  std::vector<std::string> warnings;
  std::optional<ReloadOutcome> reload;
};

class Actions {
 public:
  Actions(Service& service, BanList& bans, Reloader& reloader)
      : service_(service), bans_(bans), reloader_(reloader) {}

  /// `fields` has the command's arguments, and nothing that the command lacks.
  ActionOutcome run(const AdminCommand& command, const AdminFields& fields,
                    const protocol::Ip& asker);

 private:
  // These add to the line what they act on.
  ActionOutcome kick(const AdminFields& fields, LogLine& line);
  ActionOutcome ban(const AdminFields& fields, LogLine& line);
  ActionOutcome unban(const AdminFields& fields, LogLine& line);
  ActionOutcome say(const AdminFields& fields, LogLine& line);
  ActionOutcome level(const AdminFields& fields, LogLine& line);
  ActionOutcome close(const AdminFields& fields, LogLine& line);
  ActionOutcome reload(const AdminFields& fields, LogLine& line);
  ActionOutcome drain(const AdminFields& fields, LogLine& line);

  sim::Result<Ban, ActionOutcome> ban_for(const std::string& target);

  Service& service_;
  BanList& bans_;
  Reloader& reloader_;
};

}  // namespace kirkwood::server

#pragma once

// The routes under /admin/: the operator's page, and the API behind it and the `admin` command.
//
// The page's own files hold no data, and are all that is served without the token. The token comes
// only as a bearer token, never as a cookie. A browser will not add that header to a request from
// another site unless the server allows it, and this one never does.

#include "server/admin/actions.hpp"
#include "server/admin/backups.hpp"
#include "server/admin/reports.hpp"
#include "server/web/password_gate.hpp"

namespace kirkwood::server {

/// For one thread, which it never keeps waiting: all that needs the token is answered `later`.
class AdminSite {
 public:
  AdminSite(Service& service, BanList& bans, Database& database, VisitLog& visits,
            Reloader& reloader, const LastingFiles& files, Results& results,
            const ResultsDesk& desk);

  /// None unless the request is for /admin/, and there is a token.
  std::optional<HttpReply> answer(const HttpRequest& request, protocol::Time now);

 private:
  /// None if it has the token.
  std::optional<HttpReply> refusal(const HttpRequest& request, protocol::Time now);

  // Several threads may be in these at once.
  HttpReply route(const std::string& name, const HttpRequest& request);
  HttpReply act(const AdminCommand& command, const HttpRequest& request);
  HttpReply back_up(const AdminCommand& command, const HttpRequest& request);

  Reloader& reloader_;
  Actions actions_;
  Reports reports_;
  Backups backups_;
  std::string token_;
  PasswordGate gate_{{}};
};

}  // namespace kirkwood::server

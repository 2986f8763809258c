#pragma once

// The routes under /admin/: the operator's page, and the API behind it and the `admin` command.
//
// The page's own files hold no data, and are all that is served without the token. The token comes
// only as a bearer token, never as a cookie. A browser will not add that header to a request from
// another site unless the server allows it, and this one never does.

#include "server/admin/actions.hpp"
#include "server/storage/database.hpp"
#include "server/web/password_gate.hpp"
#include "server/web/published_replays.hpp"

namespace kirkwood::server {

/// For one thread.
class AdminSite {
 public:
  AdminSite(Service& service, BanList& bans, Database& database, Reloader& reloader,
            const std::optional<std::filesystem::path>& record_folder);

  /// None unless the request is for /admin/, and there is a token.
  std::optional<HttpReply> answer(const HttpRequest& request, protocol::Time now);

 private:
  HttpReply route(const std::string& name, const HttpRequest& request, protocol::Time now);
  /// None if it has the token.
  std::optional<HttpReply> refusal(const HttpRequest& request, protocol::Time now);
  HttpReply report(const std::string& name, protocol::Time now);
  HttpReply act(const AdminCommand& command, const HttpRequest& request);

  Service& service_;
  BanList& bans_;
  Database& database_;
  Reloader& reloader_;
  Actions actions_;
  std::optional<PublishedReplays> replays_;
  std::string token_;
  PasswordGate gate_{{}};
};

}  // namespace kirkwood::server

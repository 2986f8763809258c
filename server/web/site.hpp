#pragma once

// What the web port answers: the front page, the pages of the browser client, their files, the
// lists of rooms and replays, the results, and the way to a WebSocket. It owns no socket, thread or
// clock, and leaves whatever reads the record folder for `HttpReply::later`.

#include <functional>

#include "server/status.hpp"
#include "server/web/html.hpp"
#include "server/web/password_gate.hpp"
#include "server/web/published_replays.hpp"
#include "server/web/static_files.hpp"

namespace kirkwood::server {

class Site {
 public:
  /// None if the server does not respond.
  using StatusSource = std::function<std::optional<Status>()>;

  /// `client` is empty if the browser client has not been built.
  Site(SiteSettings settings, FileTexts client, StatusSource status);

  bool has_client() const { return files_.text("play.html") != nullptr; }

  /// Only for the links, and the settings that `WebSettings::follow` takes.
  void update(const SiteSettings& settings);

  HttpReply answer(const HttpRequest& request, protocol::Time now);

 private:
  /// Makes a page of its content, on any thread.
  using Layout = std::function<HttpReply(int status, const Html& content)>;

  HttpReply route(const HttpRequest& request, protocol::Time now);
  /// One of the routes behind the password.
  HttpReply guarded_page(const HttpRequest& request, protocol::Time now);
  HttpReply sign_in(const HttpRequest& request, protocol::Time now);
  HttpReply front_page(const HttpRequest& request, protocol::Time now);
  HttpReply client_page() const;
  HttpReply password_page(PasswordGate::Verdict verdict) const;
  /// `root` leads from the page to the site's root.
  Layout layout(const std::string& root = "") const;
  HttpReply results_reply(const HttpRequest& request) const;
  HttpReply list_rooms(protocol::Time now);
  HttpReply list_replays(const HttpRequest& request, protocol::Time now);
  HttpReply replay_file(const std::string& name, protocol::Time now);
  const std::optional<Status>& status(protocol::Time now);

  SiteSettings settings_;
  StaticFiles files_;
  std::string content_policy_;
  PasswordGate gate_;
  std::string nonce_;  ///< New for each answer. A script inside a page runs only if it has this.
  std::optional<PublishedReplays> replays_;
  StatusSource status_source_;
  std::optional<Status> status_;
  protocol::Time status_expires_ = protocol::Time::min();
};

}  // namespace kirkwood::server

#pragma once

#include <mutex>

#include "server/http/http_server.hpp"
#include "server/runtime/threads/service.hpp"
#include "server/web/settings.hpp"

namespace kirkwood::server {

class Site;

/// Serves the site beside a service, and hands its WebSockets to that service.
class WebPort {
 public:
  /// Logs the link. The result is null if the port was left to its default and cannot be had, which
  /// is logged too.
  static sim::Result<std::unique_ptr<WebPort>> open(const WebSettings& settings, Service& service,
                                                    BanCheck ban_on);
  ~WebPort();

  // On any thread.
  void follow(const ServerSettings& server);
  /// Where the ports turn out to be mapped, unless the operator has said so.
  void note_mapping(const PublicAddress& mapping);

 private:
  WebPort(WebSettings settings, std::unique_ptr<Site> site, Service& service, BanCheck ban_on);
  HttpReply answer(const HttpRequest& request);
  void set_links(const PublicAddress& told);

  Service& service_;
  const BanCheck ban_on_;
  std::mutex mutex_;  ///< For these two.
  WebSettings settings_;
  std::unique_ptr<Site> site_;
  std::unique_ptr<HttpServer> server_;  ///< Last, so that it ends first.
};

}  // namespace kirkwood::server

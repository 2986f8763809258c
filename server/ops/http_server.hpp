#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "sim/base/result.hpp"

namespace kirkwood::server {

struct HttpReply {
  int status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

/// Answers GET and HEAD on a thread of its own, one request per connection. A request has 8 KiB and
/// a connection 5 s; beyond 64 connections, the oldest is closed. So however slow or large
/// requests are, they can neither take memory nor keep a health check waiting.
class HttpServer {
 public:
  /// Given the path, without its query.
  using Handler = std::function<HttpReply(const std::string& path)>;

  /// `address` is numeric. Port 0 picks a free one.
  static sim::Result<std::unique_ptr<HttpServer>> open(const std::string& address,
                                                       std::uint16_t port, Handler handler);
  ~HttpServer();

  /// Such as "127.0.0.1:7778".
  std::string address() const;

 private:
  class Parts;
  explicit HttpServer(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::server

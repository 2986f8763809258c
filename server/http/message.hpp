#pragma once

// Requests and replies as plain values, so that routes need no socket.

#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/net/address.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {

struct HttpRequest {
  std::string method = "GET";
  /// What it asks for. The host is empty if it names none, and the path may be "*".
  sim::Url url;
  /// By name in small letters. A repeated header's values are joined into one list.
  std::map<std::string, std::string> headers;
  std::string body;
  protocol::Address from;  ///< The client's own, even if a trusted proxy stands between.
  bool through_trusted_proxy = false;
  bool asks_for_web_socket = false;

  /// Empty if it is missing.
  std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
  /// HEAD is answered as GET is, and the server leaves the body out.
  bool only_reads() const { return method == "GET" || method == "HEAD"; }
};

struct HttpReply {
  int status = 200;  ///< 101 accepts a WebSocket.
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  std::vector<std::pair<std::string, std::string>> headers;
  // Either of these replaces `body`, for what is too large to copy.
  std::shared_ptr<const std::string> shared_body;
  std::filesystem::path file;
  /// Replaces all of the above, for a reply that may have to wait. It is called on another thread,
  /// and other requests are answered meanwhile.
  std::function<HttpReply()> later;
  /// If `later` takes longer than this, the reply is sent as it stands.
  std::optional<std::chrono::milliseconds> stands_after;

  /// Changes it, and whatever `later` gives.
  void amend(const std::function<void(HttpReply&)>& change) {
    if (later) {
      later = [make = std::move(later), change] {
        HttpReply made = make();
        change(made);
        return made;
      };
    }
    if (!later || stands_after) change(*this);
  }
};

inline HttpReply wrong_method(const std::string& allowed = "GET, HEAD") {
  return {.status = 405, .body = "only " + allowed + "\n", .headers = {{"Allow", allowed}}};
}

}  // namespace kirkwood::server

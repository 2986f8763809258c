#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "server/http/http_client.hpp"

namespace kirkwood::tests {

/// The milliseconds that a page on loopback takes to come. Throws unless its status is 200.
inline double time_page(std::uint16_t port, const std::string& path,
                        const std::string& token = "") {
  const auto start = std::chrono::steady_clock::now();
  const auto reply = server::http_request(server::HttpMethod::Get, "127.0.0.1", port, path,
                                          std::chrono::seconds(60), "", token);
  if (!reply || reply->status != 200) throw std::runtime_error("no good answer for " + path);
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace kirkwood::tests

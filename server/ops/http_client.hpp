#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "server/http/message.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

enum class HttpMethod : std::uint8_t { Get, PostEmptyJson };

/// One request to a server on this machine. Blocks for up to `timeout` at each step.
sim::Result<HttpReply> http_request(HttpMethod method, const std::string& address,
                                    std::uint16_t port, const std::string& path,
                                    std::chrono::milliseconds timeout);

}  // namespace kirkwood::server

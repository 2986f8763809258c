#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "server/http/message.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

enum class HttpMethod : std::uint8_t { Get, Post, Patch };

/// The players of 4,096 full rooms fit.
constexpr std::size_t kMaxReplyBytes = std::size_t{256} << 20;

/// One request to a server on this machine. Blocks for up to `timeout`. A GET sends no `json`.
sim::Result<HttpReply> http_request(HttpMethod method, const std::string& address,
                                    std::uint16_t port, const std::string& path,
                                    std::chrono::milliseconds timeout,
                                    const std::string& json = "{}",
                                    const std::string& bearer_token = "");

}  // namespace kirkwood::server

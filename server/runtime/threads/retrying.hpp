#pragma once

#include <exception>
#include <string>

#include "protocol/net/time.hpp"
#include "server/log.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::server {

/// Wraps the job of an `os::TimedThread`. If it throws, as when memory runs out, that is logged and
/// the job is done again a second later.
template <class Job>
auto retrying(Job job) {
  return [job]() -> protocol::Time {
    try {
      return job();
    } catch (const std::exception& error) {
      log(LogLevel::Error,
          [&] { return std::string("a background task failed: ") + error.what(); });
      return os::steady_now() + std::chrono::seconds(1);
    }
  };
}

}  // namespace kirkwood::server

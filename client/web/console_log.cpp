// The server's log for a local game in a browser, which has no thread to write one from.

#include <cstdio>

#include "server/log.hpp"

namespace kirkwood::server {

void log(LogLevel level, std::string_view message) noexcept {
  if (level < LogLevel::Warn) return;
  std::fprintf(stderr, "%.*s\n", static_cast<int>(message.size()), message.data());
}

void log(LogLevel level, const LogLine& line) noexcept {
  log(level, line.message);
}

}  // namespace kirkwood::server

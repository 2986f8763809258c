#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kirkwood::server {

enum class LogLevel : std::uint8_t { Debug, Info, Warn, Error };
enum class LogFormat : std::uint8_t { Text, Json };

/// Sends log lines to stderr from a thread of their own. Until this is called, nothing is logged.
void start_logging(LogLevel level, LogFormat format);
/// Writes what is queued.
void stop_logging();

/// Never waits for output: when 4,096 lines are queued, the oldest is dropped. Characters that
/// could forge a line become `?`. It allocates, so tick threads don't log.
void log(LogLevel level, std::string_view message);

}  // namespace kirkwood::server

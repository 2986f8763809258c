#pragma once

#include <concepts>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include "sim/base/text.hpp"

namespace kirkwood::server {

enum class LogLevel : std::uint8_t { Debug, Info, Warn, Error };
enum class LogFormat : std::uint8_t { Text, Json };

/// A line with fields for programs, which the JSON format gives beside the message. Those that are
/// empty are left out. docs/monitoring.md lists the events and reasons, which must never change.
struct LogLine {
  std::string event;
  std::string message;
  std::string room;
  std::string player;
  std::optional<std::uint32_t> id;
  std::string address;
  std::string reason;
  std::string player_id;
};

/// How a message about a room begins.
inline std::string about_room(std::string_view name) {
  return "room " + sim::in_quotes(name) + ": ";
}

/// Sends log lines to stderr from a thread of their own. Until this is called, nothing is logged.
void start_logging(LogLevel level, LogFormat format);
void set_log_level(LogLevel level);
/// Writes what is queued. Other threads may go on calling `log`, to no effect.
void stop_logging();

/// Never waits for output: when 4,096 lines are queued, the oldest is dropped. Characters that
/// could forge a line become `?`. It allocates, so tick threads don't log.
void log(LogLevel level, std::string_view message) noexcept;
void log(LogLevel level, const LogLine& line) noexcept;

/// Logs what `compose` returns. If memory runs out the line is lost, and nothing else: use this
/// where an exception would leave some change half made.
template <std::invocable Compose>
void log(LogLevel level, Compose compose) noexcept {
  try {
    log(level, compose());
  } catch (const std::bad_alloc&) {
    log(level, "a log line was lost for lack of memory");
  }
}

}  // namespace kirkwood::server

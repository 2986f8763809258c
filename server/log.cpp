#include "server/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <mutex>

#include "sim/base/text.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kQueuedLines = 4096;
constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};
/// As in the setting, where spdlog would say "warning".
constexpr std::array kLevelNames = {"debug", "info", "warn", "error"};

std::mutex mutex;  ///< For these three.
std::shared_ptr<spdlog::details::thread_pool> writer;
std::shared_ptr<spdlog::async_logger> logger;
bool json = false;

std::string json_members(const std::string& level, const LogLine& line) {
  // Plain text has no control characters, so quoting it is all that JSON asks.
  const auto quoted = [](const std::string& text) {
    return sim::in_quotes(sim::to_plain_text(text));
  };
  std::string members = R"("level":)" + quoted(level) + R"(,"message":)" + quoted(line.message);
  const auto add = [&](const std::string& name, const std::string& text) {
    if (!text.empty()) members += ",\"" + name + "\":" + quoted(text);
  };
  add("event", line.event);
  add("room", line.room);
  add("player", line.player);
  if (line.id) members += R"(,"id":)" + std::to_string(*line.id);
  add("address", line.address);
  add("player_id", line.player_id);
  add("reason", line.reason);
  return members;
}

}  // namespace

void start_logging(LogLevel level, LogFormat format) {
  const std::lock_guard lock(mutex);
  json = format == LogFormat::Json;
  writer = std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  logger = std::make_shared<spdlog::async_logger>(
      "kirkwood", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
  logger->set_error_handler([](const std::string& /*error*/) {});  // its own waits for stderr
  logger->set_level(kLevels[static_cast<std::size_t>(level)]);
  logger->set_pattern(json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v})" : "%Y-%m-%dT%H:%M:%S.%eZ %v",
                      spdlog::pattern_time_type::utc);
}

void stop_logging() {
  std::unique_lock lock(mutex);
  logger.reset();
  const auto last_owner = std::move(writer);
  lock.unlock();  // before it waits for the output
}

void set_log_level(LogLevel level) {
  const std::lock_guard lock(mutex);
  if (logger != nullptr) logger->set_level(kLevels[static_cast<std::size_t>(level)]);
}

void log(LogLevel level, std::string_view message) noexcept {
  try {
    log(level, LogLine{.event = "note", .message = std::string(message)});
  } catch (const std::bad_alloc&) {
    return;  // There is no way left to say so.
  }
}

void log(LogLevel level, const LogLine& line) noexcept {
  try {
    const std::lock_guard lock(mutex);
    if (logger == nullptr) return;
    const std::string name = kLevelNames[static_cast<std::size_t>(level)];
    const std::string text =
        json ? json_members(name, line) : name + ' ' + sim::to_plain_text(line.message);
    logger->log(kLevels[static_cast<std::size_t>(level)], spdlog::string_view_t(text));
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace kirkwood::server

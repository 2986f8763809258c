#include "server/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>

#include "sim/base/text.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kQueuedLines = 4096;
constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                spdlog::level::err};
/// As in the setting, where spdlog would say "warning".
constexpr std::array kLevelNames = {"debug", "info", "warn", "error"};

std::shared_ptr<spdlog::details::thread_pool> writer;
std::shared_ptr<spdlog::async_logger> logger;
bool json = false;

}  // namespace

void start_logging(LogLevel level, LogFormat format) {
  json = format == LogFormat::Json;
  writer = std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  logger = std::make_shared<spdlog::async_logger>(
      "kirkwood", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
  logger->set_level(kLevels[static_cast<std::size_t>(level)]);
  logger->set_pattern(json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v})" : "%Y-%m-%dT%H:%M:%S.%eZ %v",
                      spdlog::pattern_time_type::utc);
}

void stop_logging() {
  logger.reset();
  writer.reset();
}

void log(LogLevel level, std::string_view message) {
  if (logger == nullptr) return;
  // Plain text has no control characters, so quoting it is all that JSON asks.
  const std::string plain = sim::to_plain_text(message);
  const std::string name = kLevelNames[static_cast<std::size_t>(level)];
  const std::string line =
      json ? R"("level":")" + name + R"(","message":)" + sim::in_quotes(plain) : name + ' ' + plain;
  logger->log(kLevels[static_cast<std::size_t>(level)], spdlog::string_view_t(line));
}

}  // namespace kirkwood::server

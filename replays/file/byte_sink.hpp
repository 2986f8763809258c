#pragma once

#include <cstdint>
#include <span>
#include <system_error>

namespace kirkwood::replays {

/// Where a `Writer` puts one replay: a file, or anything else that can be appended to.
class ByteSink {
 public:
  virtual ~ByteSink() = default;

  /// Takes all of the bytes or none.
  [[nodiscard]] virtual std::error_code append(std::span<const std::uint8_t> bytes) = 0;
  /// What has been appended is now a replay that can be read, so others may see it.
  [[nodiscard]] virtual std::error_code publish() { return {}; }
  /// The replay is complete.
  [[nodiscard]] virtual std::error_code finish() { return {}; }

  virtual std::uint64_t size_bytes() const = 0;
};

}  // namespace kirkwood::replays

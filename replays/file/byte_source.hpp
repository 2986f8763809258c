#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "replays/file/fault.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::replays {

/// Where a `Reader` gets one replay from: a file, or anything else that can be read at any offset.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Never changes, even if a file grows.
  virtual std::uint64_t size_bytes() const = 0;
  /// Fills `out`, or returns false.
  virtual bool read(std::uint64_t offset, std::span<std::uint8_t> out) = 0;
};

/// Refuses whatever is not a regular file, and says what it is.
sim::Result<std::unique_ptr<ByteSource>, Fault> file_source(const std::filesystem::path& path);

std::unique_ptr<ByteSource> memory_source(std::vector<std::uint8_t> bytes);

}  // namespace kirkwood::replays

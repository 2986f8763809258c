#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/base/result.hpp"

namespace kirkwood::sim {

constexpr std::size_t kMaxTomlFileBytes = std::size_t{1} << 20;

/// What is wrong with a file, and where.
struct FileFault {
  std::size_t line = 0;  ///< From 1, or 0 for the file as a whole.
  std::string message;
};

/// One line of plain text, such as "cave.toml:7: " and the message.
Error error_in(std::string_view file_name, const FileFault& fault);

/// A file's bytes made ready for the TOML parser: no byte order mark, and every line ends in LF.
/// Refuses a file that is too large, not UTF-8, or would exhaust the stack or the memory.
Result<std::string, FileFault> source_text(std::string_view bytes,
                                           std::size_t max_bytes = kMaxTomlFileBytes);

/// The start of a line of such text, to quote in a message. Lines count from 1.
std::string line_excerpt(std::string_view text, std::size_t line);

/// `text`, cut to a length that suits a message.
std::string shortened(std::string_view text);

}  // namespace kirkwood::sim

#include "sim/os/small_file.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace kirkwood::os {

sim::Result<std::string, std::error_code> read_small_file(const std::filesystem::path& path,
                                                          std::size_t limit,
                                                          File::IdlePipe idle_pipe) {
  std::error_code error;
  const File file = File::open(path, error, idle_pipe);
  if (error) return error;
  // In pieces, so that the cost follows the file's size and not the limit. A pipe tells no size.
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;
  std::string bytes;
  for (bool ended = false; !ended && bytes.size() <= limit;) {
    const std::size_t start = bytes.size();
    bytes.resize(std::min(start + kPieceBytes, limit + 1));
    const auto piece = std::as_writable_bytes(std::span(bytes).subspan(start));
    const std::size_t got = file.read(piece, error);
    if (error) return error;
    ended = got < piece.size();
    bytes.resize(start + got);
  }
  bytes.shrink_to_fit();
  return bytes;
}

sim::Error cannot_read(const char* kind, const std::filesystem::path& path, std::error_code error) {
  return {std::string("cannot read the ") + kind + " file " + sim::to_plain_text(path.string()) +
          ": " + error.message()};
}

}  // namespace kirkwood::os

#include "sim/os/small_file.hpp"

#include "sim/base/text.hpp"

namespace kirkwood::os {

sim::Result<std::string, std::error_code> read_small_file(const std::filesystem::path& path,
                                                          std::size_t limit,
                                                          File::IdlePipe idle_pipe) {
  std::error_code error;
  const File file = File::open(path, error, idle_pipe);
  if (error) return error;
  std::string bytes(limit + 1, '\0');
  bytes.resize(file.read(std::as_writable_bytes(std::span(bytes)), error));
  if (error) return error;
  return bytes;
}

sim::Error cannot_read(const char* kind, const std::filesystem::path& path, std::error_code error) {
  return {std::string("cannot read the ") + kind + " file " + sim::to_plain_text(path.string()) +
          ": " + error.message()};
}

}  // namespace kirkwood::os

#include "replays/setup/small_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sim/base/text.hpp"

namespace kirkwood::replays {

sim::Result<std::string> read_small_file(const std::string& path, const char* kind,
                                         std::size_t limit) {
  const auto failure = [&](int code) {
    return sim::Error{std::string("cannot read the ") + kind + " file " + sim::to_plain_text(path) +
                      ": " + std::generic_category().message(code)};
  };
  // A blocking open would wait forever on a FIFO that nobody writes to. This way it reads as empty.
  const int file = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return failure(errno);
  int error = ::fcntl(file, F_SETFL, 0) == 0 ? 0 : errno;
  std::string bytes(limit + 1, '\0');
  std::size_t size = 0;
  while (error == 0 && size < bytes.size()) {
    const ssize_t got = ::read(file, bytes.data() + size, bytes.size() - size);
    if (got == 0) break;
    if (got > 0) size += got;
    if (got < 0 && errno != EINTR) error = errno;
  }
  ::close(file);
  if (error != 0) return failure(error);
  bytes.resize(size);
  return bytes;
}

}  // namespace kirkwood::replays

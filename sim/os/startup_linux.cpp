// Linked into every Linux program. Before `main`, it fills any standard descriptor that the program
// was started without. Otherwise the next file or socket would get that number, and with it
// whatever the program prints.

#include <fcntl.h>
#include <unistd.h>

#include <initializer_list>

namespace {

const struct Startup {
  Startup() noexcept {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
      // It takes the lowest free number. Writing to it still fails, so lost output is reported.
      if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
  }
} startup;

}  // namespace

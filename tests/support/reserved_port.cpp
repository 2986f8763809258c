#include "tests/support/reserved_port.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <random>
#include <stdexcept>

namespace kirkwood::tests {
namespace {

// Linux hands out ports from 32768 up.
constexpr int kFirstReservedPort = 20'000;
constexpr int kReservedPortPairs = 5000;

/// Negative if the port is in use.
int bound_socket(int type, std::uint16_t port) {
  const int descriptor = socket(AF_INET, type | SOCK_CLOEXEC, 0);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    return descriptor;
  }
  close(descriptor);
  return -1;
}

bool can_bind(int type, std::uint16_t port) {
  const int descriptor = bound_socket(type, port);
  return descriptor >= 0 && close(descriptor) == 0;
}

}  // namespace

ReservedPort::ReservedPort() {
  std::random_device random;
  for (int tries = 0; tries < 100; ++tries) {
    number_ = kFirstReservedPort + 2 * (random() % kReservedPortPairs);
    marker_socket_ = bound_socket(SOCK_STREAM, number_ + 1);
    if (marker_socket_ < 0) continue;
    // A program that is no test may have it.
    if (can_bind(SOCK_STREAM, number_) && can_bind(SOCK_DGRAM, number_)) return;
    close(marker_socket_);
  }
  throw std::runtime_error("cannot reserve a port on 127.0.0.1");
}

ReservedPort::~ReservedPort() {
  close(marker_socket_);
}

}  // namespace kirkwood::tests

#pragma once

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kirkwood::tests {

/// A TCP connection to a port on loopback, for saying what no well-behaved client would.
class RawConnection {
 public:
  /// It comes from 127.0.0.`from`.
  explicit RawConnection(std::uint16_t port, std::uint8_t from = 1)
      : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const timeval patience{.tv_sec = 40};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in own{AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + from)}};
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (bind(socket_, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
        connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0) {
      throw std::runtime_error("cannot connect");
    }
  }
  ~RawConnection() { close(socket_); }
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;

  bool send(const std::string& text) const {
    return ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL) > 0;
  }

  /// Empty once the server has closed the connection. Throws if it stays silent.
  std::string receive(std::size_t most_bytes = 1000, int flags = 0) const {
    std::string text(most_bytes, '\0');
    const ssize_t size = recv(socket_, text.data(), text.size(), flags);
    if (size < 0 && errno == EAGAIN) throw std::runtime_error("neither an answer nor an end came");
    text.resize(std::max<ssize_t>(0, size));
    return text;
  }

  std::string receive_until_closed() const {
    std::string all;
    for (std::string more; !(more = receive(65'536)).empty();) all += more;
    return all;
  }

 private:
  int socket_;
};

}  // namespace kirkwood::tests

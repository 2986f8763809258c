#pragma once

#include "tests/support/raw_connection.hpp"

namespace kirkwood::tests {

/// A WebSocket client that sends whatever frames it is told to.
class RawWebSocket : public RawConnection {
 public:
  enum Kind : std::uint8_t { kText = 0x81, kBinary = 0x82, kClose = 0x88, kPing = 0x89 };

  explicit RawWebSocket(std::uint16_t port, std::uint8_t from = 1, const std::string& headers = "")
      : RawConnection(port, from) {
    send(
        "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
        headers + "\r\n");
    for (std::string more; !answer_.ends_with("\r\n\r\n") && !(more = receive(1)).empty();)
      answer_ += more;
  }

  bool accepted() const { return answer_.starts_with("HTTP/1.1 101"); }

  /// Masked with zeros.
  static std::string frame(const std::string& payload, Kind kind = kBinary) {
    const std::size_t size = payload.size();
    std::string head{static_cast<char>(kind),
                     static_cast<char>(0x80 | std::min<std::size_t>(size, 126))};
    if (size >= 126) head += {static_cast<char>(size >> 8), static_cast<char>(size)};
    return head + std::string(4, '\0') + payload;
  }

  /// A Close frame, as a server sends it.
  static std::string closing(int code) {
    return {static_cast<char>(kClose), 2, static_cast<char>(code >> 8), static_cast<char>(code)};
  }

  std::string receive_message() const {
    const auto byte = [&] { return static_cast<std::uint8_t>(receive(1).at(0)); };
    byte();
    std::size_t size = byte();
    if (size == 126) {
      size = byte() << 8;
      size += byte();
    }
    return receive(size, MSG_WAITALL);
  }

 private:
  std::string answer_;
};

}  // namespace kirkwood::tests

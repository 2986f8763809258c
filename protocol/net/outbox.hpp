#pragma once

#include <algorithm>

#include "protocol/net/address.hpp"
#include "protocol/net/limits.hpp"

namespace kirkwood::protocol {

/// Gathers datagrams on the stack, so that a transport can send many with one system call. They
/// leave in order, when it is full and when it is destroyed.
class Outbox {
 public:
  explicit Outbox(Transport& transport) : transport_(transport) {}
  ~Outbox() { flush(); }
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;

  /// `path` must last until the datagram has left.
  void send(const Path& path, Bytes datagram) {
    if (count_ == datagrams_.size() || datagram.size() > bytes_.size() - used_) flush();
    std::uint8_t* const place = bytes_.data() + used_;
    std::copy(datagram.begin(), datagram.end(), place);
    datagrams_[count_++] = {&path, {place, datagram.size()}};
    used_ += datagram.size();
  }

 private:
  void flush() {
    if (count_ > 0) transport_.send_all({datagrams_.data(), count_});
    count_ = used_ = 0;
  }

  Transport& transport_;
  std::array<AddressedDatagram, 16> datagrams_;
  std::size_t count_ = 0;
  std::array<std::uint8_t, 8 * kMaxDatagramBytes> bytes_;
  std::size_t used_ = 0;
};

}  // namespace kirkwood::protocol

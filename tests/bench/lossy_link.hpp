#pragma once

#include <array>
#include <chrono>
#include <thread>

namespace kirkwood::tests {

/// Two new network namespaces, joined by a link that delays and loses IP packets. The kernel's own
/// TCP runs over it. Each end is a TUN device, and a thread carries packets between them, so it
/// needs no netem. It needs root, and `ip`.
class LossyLink {
 public:
  static constexpr const char* kServerIp = "192.0.2.1";
  static constexpr const char* kClientIp = "192.0.2.2";

  /// Both are for each direction.
  LossyLink(std::chrono::milliseconds delay, double loss);
  ~LossyLink();

  /// These move the calling thread, and so the programs that it starts.
  void enter_server_side() const { enter(0); }
  void enter_client_side() const { enter(1); }

 private:
  void enter(std::size_t side) const;
  void carry(const std::stop_token& stop, std::chrono::milliseconds delay, double loss) const;

  std::array<int, 2> namespaces_{};
  std::array<int, 2> devices_{};
  std::jthread carrier_;
};

}  // namespace kirkwood::tests

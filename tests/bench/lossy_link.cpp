#include "tests/bench/lossy_link.hpp"

#include <fcntl.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <deque>
#include <random>
#include <system_error>

#include "tests/support/process.hpp"

namespace kirkwood::tests {
namespace {

using Clock = std::chrono::steady_clock;

int checked(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

}  // namespace

LossyLink::LossyLink(std::chrono::milliseconds delay, double loss) {
  for (const std::size_t side : {0, 1}) {
    checked(unshare(CLONE_NEWNET), "making a network namespace, which needs root");
    namespaces_[side] =
        checked(open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC), "opening it");
    devices_[side] = checked(open("/dev/net/tun", O_RDWR | O_CLOEXEC | O_NONBLOCK), "/dev/net/tun");
    ifreq request{};
    request.ifr_flags = IFF_TUN | IFF_NO_PI;
    checked(ioctl(devices_[side], TUNSETIFF, &request), "making a TUN device");
    const ProgramResult set_up = run_program(
        {"sh", "-ec", "ip link set lo up; ip address add $1/24 dev $0; ip link set $0 up",
         request.ifr_name, side == 0 ? kServerIp : kClientIp});
    if (set_up.exit_code != 0) throw std::runtime_error(set_up.err);
  }
  carrier_ = std::jthread([=, this](const std::stop_token& stop) { carry(stop, delay, loss); });
}

LossyLink::~LossyLink() {
  carrier_ = {};
  for (const int descriptor : {devices_[0], devices_[1], namespaces_[0], namespaces_[1]})
    close(descriptor);
}

void LossyLink::enter(std::size_t side) const {
  checked(setns(namespaces_[side], CLONE_NEWNET), "entering a network namespace");
}

void LossyLink::carry(const std::stop_token& stop, std::chrono::milliseconds delay,
                      double loss) const {
  struct Packet {
    Clock::time_point due;
    int to;
    std::string bytes;
  };
  std::deque<Packet> under_way;
  std::mt19937 random(1);
  std::bernoulli_distribution lost(loss);
  std::array<char, 2048> buffer{};
  while (!stop.stop_requested()) {
    std::array<pollfd, 2> readable{{{devices_[0], POLLIN}, {devices_[1], POLLIN}}};
    poll(readable.data(), readable.size(), 1);
    for (const std::size_t side : {0, 1}) {
      for (ssize_t size; (size = read(devices_[side], buffer.data(), buffer.size())) > 0;) {
        if (lost(random)) continue;
        under_way.push_back(
            {Clock::now() + delay, devices_[1 - side], std::string(buffer.data(), size)});
      }
    }
    for (; !under_way.empty() && under_way.front().due <= Clock::now(); under_way.pop_front()) {
      const Packet& packet = under_way.front();
      checked(write(packet.to, packet.bytes.data(), packet.bytes.size()), "passing a packet on");
    }
  }
}

}  // namespace kirkwood::tests

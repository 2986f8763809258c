#include "tests/bench/floor.hpp"

#include <ctime>
#include <stdexcept>
#include <thread>

#include "protocol/net/outbox.hpp"
#include "protocol/net/sockets.hpp"
#include "protocol/net/time.hpp"
#include "protocol/secure/channel.hpp"

#include "tests/bench/pinning.hpp"

namespace kirkwood::tests {
namespace {

using namespace protocol;

// Typical of a client in a versus room of eight.
constexpr std::size_t kReportBytes = 80;
constexpr std::size_t kSnapshotBytes = 400;
/// Both ends wake this many times in a tick, which like the server is about once a millisecond.
constexpr std::size_t kTurnsPerTick = 16;
constexpr Key kKey{};

std::unique_ptr<UdpSocket> open_socket() {
  auto socket = UdpSocket::open("127.0.0.1", 0);
  if (!socket) throw std::runtime_error(socket.error().message);
  return std::move(*socket);
}

/// Calls `work` with the number of each turn, on time.
template <class Work>
void take_turns(std::chrono::seconds length, Work work) {
  const auto start = std::chrono::steady_clock::now();
  const std::size_t turns = ticks_within(length) * kTurnsPerTick;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    std::this_thread::sleep_until(start + duration_of_ticks(turn) / kTurnsPerTick);
    work(turn);
  }
}

double thread_cpu_s() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

struct Client {
  std::unique_ptr<UdpSocket> socket;
  Sealer sealer;
};

struct Peer {
  Path path;
  Opener opener;
  Sealer sealer;
};

}  // namespace

double floor_cores(std::size_t clients, std::chrono::seconds length) {
  const std::unique_ptr<UdpSocket> server = open_socket();
  std::vector<Client> fleet;
  std::vector<Peer> peers;
  for (std::uint32_t id = 0; id < clients; ++id) {
    fleet.push_back({open_socket(), Sealer(kKey, id)});
    peers.push_back({{fleet.back().socket->local_address()}, Opener(kKey), Sealer(kKey, id)});
  }
  const DatagramBuffer plain{};

  pin_to(1);
  const std::jthread reporter([&, to = Path{server->local_address()}] {
    take_turns(length, [&](std::size_t turn) {
      for (std::size_t i = turn % kTurnsPerTick; i < clients; i += kTurnsPerTick) {
        DatagramBuffer buffer;
        fleet[i].socket->receive([](Bytes, const Path&) {});
        fleet[i].socket->send(to, fleet[i].sealer.seal({plain.data(), kReportBytes}, buffer));
      }
    });
  });

  pin_to(0);
  std::size_t opened = 0;
  const auto open = [&](Bytes datagram, const Path& from) {
    Peer& peer = peers.at(read_layout<SealedHeader>(datagram).value().connection);
    DatagramBuffer buffer;
    opened += peer.opener.open(datagram, buffer) ? 1 : 0;
    peer.path = from;
  };
  const double before_s = thread_cpu_s();
  take_turns(length, [&](std::size_t turn) {
    while (server->receive(open)) {
    }
    Outbox outbox(*server);
    for (std::size_t i = turn % (2 * kTurnsPerTick); i < clients; i += 2 * kTurnsPerTick) {
      DatagramBuffer buffer;
      outbox.send(peers[i].path, peers[i].sealer.seal({plain.data(), kSnapshotBytes}, buffer));
    }
  });
  if (opened < clients * ticks_within(length) * 95 / 100)
    throw std::runtime_error("the floor lost over 5% of its datagrams");
  return (thread_cpu_s() - before_s) / static_cast<double>(length.count());
}

}  // namespace kirkwood::tests

#include "tests/bench/floor.hpp"

#include <enet/enet.h>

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

using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

Host open_host(std::size_t peers) {
  ENetAddress address{};
  enet_address_set_host_ip(&address, "127.0.0.1");
  Host host(enet_host_create(&address, peers, 1, 0, 0), enet_host_destroy);
  if (!host) throw std::runtime_error("ENet could not open a socket");
  return host;
}

/// Sends what waits, and returns how many packets have come.
std::size_t service(ENetHost& host) {
  std::size_t packets = 0;
  ENetEvent event{};
  // Each service walks all the peers, so there is only one.
  for (int more = enet_host_service(&host, nullptr, 0) + 1; more > 0;) {
    more = enet_host_check_events(&host, &event);
    if (more <= 0 || event.type != ENET_EVENT_TYPE_RECEIVE) continue;
    enet_packet_destroy(event.packet);
    ++packets;
  }
  return packets;
}

void send_zeros(ENetPeer& peer, std::size_t size) {
  const DatagramBuffer zeros{};
  ENetPacket* const packet = enet_packet_create(zeros.data(), size, 0);
  if (enet_peer_send(&peer, 0, packet) != 0) enet_packet_destroy(packet);
}

}  // namespace

double enet_cores(std::size_t clients, std::chrono::seconds length) {
  const Host server = open_host(clients);
  std::vector<Host> fleet;
  while (fleet.size() < clients) {
    ENetHost& client = *fleet.emplace_back(open_host(1));
    enet_host_connect(&client, &server->address, 1, 0);
    for (int round_trip = 0; round_trip < 3; ++round_trip) {
      service(client);
      service(*server);
    }
  }

  pin_to(1);
  const std::jthread reporter([&] {
    take_turns(length, [&](std::size_t turn) {
      for (std::size_t i = turn % kTurnsPerTick; i < clients; i += kTurnsPerTick) {
        send_zeros(fleet[i]->peers[0], kReportBytes);
        service(*fleet[i]);
      }
    });
  });

  pin_to(0);
  std::size_t received = 0;
  const double before_s = thread_cpu_s();
  take_turns(length, [&](std::size_t turn) {
    for (std::size_t i = turn % (2 * kTurnsPerTick); i < clients; i += 2 * kTurnsPerTick)
      send_zeros(server->peers[i], kSnapshotBytes);
    received += service(*server);
  });
  if (received < clients * ticks_within(length) * 9 / 10)
    throw std::runtime_error("ENet lost over 10% of its packets");
  return (thread_cpu_s() - before_s) / static_cast<double>(length.count());
}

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

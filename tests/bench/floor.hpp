#pragma once

#include <chrono>
#include <cstddef>

namespace kirkwood::tests {

/// The share of a core that it takes to do nothing but receive and open 60 datagrams a second from
/// each client, and seal and send 30, in batches. It runs on the first core, and the clients on the
/// second.
double floor_cores(std::size_t clients, std::chrono::seconds length);
/// The same traffic through ENet, with no encryption.
double enet_cores(std::size_t clients, std::chrono::seconds length);

}  // namespace kirkwood::tests

#include "tests/server/cluster/cluster.hpp"

#include <algorithm>

#include "tests/support/allocation_counter.hpp"
#include "tests/support/failing_allocations.hpp"

namespace kirkwood::tests {

using protocol::Bytes;
using protocol::Time;

server::ServerSettings settings_for(sim::Rules rules) {
  const sim::Count seats = rules.seats;
  return {.rules = std::move(rules), .fixed_seed = true, .max_players = seats};
}

protocol::SessionOptions players(std::size_t seats, const std::string& room) {
  return {.join = {.room = room, .names = std::vector<std::string>(seats, "Pilot")}};
}

Cluster::Cluster(server::ServerSettings settings, std::uint64_t seed)
    : seed_(seed),
      network_(seed),
      settings_(std::move(settings)),
      fault_random_state_(seed),
      server_(start_server(false)) {
  run_server();
  reset_server_allocations();
}

std::unique_ptr<SimulatedServer> Cluster::start_server(bool resumes) {
  protocol::Transport& transport = *this;
  return std::make_unique<SimulatedServer>(settings_, resumes, transport, counters_, machine, data,
                                           now_);
}

Client& Cluster::add_client(protocol::SessionOptions options, LinkQuality link) {
  const std::size_t number = clients_.size() + 1;
  Client& client = clients_.emplace_back();
  client.address = {protocol::ipv4({198, 18, static_cast<std::uint8_t>(number >> 8),
                                    static_cast<std::uint8_t>(number)}),
                    40000};
  client.link = link;
  client.started = client.due = now_;
  client.session = std::make_unique<protocol::Session>(std::move(options), clock_of(client));
  for (std::size_t i = 0; i < client.autopilots.size(); ++i) {
    client.autopilots[i] = autopilot::Autopilot(seed_ * 1000 + number * 4 + i);
  }
  return client;
}

void Cluster::leave(Client& client) {
  client.session->leave([&](Bytes datagram) { send_from(client, datagram); });
}

const server::Match& Cluster::match(const std::string& room) {
  const server::Match* found = host().match(room);
  KIRKWOOD_ASSERT(found != nullptr);
  return *found;
}

// A client's clock starts at zero, so it shares neither origin nor rate with the server's.
Time Cluster::clock_of(const Client& client) const {
  return std::chrono::ceil<Time>((now_ - client.started) * client.clock_rate);
}

Client* Cluster::client_at(const protocol::Address& address) {
  const auto found = std::find_if(clients_.rbegin(), clients_.rend(),
                                  [&](const Client& each) { return each.address == address; });
  return found == clients_.rend() ? nullptr : &*found;
}

void Cluster::send(const protocol::Path& path, Bytes datagram) {
  const FailingAllocations exempt(0, fault_random_state_);  // The network is not the server.
  if (tap) tap(false, path.remote, datagram);
  Client* client = client_at(path.remote);
  if (client == nullptr) return;
  ++client->down.datagrams;
  client->down.bytes += datagram.size();
  network_.send(false, path.remote, datagram, client->link, now_);
}

void Cluster::send_from(Client& client, Bytes datagram) {
  if (tap) tap(true, client.address, datagram);
  ++client.up.datagrams;
  client.up.bytes += datagram.size();
  network_.send(true, client.address, datagram, client.link, now_);
}

void Cluster::inject(Bytes datagram, const protocol::Address& from) {
  const AllocationCounter allocations;
  const FailingAllocations failing(machine.failing_allocations, fault_random_state_);
  server_->receive(datagram, from);
  server_allocations_ += allocations.count();
}

void Cluster::deliver(const Datagram& datagram) {
  if (datagram.to_server) {
    if (!server_stalled) inject(datagram.bytes(), datagram.client);
    return;
  }
  Client* client = client_at(datagram.client);
  if (client == nullptr || client->stalled) return;
  client->session->receive(datagram.bytes(), clock_of(*client));
  if (!client->playing()) client->due = now_;
}

void Cluster::run_server() {
  if (server_stalled) return;
  const AllocationCounter allocations;
  const FailingAllocations failing(machine.failing_allocations, fault_random_state_);
  server_->run_due(disk_stalled);
  server_allocations_ += allocations.count();
}

void Cluster::run_client(Client& client) {
  const auto pilot = [&](const protocol::View& view, sim::SeatId seat, std::size_t index) {
    return client.pilot ? client.pilot(view, seat, index)
                        : client.autopilots[index].fly(view, seat);
  };
  const Time due = client.session->update(clock_of(client), pilot,
                                          [&](Bytes datagram) { send_from(client, datagram); });
  KIRKWOOD_ASSERT(due > clock_of(client));  // or a real client would spin
  client.due = due == protocol::kNever
                   ? due
                   : client.started + std::chrono::ceil<Time>(due / client.clock_rate) + Time(1);
  for (const sim::Event& event : client.replica().events()) {
    if (client.on_event) client.on_event(event);
  }
  client.session->clear_events();
}

Time Cluster::next_event() const {
  Time next = network_.next_arrival();
  if (!server_stalled) next = std::min(next, server_->next_due());
  for (const Client& client : clients_) {
    if (!client.stalled) next = std::min(next, client.due);
  }
  return std::max(next, now_);
}

void Cluster::run_for(Time duration) {
  const Time end = now_ + duration;
  for (Time next = next_event(); next <= end; next = next_event()) {
    now_ = next;
    while (network_.next_arrival() <= now_) deliver(network_.take());
    run_server();
    for (Client& client : clients_) {
      if (!client.stalled && client.due <= now_) run_client(client);
    }
  }
  now_ = end;
}

bool Cluster::run_until(sim::FunctionRef<bool()> done, Time limit) {
  for (const Time end = now_ + limit; !done() && now_ < end;)
    run_for(protocol::duration_of_ticks(1));
  return done();
}

bool Cluster::run_until_joined(Time limit) {
  return run_until([&] { return std::ranges::all_of(clients_, &Client::playing); }, limit);
}

void Cluster::shut_down() {
  server_->begin_shutdown();
  const bool stopped = run_until([&] { return host().matches() == 0; }, std::chrono::seconds(1));
  KIRKWOOD_ASSERT(stopped);
  server_->write_recordings();
}

void Cluster::reload(server::ServerSettings settings) {
  settings_.take_live_settings(server::ServerSettings(settings));
  host().reload(std::move(settings));
  server_->wake();
}

void Cluster::ban(const server::PlayerStatus& player) {
  data.bans.push_back({.range = server::range_of_visitor(player.ip),
                       .newcomers_after = wall_time_at(now_),
                       .player = player.player_id,
                       .token = player.token});
  host().expel_banned();
}

void Cluster::restart(const std::function<void()>& meanwhile) {
  server_.reset();  // first, so that it lets go of its files
  if (meanwhile) meanwhile();
  settings_.resumed.clear();
  server_ = start_server(true);
}

}  // namespace kirkwood::tests

#include "client/game/finder.hpp"

#include <algorithm>

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::Time;

constexpr Time kCallInterval = 2s;
/// A server that has missed three calls is no longer on the network.
constexpr Time kLocalLifetime = 3 * kCallInterval + 1s;
constexpr Time kRetryPause = 3s;

}  // namespace

Finder::Finder(Platform& platform, std::function<void()> on_change)
    : on_change_(std::move(on_change)), driver_(platform.make_network_driver()) {
  driver_->start(*this);
}

Finder::~Finder() {
  driver_->stop();
  for (Probe& probe : probes_) hang_up(probe);
}

Finder::Probe& Finder::probe_for(const HostPort& server) {
  for (Probe& probe : probes_) {
    if (probe.found.address == server) return probe;
  }
  Probe& probe = probes_.emplace_back();
  probe.found.address = server;
  driver_->wake();
  return probe;
}

FoundServer Finder::ask(const HostPort& server, const std::string& password) {
  const std::lock_guard lock(mutex_);
  Probe& probe = probe_for(server);
  if (std::exchange(probe.password, password) != password) {
    probe.is_stale = true;
    probe.found.report.reset();
    probe.found.trouble.clear();
    driver_->wake();
  }
  return probe.found;
}

std::vector<FoundServer> Finder::search_local_network() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(searching_, true)) driver_->wake();
  std::vector<FoundServer> servers;
  for (const Probe& probe : probes_) {
    if (probe.found.is_local) servers.push_back(probe.found);
  }
  return servers;
}

Time Finder::poll(Time now) {
  std::unique_lock lock(mutex_);
  Time due = searching_ ? search(now) : protocol::kNever;
  for (Probe& probe : probes_) due = std::min(due, update(probe, now));
  const bool changed = std::exchange(changed_, false);
  lock.unlock();
  if (changed) on_change_();
  return due;
}

Time Finder::search(Time now) {
  if (now < next_call_) return next_call_;
  next_call_ = now + kCallInterval;
  if (search_port_ == nullptr) {
    sim::Result<std::unique_ptr<GuestPort>> port = driver_->listen({.bind = "0.0.0.0", .port = 0});
    if (!port) return next_call_;
    search_port_ = std::move(*port);
    search_port_->receive_with([this](Bytes datagram, const protocol::Path& from, Time time) {
      hear(datagram, from.remote, time);
    });
  }
  for (std::uint16_t i = 0; i < kPortsSearched; ++i)
    search_port_->broadcast(protocol::kDefaultPort + i, protocol::to_bytes(call_));
  for (Probe& probe : probes_) {
    if (now - probe.heard_locally_at > kLocalLifetime && std::exchange(probe.found.is_local, false))
      changed_ = true;
  }
  return next_call_;
}

void Finder::hear(Bytes datagram, const protocol::Address& from, Time now) {
  const auto challenge = protocol::read_layout<protocol::Challenge>(datagram);
  const sim::Result<HostPort> server = parse_host_port(from.text());
  if (!challenge || challenge->echo != protocol::echo_of(call_.ephemeral) || !server) return;
  const std::lock_guard lock(mutex_);
  const auto is_other_local = [&](const Probe& each) {
    return each.heard_locally_at != Time{} && each.found.address != *server;
  };
  if (std::cmp_greater_equal(std::ranges::count_if(probes_, is_other_local), kMostLocalServers))
    return;
  Probe& probe = probe_for(*server);
  probe.heard_locally_at = now;
  if (!std::exchange(probe.found.is_local, true)) changed_ = true;
}

void Finder::hang_up(Probe& probe) {
  if (probe.lister) probe.lister->leave([&](Bytes datagram) { probe.channel->send(datagram); });
  probe.channel.reset();
  probe.lister.reset();
}

void Finder::give_up(Probe& probe, std::string trouble, Time retry_at) {
  probe.found.report.reset();
  probe.found.trouble = std::move(trouble);
  probe.retry_at = retry_at;
  changed_ = true;
  hang_up(probe);
}

Time Finder::update(Probe& probe, Time now) {
  if (std::exchange(probe.is_stale, false)) {
    hang_up(probe);
    probe.retry_at = now;
  }
  if (probe.channel == nullptr) {
    if (now < probe.retry_at) return probe.retry_at;
    probe.channel = driver_->connect(probe.found.address, [&probe](Bytes datagram, Time time) {
      if (probe.lister) probe.lister->receive(datagram, time);
    });
  }
  if (!probe.lister) {
    const sim::Result<bool> open = probe.channel->open(now);
    if (!open) {
      give_up(probe, open.error().message, now + kRetryPause);
      return probe.retry_at;
    }
    if (!*open) return now + ServerChannel::kOpenPollInterval;
    probe.lister.emplace(protocol::SessionOptions{.password = probe.password}, now);
  }
  protocol::Lister& lister = *probe.lister;
  probe.channel->follow(protocol::SessionState::Connecting, lister.answered(), now);
  const Time due = lister.update(now, [&](Bytes datagram) { probe.channel->send(datagram); });
  if (std::optional<protocol::ServerReport> report = lister.take_report()) {
    probe.found.report = std::move(report);
    probe.found.trouble.clear();
    changed_ = true;
  }
  const std::optional<protocol::Closure>& closure = lister.closure();
  if (!closure) return due;
  // Trying a wrong password again would use up the address's guesses.
  const bool retries = closure->may_retry || probe.password.empty();
  give_up(probe, closure->explanation, retries ? now + kRetryPause : protocol::kNever);
  return probe.retry_at;
}

}  // namespace kirkwood::client

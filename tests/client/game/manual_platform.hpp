#pragma once

#include <algorithm>
#include <list>
#include <map>

#include "client/game/platform.hpp"

namespace kirkwood::tests {

/// A platform with no thread, socket or real clock. `run_for` moves a fake clock from deadline to
/// deadline, and its one hosted game is 20 ms from each guest.
class ManualPlatform final : public client::Platform {
 public:
  using Time = protocol::Time;

  std::unique_ptr<client::Driver> make_driver(const char* /*name*/) override {
    return make_network_driver();
  }
  std::unique_ptr<client::NetworkDriver> make_network_driver() override {
    return std::make_unique<Driver>(*this);
  }

  /// Returns how many polls that took.
  int run_for(Time time) {
    const Time end = now_ + time;
    for (int polls = 0;;) {
      const auto next = std::ranges::min_element(drivers_, {}, &Driver::due);
      const Time poll_due = next == drivers_.end() ? protocol::kNever : (*next)->due;
      const Time arrival_due = arrivals_.empty() ? protocol::kNever : arrivals_.begin()->first;
      now_ = std::clamp(std::min(poll_due, arrival_due), now_, end);
      if (arrival_due <= now_) {
        arrivals_.extract(arrivals_.begin()).mapped()();
      } else if (poll_due <= now_) {
        // Like a real driver, it is a little late, or a deadline that is rounded down would spin.
        (*next)->due = std::max((*next)->target->poll(now_), now_ + std::chrono::microseconds(50));
        ++polls;
      } else {
        return polls;
      }
    }
  }

 private:
  using Packet = std::vector<std::uint8_t>;

  struct Driver final : client::NetworkDriver {
    explicit Driver(ManualPlatform& its_platform) : platform(its_platform) {}

    Time now() const override { return platform.now_; }
    void start(client::Pollable& polled) override {
      target = &polled;
      platform.drivers_.push_back(this);
    }
    void wake() override { due = now(); }
    void stop() override { platform.drivers_.remove(this); }
    std::unique_ptr<client::ServerChannel> connect(
        const client::HostPort& /*server*/, client::ServerChannel::Receiver receiver) override {
      return std::make_unique<Channel>(*this, std::move(receiver));
    }
    sim::Result<std::unique_ptr<client::GuestPort>> listen(
        const client::Hosting& /*hosting*/) override {
      return {std::make_unique<Port>(*this)};
    }

    ManualPlatform& platform;
    client::Pollable* target = nullptr;
    Time due{};
  };

  struct Channel final : client::ServerChannel {
    Channel(Driver& its_driver, Receiver its_receiver)
        : driver(its_driver),
          receiver(std::move(its_receiver)),
          number(++driver.platform.channels_made_) {
      driver.platform.channels_[number] = this;
    }
    ~Channel() override { driver.platform.channels_.erase(number); }

    sim::Result<bool> open(Time /*now*/) override { return true; }
    void follow(protocol::SessionState /*state*/, bool /*answered*/, Time /*now*/) override {}
    std::string trouble() const override { return {}; }
    void send(protocol::Bytes datagram) override {
      driver.platform.later([&platform = driver.platform, from = number,
                             packet = Packet(datagram.begin(), datagram.end())] {
        if (platform.port_ == nullptr || !platform.port_->receiver) return;
        platform.port_->receiver(packet, {{protocol::ipv4({192, 0, 2, 1}), from}}, platform.now_);
        platform.port_->driver.wake();
      });
    }

    Driver& driver;
    Receiver receiver;
    std::uint16_t number;
  };

  struct Port final : client::GuestPort {
    explicit Port(Driver& its_driver) : driver(its_driver) { driver.platform.port_ = this; }
    ~Port() override { driver.platform.port_ = nullptr; }

    void receive_with(Receiver next) override { receiver = std::move(next); }
    void broadcast(std::uint16_t /*port*/, protocol::Bytes /*datagram*/) override {}
    std::uint16_t port() const override { return protocol::kDefaultPort; }
    std::vector<std::string> addresses() const override { return {}; }
    void send(const protocol::Path& path, protocol::Bytes datagram) override {
      driver.platform.later([&platform = driver.platform, to = path.remote.port,
                             packet = Packet(datagram.begin(), datagram.end())] {
        if (!platform.channels_.contains(to)) return;
        platform.channels_[to]->receiver(packet, platform.now_);
        platform.channels_[to]->driver.wake();
      });
    }

    Driver& driver;
    Receiver receiver;
  };

  void later(std::function<void()> arrival) {
    arrivals_.emplace(now_ + std::chrono::milliseconds(20), std::move(arrival));
  }

  Time now_ = std::chrono::hours(1);
  std::list<Driver*> drivers_;
  std::multimap<Time, std::function<void()>> arrivals_;
  std::map<std::uint16_t, Channel*> channels_;
  std::uint16_t channels_made_ = 0;
  Port* port_ = nullptr;
};

}  // namespace kirkwood::tests

#include "client/web/browser_platform.hpp"

#include <algorithm>

#include "client/web/page_calls.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using protocol::Time;

constexpr Time kRetryInterval = 500ms;
/// A socket may stay open, or opening, long after its way to the server has gone.
constexpr Time kQuietLimit = 4s;
constexpr Time kFirstContactLimit = 10s;
constexpr const char* kNoSocket = "the server's WebSocket does not answer";

}  // namespace

class BrowserPlatform::WebSocketChannel final : public ServerChannel {
 public:
  WebSocketChannel(BrowserPlatform& platform, Driver& driver, Receiver receiver)
      : platform_(platform), driver_(driver), receiver_(std::move(receiver)) {
    platform_.channel_ = this;
    reopen(made_at_);
  }

  ~WebSocketChannel() override {
    if (platform_.channel_ != this) return;
    platform_.channel_ = nullptr;
    page_close_socket();
  }

  sim::Result<bool> open(Time now) override {
    if (state_ == State::Open) return true;
    if (now - made_at_ > kFirstContactLimit) return sim::Error{kNoSocket};
    if (state_ == State::Closed && now - active_at_ > kRetryInterval) reopen(now);
    return false;
  }

  void follow(protocol::SessionState /*state*/, bool /*answered*/, Time now) override {
    if (now - active_at_ > (state_ == State::Closed ? kRetryInterval : kQuietLimit)) reopen(now);
  }

  void send(Bytes datagram) override { page_send(datagram.data(), datagram.size()); }
  std::string trouble() const override { return state_ == State::Open ? "" : kNoSocket; }

  void receive(Bytes datagram) {
    active_at_ = driver_.now();
    receiver_(datagram, active_at_);
    driver_.wake();
  }

  void note_socket(bool open) {
    state_ = open ? State::Open : State::Closed;
    active_at_ = driver_.now();
    driver_.wake();
  }

 private:
  enum class State : std::uint8_t { Opening, Open, Closed };

  void reopen(Time now) {
    state_ = State::Opening;
    active_at_ = now;
    page_open_socket();
  }

  BrowserPlatform& platform_;
  Driver& driver_;
  Receiver receiver_;
  State state_ = State::Opening;
  const Time made_at_ = driver_.now();
  Time active_at_{};  ///< When it last changed its state or heard anything.
};

class BrowserPlatform::CallbackDriver final : public NetworkDriver {
 public:
  explicit CallbackDriver(BrowserPlatform& platform) : platform_(platform) {}
  ~CallbackDriver() override { stop(); }

  Time now() const override { return os::steady_now(); }
  void start(Pollable& target) override {
    target_ = &target;
    platform_.drivers_.push_back(this);
  }
  void wake() override { due_ = {}; }
  void stop() override { std::ranges::replace(platform_.drivers_, this, nullptr); }

  std::unique_ptr<ServerChannel> connect(const HostPort& /*server*/,
                                         ServerChannel::Receiver receiver) override {
    return std::make_unique<WebSocketChannel>(platform_, *this, std::move(receiver));
  }

  sim::Result<std::unique_ptr<GuestPort>> listen(const Hosting& /*hosting*/) override {
    return sim::Error{"a browser cannot host a game; make a room on the server instead"};
  }

  Time due() const { return due_; }

  void poll_if_due() {
    if (now() < due_) return;
    due_ = protocol::kNever;  // A wake during the poll brings it forward again.
    const Time wanted = target_->poll(now());
    due_ = std::min(due_, wanted);
  }

 private:
  BrowserPlatform& platform_;
  Pollable* target_ = nullptr;
  Time due_{};
};

std::unique_ptr<Driver> BrowserPlatform::make_driver(const char* /*name*/) {
  return make_network_driver();
}

std::unique_ptr<NetworkDriver> BrowserPlatform::make_network_driver() {
  return std::make_unique<CallbackDriver>(*this);
}

void BrowserPlatform::poll_due() {
  // By index, since a poll may start another driver.
  for (std::size_t i = 0; i < drivers_.size(); ++i) {
    if (drivers_[i] != nullptr) drivers_[i]->poll_if_due();
  }
  std::erase(drivers_, nullptr);
}

Time BrowserPlatform::next_due() const {
  Time due = protocol::kNever;
  for (const CallbackDriver* driver : drivers_) {
    if (driver != nullptr) due = std::min(due, driver->due());
  }
  return due;
}

void BrowserPlatform::receive(Bytes datagram) {
  if (channel_ != nullptr) channel_->receive(datagram);
}

void BrowserPlatform::note_socket(bool open) {
  if (channel_ != nullptr) channel_->note_socket(open);
}

}  // namespace kirkwood::client

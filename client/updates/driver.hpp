#pragma once

// How play and replays move on without owning a thread or a clock. Each is a `Pollable`: it does
// what is due at the time that it is given, and says when it next has work. A `Driver` does the
// waiting. On the desktop that is a thread that sleeps; in a test it is a loop over a fake clock.

#include "protocol/net/time.hpp"

namespace kirkwood::client {

class Pollable {
 public:
  virtual ~Pollable() = default;

  /// Never waits. Returns when to call again at the latest, or `kNever` if only a `wake` or a
  /// datagram can give it work. Calling it early does no harm.
  virtual protocol::Time poll(protocol::Time now) = 0;
};

class Driver {
 public:
  virtual ~Driver() = default;

  /// On any thread: the clock by which it polls.
  virtual protocol::Time now() const = 0;

  /// Once. The first poll comes soon, but never within this call.
  virtual void start(Pollable& target) = 0;
  /// On any thread: asks for a poll soon, but never within this call.
  virtual void wake() = 0;
  /// When this returns, no poll is under way or will come.
  virtual void stop() = 0;
};

}  // namespace kirkwood::client

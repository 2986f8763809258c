#pragma once

// Why a client was refused or has gone, in words for logs and metrics. They must never change.

#include <array>
#include <cstdint>

#include "protocol/wire/farewell.hpp"

namespace kirkwood::server {

/// Values below `Kicked` are those of `protocol::Reason`. The rest have no reason of their own on
/// the wire, where only a goodbye's text tells them apart.
enum class Cause : std::uint8_t {
  Kicked = 14,
  Banned,
  Closed,
  Draining,
  Overloaded,  ///< Reported as `Full`.
  WrongGuess,  ///< A password was given, and is wrong. Reported as `WrongPassword`.
};

constexpr std::array kCauseNames = {"other",         "full",          "wrong_password",
                                    "other_version", "shutting_down", "too_many_attempts",
                                    "bad_request",   "replaced",      "timed_out",
                                    "left",          "restarting",    "removed",
                                    "remade",        "host_left",     "kicked",
                                    "banned",        "closed",        "draining"};
static_assert(static_cast<int>(protocol::Reason::MAX) + 1 == static_cast<int>(Cause::Kicked));

constexpr Cause cause_of(protocol::Reason reason) {
  return static_cast<Cause>(reason);
}

/// Its place in `kCauseNames`.
constexpr std::size_t index_of(Cause cause) {
  if (cause == Cause::Overloaded) return static_cast<std::size_t>(protocol::Reason::Full);
  if (cause == Cause::WrongGuess) return static_cast<std::size_t>(protocol::Reason::WrongPassword);
  return static_cast<std::size_t>(cause);
}

constexpr const char* name_of(Cause cause) {
  return kCauseNames[index_of(cause)];
}

}  // namespace kirkwood::server

#pragma once

// A fuzzer's input is a script of steps. A marker parts them, and not a length, so that inserting
// or removing bytes disturbs one step only. Each step starts with a control byte.

#include <vector>

#include "tests/server/puppets.hpp"

namespace kirkwood::tests {

/// How a step's bytes reach the program.
enum class Route : std::uint8_t {
  Raw,        ///< As they are.
  Addressed,  ///< With the cookie, connection id or echo that gets them past the first check.
  Sealed,     ///< Encrypted with the connection's real key.
  Other,      ///< To a server: sealed by a second client. To a client: as a stream message.
};

struct Step {
  Route route = Route::Raw;
  bool moved = false;     ///< From another address; only a server can tell.
  std::uint8_t wait = 0;  ///< Ticks that pass afterwards, or kLongWait.
  Packet bytes;
};

/// Several seconds pass at once, so that connections expire.
constexpr std::uint8_t kLongWait = 7;

/// Takes any bytes, and gives at most 64 steps.
std::vector<Step> read_script(protocol::Bytes input);
Packet write_script(const std::vector<Step>& steps);

/// How far a script got, to check that the seeds reach what they are meant to.
struct Reach {
  bool joined = false;
  std::size_t ticks = 0;  ///< That a room ran, or that the autopilot flew.
};

/// Plays a script to a new server, or a new client. Aborts if that breaks a promise.
Reach play_to_server(protocol::Bytes input);
Reach play_to_client(protocol::Bytes input);

/// The small, busy match that the server plays.
server::ServerSettings fuzzed_settings();

struct Seeds {
  std::vector<Packet> for_server;
  std::vector<Packet> for_client;
};

/// Scripts of what a real client and a real server say to each other.
Seeds record_seeds();

}  // namespace kirkwood::tests

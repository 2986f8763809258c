#pragma once

#include <cstdint>
#include <string>

namespace kirkwood::protocol {

/// Why a connection or a session is over.
enum class EndCause : std::uint8_t {
  Other,  ///< The server's own words say why, as after a kick or a ban.

  // What the client finds out by itself.
  Left,
  InvalidJoin,  ///< It failed `check_join`, and was never sent.
  NoAnswer,
  ConnectionLost,
  WrongServerKey,
  BrokenProtocol,

  // What the server says.
  ServerPassword,  ///< Wrong or missing.
  RoomPassword,    ///< Likewise.
  Full,
  RoomFull,  ///< It has too few seats, and may still be watched.
  OtherVersion,
  ShuttingDown,
  Restarting,
  TooManyAttempts,
  BadRequest,
  Replaced,
  Removed,
  Remade,  ///< The room's owner has set it up anew, and it expects everyone back.
  HostLeft,
};

/// Code goes by the cause. The explanation is only for the player to read.
struct Ending {
  EndCause cause = EndCause::Other;
  std::string explanation;

  bool wants_password() const {
    return cause == EndCause::ServerPassword || cause == EndCause::RoomPassword;
  }
};

}  // namespace kirkwood::protocol

#include "protocol/wire/farewell.hpp"

#include "sim/base/text.hpp"

namespace kirkwood::protocol {
namespace {

constexpr std::size_t kMaxDetailBytes = 200;

const char* meaning(Reason reason) {
  switch (reason) {
    case Reason::Full:
      return "the server is full";
    case Reason::WrongPassword:
      return "wrong password";
    case Reason::OtherVersion:
      return "the server speaks another protocol version";
    case Reason::ShuttingDown:
      return "the server is shutting down";
    case Reason::TooManyAttempts:
      return "too many attempts from this address";
    case Reason::BadRequest:
      return "the server cannot grant the request";
    case Reason::Replaced:
      return "the same player joined from somewhere else";
    case Reason::TimedOut:
      return "the connection timed out";
    case Reason::Left:
      return "left the game";
    case Reason::Restarting:
      return "the server is shutting down, and will carry the match on when it starts again";
    case Reason::Removed:
      return "the room's owner removed you";
    case Reason::Remade:
      return "the room is being set up anew";
    case Reason::HostLeft:
      return "the host left";
    case Reason::Other:
      break;
  }
  return "the server ended the connection";
}

}  // namespace

Bytes write_goodbye(Builder& builder, Reason reason, std::string_view detail, bool of_room) {
  builder.Clear();
  const auto goodbye = wire::CreateGoodbye(
      builder, reason, builder.text(detail.substr(0, kMaxDetailBytes)), of_room);
  wire::SnapshotBuilder snapshot(builder);
  snapshot.add_goodbye(goodbye);
  return builder.finish(snapshot.Finish());
}

Bytes write_wait_notice(Builder& builder, std::string_view reason) {
  builder.Clear();
  const auto text = builder.text(reason.substr(0, kMaxDetailBytes));
  wire::SnapshotBuilder snapshot(builder);
  snapshot.add_wait_reason(text);
  return builder.finish(snapshot.Finish());
}

std::string read_wait_reason(std::string_view text) {
  return text.empty() ? "the server is busy" : sim::to_plain_text(text.substr(0, kMaxDetailBytes));
}

std::string explain(Reason reason, std::string_view detail) {
  if (detail.empty()) return meaning(reason);
  return meaning(reason) + (": " + sim::to_plain_text(detail.substr(0, kMaxDetailBytes)));
}

}  // namespace kirkwood::protocol

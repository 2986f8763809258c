#pragma once

#include <cstdint>

#include "protocol/view/fixed_text.hpp"
#include "sim/base/units.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::protocol {

using ChatText = FixedText<160>;

/// The values are part of the wire protocol.
enum class ChatKind : std::uint8_t { All, Team, Notice };

struct ChatLine {
  ChatKind kind = ChatKind::Notice;
  sim::SeatId seat = sim::kNoSeat;  ///< None for a spectator or the server.
  sim::Name name;
  ChatText text;
  sim::Team team = sim::Team::None;  ///< The speaker's when the line came. It is not on the wire.
  bool is_result = false;  ///< A notice of one's new rating or place, for the results screen.
};

/// The newest lines, numbered from 0 in the order in which they came. Never allocates.
class ChatLog {
 public:
  static constexpr std::size_t kKept = 32;

  void add(const ChatLine& line) { lines_[end_++ % kKept] = line; }

  /// Lines from `begin` to before `end` can be read.
  std::uint64_t begin() const { return end_ - std::min<std::uint64_t>(end_, kKept); }
  std::uint64_t end() const { return end_; }
  const ChatLine& operator[](std::uint64_t number) const { return lines_[number % kKept]; }

 private:
  std::array<ChatLine, kKept> lines_{};
  std::uint64_t end_ = 0;
};

}  // namespace kirkwood::protocol

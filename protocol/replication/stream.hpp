#pragma once

// The reliable, ordered stream from server to client. Messages, each behind its size, are cut into
// numbered segments that ride in snapshots. Only making either end allocates.

#include <array>
#include <optional>
#include <vector>

#include "protocol/net/address.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::protocol {

constexpr std::size_t kSegmentBytes = 384;
/// Segments that may be unacknowledged at once.
constexpr std::size_t kStreamWindow = 64;
constexpr std::size_t kMaxMessageBytes = 16'384;

struct SegmentData {
  std::size_t size = 0;
  std::array<std::uint8_t, kSegmentBytes> bytes{};
};

class StreamWriter {
 public:
  struct Outgoing {
    std::uint64_t number;  ///< The wire carries its low 16 bits.
    Bytes bytes;
  };

  /// False, with nothing written, if the window has no room for the message now.
  [[nodiscard]] bool write(Bytes message);

  /// Marks the oldest segment that needs sending as sent, unless it is over `most_bytes`.
  std::optional<Outgoing> take(std::size_t most_bytes);
  void settle(std::uint64_t number, bool delivered);

  bool has_unsent() const;
  /// Segments are numbered from 0: all below `delivered` have arrived, and `written` is the next.
  std::uint64_t delivered() const { return first_; }
  std::uint64_t written() const { return end_; }

 private:
  /// Only a segment that was never sent may grow.
  enum class State : std::uint8_t { Fresh, InFlight, Lost, Delivered };
  struct Segment : SegmentData {
    State state = State::Fresh;
  };

  void append(Bytes bytes);
  Segment& at(std::uint64_t number) { return ring_[number % kStreamWindow]; }
  bool needs_sending(std::uint64_t number) const;

  std::vector<Segment> ring_ = std::vector<Segment>(kStreamWindow);
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
};

class StreamReader {
 public:
  /// Takes segments in any order, any number of times, and hands over each message that becomes
  /// whole, 8-aligned. Returns false if the stream breaks a limit, and is then of no more use.
  [[nodiscard]] bool receive(std::uint16_t number, Bytes bytes, sim::FunctionRef<void(Bytes)> use);

 private:
  bool consume(Bytes bytes, sim::FunctionRef<void(Bytes)> use);

  std::vector<SegmentData> ring_ = std::vector<SegmentData>(kStreamWindow);
  std::uint16_t next_ = 0;
  std::vector<std::uint8_t> message_ = std::vector<std::uint8_t>(kMaxMessageBytes);
  std::size_t size_bytes_read_ = 0;
  std::size_t message_size_ = 0;
  std::size_t message_read_ = 0;
};

}  // namespace kirkwood::protocol

#include "protocol/replication/stream.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/assert.hpp"

namespace kirkwood::protocol {

bool StreamWriter::write(Bytes message) {
  KIRKWOOD_ASSERT(message.size() <= kMaxMessageBytes);
  const std::array size{static_cast<std::uint8_t>(message.size()),
                        static_cast<std::uint8_t>(message.size() >> 8)};
  if (size.size() + message.size() > (kStreamWindow - (end_ - first_)) * kSegmentBytes)
    return false;
  append(size);
  append(message);
  return true;
}

void StreamWriter::append(Bytes bytes) {
  while (!bytes.empty()) {
    if (end_ == first_ || at(end_ - 1).state != State::Fresh ||
        at(end_ - 1).size == kSegmentBytes) {
      at(end_).size = 0;
      at(end_++).state = State::Fresh;
    }
    Segment& last = at(end_ - 1);
    const std::size_t count = std::min(bytes.size(), kSegmentBytes - last.size);
    std::copy_n(bytes.begin(), count, last.bytes.begin() + last.size);
    last.size += count;
    bytes = bytes.subspan(count);
  }
}

bool StreamWriter::needs_sending(std::uint64_t number) const {
  const State state = ring_[number % kStreamWindow].state;
  return state == State::Fresh || state == State::Lost;
}

bool StreamWriter::has_unsent() const {
  for (std::uint64_t number = first_; number < end_; ++number) {
    if (needs_sending(number)) return true;
  }
  return false;
}

std::optional<StreamWriter::Outgoing> StreamWriter::take(std::size_t most_bytes) {
  for (std::uint64_t number = first_; number < end_; ++number) {
    if (!needs_sending(number)) continue;
    Segment& segment = at(number);
    if (segment.size > most_bytes) break;
    segment.state = State::InFlight;
    return Outgoing{number, {segment.bytes.data(), segment.size}};
  }
  return std::nullopt;
}

void StreamWriter::settle(std::uint64_t number, bool delivered) {
  KIRKWOOD_ASSERT(number >= first_ && number < end_);
  at(number).state = delivered ? State::Delivered : State::Lost;
  while (first_ < end_ && at(first_).state == State::Delivered) ++first_;
}

bool StreamReader::receive(std::uint16_t number, Bytes bytes, sim::FunctionRef<void(Bytes)> use) {
  if (bytes.empty() || bytes.size() > kSegmentBytes) return false;
  if (static_cast<std::uint16_t>(number - next_) >= kStreamWindow) return true;  // seen before
  SegmentData& slot = ring_[number % kStreamWindow];
  slot.size = bytes.size();
  std::copy(bytes.begin(), bytes.end(), slot.bytes.begin());
  while (ring_[next_ % kStreamWindow].size > 0) {
    SegmentData& ready = ring_[next_++ % kStreamWindow];
    if (!consume({ready.bytes.data(), std::exchange(ready.size, 0)}, use)) return false;
  }
  return true;
}

bool StreamReader::consume(Bytes bytes, sim::FunctionRef<void(Bytes)> use) {
  for (const std::uint8_t byte : bytes) {
    if (size_bytes_read_ < 2) {
      message_size_ |= std::size_t{byte} << (8 * size_bytes_read_++);
    } else if (message_size_ > kMaxMessageBytes) {
      return false;
    } else {
      message_[message_read_++] = byte;
    }
    if (size_bytes_read_ == 2 && message_read_ == message_size_) {
      use({message_.data(), message_size_});
      size_bytes_read_ = message_size_ = message_read_ = 0;
    }
  }
  return true;
}

}  // namespace kirkwood::protocol

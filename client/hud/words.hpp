#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

namespace kirkwood::client {

/// A short text put together on the stack. What doesn't fit is left out.
class Words {
 public:
  Words& operator<<(std::string_view text) {
    size_ += text.copy(bytes_.data() + size_, bytes_.size() - size_);
    return *this;
  }
  Words& operator<<(std::uint64_t number) {
    std::array<char, 20> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return *this << std::string_view(digits.data(), end - digits.data());
  }
  operator std::string_view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, 256> bytes_{};
  std::size_t size_ = 0;
};

}  // namespace kirkwood::client

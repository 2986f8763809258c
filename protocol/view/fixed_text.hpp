#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "sim/base/text.hpp"

namespace kirkwood::protocol {

/// Plain text that is held without allocating.
template <std::size_t kBytes>
class FixedText {
 public:
  static constexpr std::size_t kMaxBytes = kBytes;

  FixedText() = default;
  /// Empty unless all of `text` is plain and fits.
  explicit FixedText(std::string_view text) {
    if (text.size() <= kBytes && sim::is_plain_text(text)) size_ = text.copy(bytes_.data(), kBytes);
  }

  std::string_view view() const { return {bytes_.data(), size_}; }
  bool empty() const { return size_ == 0; }
  bool operator==(const FixedText&) const = default;

 private:
  std::array<char, kBytes> bytes_{};
  std::size_t size_ = 0;
};

}  // namespace kirkwood::protocol

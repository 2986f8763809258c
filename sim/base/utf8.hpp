#pragma once

// The one decoder of UTF-8. Names, files and the canvas all read text through it.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::sim {

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;
};

/// The code point that `text` starts with. None if it is empty, or starts with a malformed
/// sequence: one that is cut short, overlong, a surrogate or beyond U+10FFFF. Does not allocate.
std::optional<CodePoint> first_code_point(std::string_view text);

bool is_utf8(std::string_view text);

std::string utf8_of(char32_t character);

}  // namespace kirkwood::sim

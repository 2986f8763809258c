#include "sim/base/utf8.hpp"

#include <utf8proc.h>

#include <array>

namespace kirkwood::sim {

std::optional<CodePoint> first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t bytes =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &value);
  if (bytes <= 0) return std::nullopt;
  return CodePoint{static_cast<char32_t>(value), static_cast<std::size_t>(bytes)};
}

bool is_utf8(std::string_view text) {
  while (const std::optional<CodePoint> code = first_code_point(text))
    text.remove_prefix(code->bytes);
  return text.empty();
}

std::string utf8_of(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

}  // namespace kirkwood::sim

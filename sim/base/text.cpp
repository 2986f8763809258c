#include "sim/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace kirkwood::sim {
namespace {

// Names pass through this in the step, so it is part of the rules. A stricter check belongs where a
// join is read.
bool is_plain(std::uint32_t code) {
  const auto within = [code](std::uint32_t low, std::uint32_t high) {
    return code >= low && code <= high;
  };
  return !(code < 0x20 || within(0x7F, 0x9F) || code == 0x061C || within(0x200E, 0x200F) ||
           within(0x2028, 0x202E) || within(0x2066, 0x2069) || within(0xD800, 0xDFFF) ||
           code > 0x10FFFF);
}

/// The length of the plain character that starts `text`, or 0 if there is none.
std::size_t plain_character_bytes(std::string_view text) {
  constexpr std::array<std::uint32_t, 5> kSmallestCode = {0, 0, 0x80, 0x800, 0x10000};
  if (text.empty()) return 0;
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) return is_plain(lead) ? 1 : 0;
  if (lead < 0xC0 || lead >= 0xF8) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < size) return 0;
  std::uint32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto byte = static_cast<std::uint8_t>(text[i]);
    if ((byte & 0xC0) != 0x80) return 0;
    code = (code << 6) | (byte & 0x3FU);
  }
  return code >= kSmallestCode[size] && is_plain(code) ? size : 0;
}

std::string_view plain_prefix(std::string_view text) {
  std::size_t end = 0;
  while (const std::size_t size = plain_character_bytes(text.substr(end))) end += size;
  return text.substr(0, end);
}

}  // namespace

bool is_plain_text(std::string_view text) {
  return plain_prefix(text).size() == text.size();
}

std::string to_plain_text(std::string_view text) {
  std::string plain;
  while (true) {
    const std::string_view prefix = plain_prefix(text);
    plain += prefix;
    if (prefix.size() == text.size()) return plain;
    plain += '?';
    text.remove_prefix(prefix.size() + 1);
  }
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + '"';
}

std::string number_text(double value) {
  if (std::abs(value) < 1e15 && value == std::floor(value)) {
    return std::to_string(static_cast<std::int64_t>(value));
  }
  std::array<char, 32> digits{};
  char* const first = digits.data();
  char* const last = first + digits.size();
  return {first, std::abs(value) < 1e30 ? std::to_chars(first, last, static_cast<float>(value)).ptr
                                        : std::to_chars(first, last, value).ptr};
}

Name Name::from(std::string_view text) {
  const std::string_view kept = plain_prefix(text.substr(0, kMaxBytes));
  Name name;
  std::copy(kept.begin(), kept.end(), name.bytes.begin());
  return name;
}

std::string_view Name::view() const {
  const std::string_view padded(bytes.data(), bytes.size());
  return padded.substr(0, padded.find('\0'));
}

}  // namespace kirkwood::sim

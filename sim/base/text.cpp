#include "sim/base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "sim/base/utf8.hpp"

namespace kirkwood::sim {
namespace {

// Names pass through this in the step, so it is part of the rules. A stricter check belongs where a
// join is read.
bool is_plain(std::uint32_t code) {
  const auto within = [code](std::uint32_t low, std::uint32_t high) {
    return code >= low && code <= high;
  };
  return !(code < 0x20 || within(0x7F, 0x9F) || code == 0x061C || within(0x200E, 0x200F) ||
           within(0x2028, 0x202E) || within(0x2066, 0x2069));
}

std::string_view plain_prefix(std::string_view text) {
  std::size_t end = 0;
  while (const std::optional<CodePoint> code = first_code_point(text.substr(end))) {
    if (!is_plain(code->value)) break;
    end += code->bytes;
  }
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

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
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

#include "client/net/identity_code.hpp"

#include <algorithm>

#include "sim/base/utf8.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::client {
namespace {

constexpr std::string_view kCodeDigits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::string_view kLinkMark = "#identity=";
constexpr std::size_t kDigitBits = 5;
constexpr std::size_t kGroupLength = 4;

/// The secret, and then its checksum.
using CodeBytes = std::array<std::uint8_t, sizeof(protocol::Key) + 3>;
constexpr std::size_t kCodeLength = sizeof(CodeBytes) * 8 / kDigitBits;

CodeBytes with_checksum(const protocol::Key& secret) {
  const protocol::Key digest =
      protocol::hmac_sha256(secret, protocol::bytes_of("kirkwood identity code"));
  CodeBytes bytes{};
  std::ranges::copy(secret, bytes.begin());
  std::copy_n(digest.begin(), bytes.size() - secret.size(), bytes.begin() + secret.size());
  return bytes;
}

/// Spaces, the many dashes of word processors, and what a sentence or a mail puts around a code.
bool is_code_separator(char32_t point) {
  return std::u32string_view(U" -_.,<>\u00AD\u2212").find(point) != std::u32string_view::npos ||
         (point >= U'\u2010' && point <= U'\u2015');
}

/// Of a letter in either case. None if no code has it.
std::optional<std::uint8_t> code_digit(char32_t point) {
  if (point >= 'a' && point <= 'z') point -= 'a' - 'A';
  if (point == 'O') point = '0';
  if (point == 'I' || point == 'L') point = '1';
  const std::size_t value =
      point < 0x80 ? kCodeDigits.find(static_cast<char>(point)) : std::string_view::npos;
  if (value == std::string_view::npos) return std::nullopt;
  return static_cast<std::uint8_t>(value);
}

}  // namespace

std::string identity_code(const protocol::Key& secret) {
  const CodeBytes bytes = with_checksum(secret);
  std::string code;
  for (std::size_t place = 0; place < kCodeLength; ++place) {
    std::size_t value = 0;
    for (std::size_t bit = place * kDigitBits; bit < (place + 1) * kDigitBits; ++bit)
      value = value << 1 | (bytes[bit / 8] >> (7 - bit % 8) & 1);
    if (place > 0 && place % kGroupLength == 0) code += '-';
    code += kCodeDigits[value];
  }
  return code;
}

std::string identity_link(const std::string& page_url, const protocol::Key& secret) {
  return page_url + std::string(kLinkMark) + identity_code(secret);
}

std::optional<std::string> code_in_link(std::string_view text) {
  const std::string link = sim::typed_word(text);
  const std::size_t mark = link.find(kLinkMark);
  if (mark == std::string::npos) return std::nullopt;
  return sim::percent_decoded(link.substr(mark + kLinkMark.size()));
}

sim::Result<protocol::Key> typed_identity(std::string_view text) {
  const std::string line = sim::on_one_line(text);
  const std::string code = sim::typed_word(code_in_link(line).value_or(line));
  if (code.find("://") != std::string::npos) return sim::Error{"that link holds no identity"};
  std::vector<std::uint8_t> digits;
  for (std::string_view rest = code; !rest.empty();) {
    const sim::CodePoint point = sim::first_code_point(rest).value_or(sim::CodePoint{.bytes = 1});
    rest.remove_prefix(point.bytes);
    if (is_code_separator(point.value)) continue;
    const std::optional<std::uint8_t> digit = code_digit(point.value);
    if (!digit) {
      return sim::Error{"a code has only digits and the letters A to Z without U, so group " +
                        std::to_string(digits.size() / kGroupLength + 1) + " is mistyped"};
    }
    digits.push_back(*digit);
  }
  if (digits.size() != kCodeLength) {
    return sim::Error{"a code has " + std::to_string(kCodeLength) +
                      " letters and digits, but that has " + std::to_string(digits.size())};
  }
  CodeBytes bytes{};
  for (std::size_t bit = 0; bit < kCodeLength * kDigitBits; ++bit) {
    const unsigned set = digits[bit / kDigitBits] >> (kDigitBits - 1 - bit % kDigitBits) & 1;
    bytes[bit / 8] |= set << (7 - bit % 8);
  }
  protocol::Key secret{};
  std::copy_n(bytes.begin(), secret.size(), secret.begin());
  if (bytes != with_checksum(secret))
    return sim::Error{"that code has a typing mistake; compare it with the other device's"};
  return secret;
}

std::string identity_tag(const protocol::Key& secret) {
  return identity_code(protocol::hmac_sha256(secret, protocol::bytes_of("kirkwood identity tag")))
      .substr(0, kGroupLength);
}

}  // namespace kirkwood::client

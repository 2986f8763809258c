#include "server/names.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <span>

#include "protocol/secure/crypto.hpp"
#include "sim/base/assert.hpp"

namespace kirkwood::server {
namespace {

/// No character decomposes into more than six times its bytes.
constexpr std::size_t kMaxCodePoints = 6 * sim::Name::kMaxBytes;
using KeyBuffer = std::array<char32_t, kMaxCodePoints>;

std::u32string_view fold(std::string_view name, KeyBuffer& key) {
  std::array<utf8proc_int32_t, kMaxCodePoints> codes{};
  const utf8proc_ssize_t count =
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                         codes.data(), std::ssize(codes),
                         static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                        UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  KIRKWOOD_ASSERT(count >= 0 && count <= std::ssize(codes));
  std::size_t size = 0;
  bool gap = false;
  for (const utf8proc_int32_t code : std::span(codes).first(count)) {
    constexpr utf8proc_int32_t kBlankBraillePattern = 0x2800;
    if (utf8proc_category(code) == UTF8PROC_CATEGORY_ZS || code == kBlankBraillePattern) {
      gap = size > 0;
      continue;
    }
    if (std::exchange(gap, false)) key[size++] = U' ';
    key[size++] = static_cast<char32_t>(code);
  }
  return {key.data(), size};
}

sim::Name numbered(std::string_view name, unsigned number) {
  std::array<char, 8> digits{' '};
  const std::string_view suffix(
      digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr);
  sim::Name result = sim::Name::from(name.substr(0, sim::Name::kMaxBytes - suffix.size()));
  suffix.copy(result.bytes.data() + result.view().size(), suffix.size());
  return result;
}

}  // namespace

std::u32string name_key(std::string_view name) {
  KeyBuffer key;
  return std::u32string(fold(name, key));
}

std::size_t name_hash(std::string_view name) {
  KeyBuffer key;
  return std::hash<std::u32string_view>()(fold(name, key));
}

sim::Name distinct_name(const sim::Name& name, sim::FunctionRef<bool(std::size_t)> is_taken) {
  std::string_view stem = trimmed_name(name.view());
  unsigned number = 1;
  if (stem.size() > 2 && stem[stem.size() - 2] == ' ' && stem.back() >= '1' && stem.back() <= '9') {
    number = stem.back() - '0';
    stem.remove_suffix(2);
  }
  sim::Name candidate = name;
  // Numbers are drawn once the first hundred are taken, so that a crowd of namesakes costs little.
  constexpr unsigned kCountedUpTo = 100;
  unsigned drawn_below = kCountedUpTo;
  while (is_taken(name_hash(candidate.view()))) {
    if (number >= kCountedUpTo) drawn_below = std::min(2 * drawn_below, 999'000U);
    number =
        number < kCountedUpTo ? number + 1 : kCountedUpTo + protocol::random_u32() % drawn_below;
    candidate = numbered(stem, number);
  }
  return candidate;
}

std::string_view trimmed_name(std::string_view name) {
  const std::size_t first = name.find_first_not_of(' ');
  if (first == std::string_view::npos) return name;
  return name.substr(first, name.find_last_not_of(' ') + 1 - first);
}

}  // namespace kirkwood::server

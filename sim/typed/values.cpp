#include "sim/typed/values.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::sim {
namespace {

constexpr std::size_t kMostBytesShown = 60;

/// Takes out the separators of `1,000,000`. Those of `1,5` stay, so that it is refused.
std::string without_thousands_separators(std::string digits) {
  const std::size_t first = digits.find_first_of(", _");
  if (first == 0 || first > 3 || digits[0] == '0' || (digits.size() - first) % 4 != 0) {
    return digits;
  }
  std::string joined = digits.substr(0, first);
  for (std::size_t at = first; at < digits.size(); at += 4) {
    if (digits[at] != digits[first]) return digits;
    joined.append(digits, at + 1, 3);
  }
  return joined;
}

}  // namespace

std::string typed_word(std::string_view text) {
  return lowered(with_plain_characters(unwrapped(text)));
}

std::optional<std::uint64_t> typed_whole(std::string_view text, std::uint64_t least,
                                         std::uint64_t most) {
  std::string digits = typed_word(text);
  if (digits.starts_with('+')) digits.erase(0, 1);
  if (digits.ends_with(".0")) digits.resize(digits.size() - 2);
  digits = without_thousands_separators(std::move(digits));
  std::uint64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) return std::nullopt;
  return value;
}

std::optional<double> typed_number(std::string_view text) {
  const std::string word = typed_word(text);
  char* stop = nullptr;
  const double value = std::strtod(word.c_str(), &stop);
  if (word.empty() || stop != word.data() + word.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::string typed_name(std::string_view text, std::size_t max_bytes) {
  return std::string(trimmed(cut_to_fit(trimmed(text), max_bytes)));
}

std::string password_in_variable(std::string_view value) {
  const std::string_view inner = unquoted(trimmed(value));
  const bool is_quoted = inner.size() < trimmed(value).size();
  return std::string(is_quoted ? inner : without_line_ending(value));
}

Result<std::string> typed_address(std::string_view text, std::string_view scheme) {
  std::string address = with_plain_characters(unwrapped(text));
  if (const std::size_t end = address.find("://"); end != std::string::npos) {
    if (lowered(address.substr(0, end)) != scheme) {
      return Error{shown(address) + " must start with the host, or with " + std::string(scheme) +
                   "://"};
    }
    address.erase(0, end + 3);
  }
  for (const std::string& ending :
       {std::string("/"), '/' + std::string(scheme), " (" + std::string(scheme) + ')'}) {
    if (lowered(address).ends_with(ending)) address.resize(address.size() - ending.size());
  }
  return address;
}

std::string shown(std::string_view text) {
  const std::string_view start = cut_to_fit(text, kMostBytesShown);
  return '"' + to_plain_text(start) + (start.size() < text.size() ? "...\"" : "\"");
}

}  // namespace kirkwood::sim

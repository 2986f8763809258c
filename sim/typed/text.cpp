#include "sim/typed/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/base/utf8.hpp"

namespace kirkwood::sim {
namespace {

/// A byte that is not UTF-8 counts as one replacement character.
CodePoint first_of(std::string_view text) {
  return first_code_point(text).value_or(CodePoint{0xFFFD, 1});
}

bool is_space(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return (code >= '\t' && code <= '\r') || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/// Not joiners or emoji tags, which are part of the character before them.
bool is_invisible_mark(utf8proc_int32_t code) {
  return utf8proc_category(code) == UTF8PROC_CATEGORY_CF &&
         utf8proc_get_property(code)->boundclass == UTF8PROC_BOUNDCLASS_CONTROL;
}

struct Boundaries {
  std::size_t character = 0;
  std::size_t code_point = 0;
};

/// The last places inside `text`, up to `limit`, where a character and a code point start.
Boundaries last_boundaries(std::string_view text, std::size_t limit) {
  Boundaries last;
  utf8proc_int32_t state = 0;
  CodePoint before = first_of(text);
  for (std::size_t at = before.bytes; at <= limit && at < text.size(); at += before.bytes) {
    const CodePoint after = first_of(text.substr(at));
    if (utf8proc_grapheme_break_stateful(before.value, after.value, &state)) last.character = at;
    last.code_point = at;
    before = after;
  }
  return last;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  std::size_t begin = text.size();
  std::size_t end = text.size();
  for (std::size_t at = 0; at < text.size();) {
    const CodePoint code = first_of(text.substr(at));
    if (!is_space(code.value) && !is_invisible_mark(code.value)) {
      begin = std::min(begin, at);
      end = at + code.bytes;
    }
    at += code.bytes;
  }
  return text.substr(begin, end - begin);
}

std::string_view without_line_ending(std::string_view text) {
  return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

std::string_view unquoted(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kQuotes = {
      {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}}};
  for (const auto& [opening, closing] : kQuotes) {
    const std::size_t both = opening.size() + closing.size();
    if (text.size() >= both && text.starts_with(opening) && text.ends_with(closing)) {
      return text.substr(opening.size(), text.size() - both);
    }
  }
  return text;
}

std::string_view unwrapped(std::string_view text) {
  return trimmed(unquoted(trimmed(text)));
}

std::string with_plain_characters(std::string_view text) {
  constexpr utf8proc_int32_t kFullWidthOffset = 0xFEE0;
  std::string plain;
  while (!text.empty()) {
    const CodePoint code = first_of(text);
    const utf8proc_int32_t narrow = code.value - kFullWidthOffset;
    if (is_space(code.value)) {
      plain += ' ';
    } else if (narrow >= '!' && narrow <= '~') {
      plain += static_cast<char>(narrow);
    } else if (!is_invisible_mark(code.value)) {
      plain += text.substr(0, code.bytes);
    }
    text.remove_prefix(code.bytes);
  }
  return plain;
}

std::string on_one_line(std::string_view text) {
  std::string joined;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n\t"), text.size() - 1) + 1;
    const std::string_view line = trimmed(text.substr(0, end));
    if (!joined.empty() && !line.empty()) joined += ' ';
    joined += line;
    text.remove_prefix(end);
  }
  return joined;
}

std::string_view cut_to_fit(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  const Boundaries last = last_boundaries(text, max_bytes);
  return text.substr(0, last.character > 0 ? last.character : last.code_point);
}

std::size_t last_character_at(std::string_view text) {
  return last_boundaries(text, text.size()).character;
}

}  // namespace kirkwood::sim

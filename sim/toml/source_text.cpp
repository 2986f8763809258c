#include "sim/toml/source_text.hpp"

#include <algorithm>
#include <optional>

#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::sim {
namespace {

/// toml++ recurses once for each part of a dotted key, and itself stops at 256 nested values. The
/// longest key that means anything has three parts.
constexpr std::size_t kMaxKeyParts = 8;
/// The marks that can start a table or a value, each of which takes up to 250 bytes. The fullest
/// scenario has under four million, and no other kind of file is large enough to hold as many.
constexpr std::size_t kMaxMarks = 5'000'000;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

/// Where the TOML string that opens at `start` has its last quote, or else is cut off.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const bool has_lines = text.substr(start, 3) == std::string(3, quote);
  const std::string_view closing = text.substr(start, has_lines ? 3 : 1);
  for (std::size_t at = start + closing.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text.substr(at).starts_with(closing)) {
      // Such a string may end in quotes of its own.
      return has_lines ? text.find_first_not_of(quote, at) - 1 : at;
    } else if (text[at] == '\n' && !has_lines) {
      return at - 1;
    }
  }
  return text.size();
}

/// Finds what would exhaust the parser's stack or memory. Every line of `text` ends in LF.
std::optional<FileFault> find_excess(std::string_view text) {
  std::size_t key_parts = 1;
  std::size_t marks = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '#') at = text.find('\n', at);
    const char mark = text[at];
    if (mark == '"' || mark == '\'') at = end_of_string(text, at);
    if (mark == '=' || mark == ',' || mark == '\n') key_parts = 1;
    if (mark == '.' && ++key_parts > kMaxKeyParts) {
      const std::size_t line = std::ranges::count(text.substr(0, at), '\n') + 1;
      return FileFault{line, "a key may have at most 8 parts, and text goes between quotes"};
    }
    if ((mark == '=' || mark == ',' || mark == '.' || mark == '[') && ++marks > kMaxMarks) {
      return FileFault{0, "the file holds far too many values"};
    }
  }
  return std::nullopt;
}

}  // namespace

Error error_in(std::string_view file_name, const FileFault& fault) {
  const std::string line = fault.line > 0 ? ':' + std::to_string(fault.line) : "";
  return Error{to_plain_text(std::string(file_name) + line + ": " + fault.message)};
}

Result<std::string, FileFault> source_text(std::string_view bytes, std::size_t max_bytes) {
  if (bytes.size() > max_bytes) {
    return FileFault{0, "the file may hold at most " + std::to_string(max_bytes >> 20) + " MiB"};
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))) {
    return FileFault{0, "the file looks like UTF-16; save it as UTF-8"};
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);

  std::string text;
  for (std::size_t number = 1; !bytes.empty(); ++number) {
    const std::string_view line = take_line(bytes);
    if (!is_utf8(line)) return FileFault{number, "this is not UTF-8; save it as UTF-8"};
    text.append(line).push_back('\n');
  }
  if (const std::optional<FileFault> fault = find_excess(text)) return *fault;
  return text;
}

std::string line_excerpt(std::string_view text, std::size_t line) {
  for (; line > 1 && !text.empty(); --line) take_line(text);
  return shortened(take_line(text));
}

std::string shortened(std::string_view text) {
  constexpr std::size_t kMostBytes = 60;
  if (text.size() <= kMostBytes) return std::string(text);
  return std::string(cut_to_fit(text, kMostBytes)) + "...";
}

}  // namespace kirkwood::sim

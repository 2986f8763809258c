#include "sim/toml/source_text.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::sim {
namespace {

/// toml++ recurses once for each part of a dotted key. The fullest level has about 500 dots.
constexpr std::size_t kMaxDots = 4000;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::size_t dots_outside_comment(std::string_view line) {
  if (line.starts_with('#') && line.find('=') == std::string_view::npos) return 0;
  // A # that no quote follows is in a comment, or in a string that takes the rest of the line.
  const std::size_t after_quotes = line.find_last_of("\"'") + 1;
  line = line.substr(0, line.find('#', after_quotes));
  return std::count(line.begin(), line.end(), '.');
}

}  // namespace

Error error_in(std::string_view file_name, const FileFault& fault) {
  const std::string line = fault.line > 0 ? ':' + std::to_string(fault.line) : "";
  return Error{to_plain_text(std::string(file_name) + line + ": " + fault.message)};
}

Result<std::string, FileFault> source_text(std::string_view bytes) {
  if (bytes.size() > kMaxTomlFileBytes) return FileFault{0, "the file may hold at most 1 MiB"};
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
      (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))) {
    return FileFault{0, "the file looks like UTF-16; save it as UTF-8"};
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);

  std::string text;
  std::size_t dots = 0;
  for (std::size_t number = 1; !bytes.empty(); ++number) {
    const std::string_view line = take_line(bytes);
    if (!is_utf8(line)) return FileFault{number, "this is not UTF-8; save it as UTF-8"};
    dots += dots_outside_comment(line);
    if (dots > kMaxDots) {
      return FileFault{number, "the file may hold at most 4000 dots outside comments"};
    }
    text.append(line).push_back('\n');
  }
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

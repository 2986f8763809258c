#include "sim/typed/paths.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
#include "sim/os/file.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNowhere = std::string::npos;
constexpr bool kWindows = fs::path::preferred_separator == '\\';
constexpr const char* kSeparators = kWindows ? "/\\" : "/";
constexpr const char* kHomeVariable = kWindows ? "USERPROFILE" : "HOME";

/// Undoes what a terminal does to a dragged file's name: `my\ file\ \(1\)`.
std::string without_shell_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (!kWindows && text[at] == '\\' && (next == ' ' || std::ispunct(next) != 0)) ++at;
    plain += text[at];
  }
  return plain;
}

/// Reads a `file://` address, or a home folder at the start and a terminal's backslashes.
Result<std::string> expanded(std::string_view text) {
  constexpr std::string_view kUrlStart = "file:///";
  if (text.starts_with(kUrlStart)) {
    return percent_decoded(text.substr(kUrlStart.size() - (kWindows ? 0 : 1)));  // C:/x, or /x
  }
  const std::string_view first = text.substr(0, text.find_first_of(kSeparators));
  if (first != "~" && first != "$HOME" && first != "${HOME}") return without_shell_escapes(text);
  const char* home = std::getenv(kHomeVariable);
  if (home == nullptr || *home == '\0') {
    return Error{"starts with " + std::string(first) + ", but " + kHomeVariable +
                 " is not set; give the full path"};
  }
  return home + without_shell_escapes(text.substr(first.size()));
}

/// Why nobody would mean to make a file or folder of this name, or null.
const char* fault_in_new_name(std::string_view name, bool is_folder) {
  if (std::any_of(name.begin(), name.end(), [](unsigned char byte) { return byte < ' '; })) {
    return "has a line break or another control character";
  }
  if (name.find("${") != kNowhere || (is_folder && name.find_first_of("$~%") == 0)) {
    return "has a variable or a home folder that nothing has expanded; give the full path";
  }
  if (name.find(" # ") != kNowhere) return "has a comment after it; put that on a line of its own";
  for (const std::string_view quote : {"\"", "'", "“", "”", "‘"}) {
    const bool at_an_end = name.starts_with(quote) || (quote != "'" && name.ends_with(quote));
    if (at_an_end && name.find(quote) == name.rfind(quote))
      return "has a quote that does not enclose it";
  }
  const bool is_elsewhere = name.find(":\\") == 1 || (is_folder && name.ends_with(':'));
  return is_elsewhere ? "is not a path on this computer" : nullptr;
}

/// What MinGW's `std::filesystem` would throw at, or take for a path on the current drive.
const char* fault_on_windows(std::string_view path) {
  if (!kWindows) return nullptr;
  if (!is_utf8(path)) return "is not valid UTF-8";
  const bool shared = path.size() > 2 && path.find_first_not_of(kSeparators) == 2;
  return shared ? "is on a network share; map a drive letter to it, and use that" : nullptr;
}

const char* fault_in(const fs::path& path, fs::path folder) {
  for (auto part = path.begin(); part != path.end(); ++part) {
    folder /= *part;
    if (part->has_root_name()) continue;  // a drive, on Windows
    if (os::name_is_taken(folder) && part->string().find('\0') == kNowhere) continue;
    const char* fault = fault_in_new_name(part->string(), std::next(part) != path.end());
    if (fault != nullptr) return fault;
  }
  return nullptr;
}

}  // namespace

Result<std::string> typed_path(std::string_view text, const fs::path& folder) {
  const auto refuse = [&](const std::string& cause) {
    return Error{"the path \"" + to_plain_text(text) + "\" " + cause};
  };
  if (const char* fault = fault_on_windows(unwrapped(text))) return refuse(fault);
  // Quotes may be there to keep a name's own spaces.
  for (const std::string_view name : {text, unquoted(trimmed(text))}) {
    if (!name.empty() && name.find('\0') == kNowhere && os::name_is_taken(folder / name)) {
      return (folder / name).string();
    }
  }
  if (unwrapped(text).empty()) return std::string();
  const Result<std::string> full = expanded(unwrapped(text));
  if (!full) return refuse(full.error().message);
  if (const char* fault = fault_on_windows(*full)) return refuse(fault);
  if (const char* fault = fault_in(*full, folder)) return refuse(fault);
  return (folder / *full).string();
}

Result<std::string> typed_level(std::string_view text, const fs::path& folder) {
  std::string numbers = typed_word(text);
  if (numbers.find_first_not_of("0123456789, ") != kNowhere) return typed_path(text, folder);
  std::replace(numbers.begin(), numbers.end(), ' ', ',');
  return numbers;
}

}  // namespace kirkwood::sim

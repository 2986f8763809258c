#include "sim/typed/paths.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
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

/// A link counts, wherever it leads.
bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(fs::symlink_status(path, unknown));
}

/// Undoes what a terminal does to a dragged file's name: `my\ file`, and `it'\''s` between quotes.
std::string without_shell_escapes(std::string_view text) {
  if (kWindows) return std::string(text);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with(R"('\'')")) {
      at += 3;
    } else if (text[at] == '\\' && at + 1 < text.size()) {
      ++at;
    }
    plain += text[at];
  }
  return plain;
}

/// Reads a `file://` address or a home folder at the start.
Result<std::string> expanded(std::string_view text) {
  for (const std::string_view start : {"file:///", "file://localhost/"}) {
    if (!lowered(text).starts_with(start)) continue;
    return percent_decoded(text.substr(start.size() - (kWindows ? 0 : 1)));  // C:/x, or /x
  }
  const std::string_view first = text.substr(0, text.find_first_of(kSeparators));
  if (first != "~" && first != "$HOME" && first != "${HOME}") return std::string(text);
  const char* home = std::getenv(kHomeVariable);
  if (home == nullptr || *home == '\0') {
    return Error{"starts with " + std::string(first) + ", but " + kHomeVariable +
                 " is not set; give the full path"};
  }
  return home + std::string(text.substr(first.size()));
}

/// Why nobody would mean to make a file or folder of this name, or null.
const char* fault_in_new_name(std::string_view name, bool is_first, bool is_last) {
  if (std::any_of(name.begin(), name.end(), [](unsigned char byte) { return byte < ' '; })) {
    return "has a line break or another control character";
  }
  if (name.find("${") != kNowhere || (name.starts_with('$') && !is_last) ||
      (kWindows && name.starts_with('%') && name.ends_with('%'))) {
    return "has a variable that nothing has expanded; give the full path";
  }
  // "take # 1.kwr" is a name, and "server.key # ours" is not.
  const bool is_replay = is_last && name.ends_with(".kwr");
  if (name.find(" # ") != kNowhere && !is_replay) {
    return "has a comment after it; put that on a line of its own";
  }
  for (const std::string_view quote : {"\"", "'", "\u201C", "\u201D", "\u2018"}) {
    const bool at_an_end =
        (is_first && name.starts_with(quote)) || (is_last && quote != "'" && name.ends_with(quote));
    if (at_an_end && name.find(quote) == name.rfind(quote))
      return "has a quote that does not enclose it";
  }
  if (name.find("\\ ") != kNowhere) return "has a backslash before a space; leave that out";
  if (!is_first) return nullptr;
  if (name.starts_with('~') && !is_last) return "names another user's home; give the full path";
  if (name.find(":\\") == 1) return "is a Windows path";
  return name.ends_with(':') && !is_last ? "is not a path on this computer" : nullptr;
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
    if (is_there(folder) && part->string().find('\0') == kNowhere) continue;
    const char* fault =
        fault_in_new_name(part->string(), part == path.begin(), std::next(part) == path.end());
    if (fault != nullptr) return fault;
  }
  return nullptr;
}

/// Of the ways to read `path`, the first that names a file, or else the first whose folder exists.
std::string likeliest_spelling(const std::string& path, const fs::path& folder) {
  const auto spellings = {path, without_shell_escapes(path), with_plain_characters(path)};
  for (const std::string& spelling : spellings) {
    if (is_there(folder / spelling)) return spelling;
  }
  for (const std::string& spelling : spellings) {
    const fs::path parent = fs::path(spelling).parent_path();
    if (parent.empty() || is_there(folder / parent)) return spelling;
  }
  return path;
}

}  // namespace

Result<std::string> typed_path(std::string_view text, const fs::path& folder) {
  const auto refuse = [&](const std::string& cause) {
    return Error{"the path \"" + to_plain_text(text) + "\" " + cause};
  };
  if (const char* fault = fault_on_windows(unwrapped(text))) return refuse(fault);
  // Quotes may be there to keep a name's own spaces.
  for (const std::string_view name : {text, unquoted(trimmed(text))}) {
    if (!name.empty() && name.find('\0') == kNowhere && is_there(folder / name)) {
      return (folder / name).string();
    }
  }
  if (unwrapped(text).empty()) return std::string();
  const Result<std::string> full = expanded(unwrapped(text));
  if (!full) return refuse(full.error().message);
  if (const char* fault = fault_on_windows(*full)) return refuse(fault);
  const std::string path = likeliest_spelling(*full, folder);
  if (const char* fault = fault_in(path, folder)) return refuse(fault);
  return (folder / path).string();
}

Result<std::string> typed_level(std::string_view text, const fs::path& folder) {
  if (text.find_first_not_of("0123456789") == kNowhere) return std::string(text);
  std::string numbers = with_plain_characters(unwrapped(text));
  if (numbers.find(',') != kNowhere && numbers.find_first_not_of("0123456789, ") == kNowhere) {
    if (is_there(folder / text)) return (folder / "." / text).string();
    std::replace(numbers.begin(), numbers.end(), ' ', ',');
    return numbers;
  }
  const std::optional<std::uint64_t> number = typed_whole(text, 0, UINT64_MAX);
  if (number && !is_there(folder / text)) return std::to_string(*number);
  return typed_path(text, folder);
}

}  // namespace kirkwood::sim

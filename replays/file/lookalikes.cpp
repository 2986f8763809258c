#include "replays/file/lookalikes.hpp"

#include "sim/base/text.hpp"
#include "sim/os/small_file.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::replays {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view meaning;
};

constexpr std::string_view kAppleDoubleStart = "\x00\x05\x16\x07"sv;
constexpr std::string_view kAnnexedFile =
    "it stands for a file that git-annex has not fetched; run `git annex get`";
constexpr std::string_view kLinkAsText =
    "it is a symbolic link that was saved as text; use the file that it names, or check it out "
    "again with Git's core.symlinks set to true";

constexpr Signature kSignatures[] = {
    {"version https://git-lfs", "it is a Git LFS pointer; run `git lfs pull` to fetch the replay"},
    {kAppleDoubleStart, "it is macOS metadata (AppleDouble); use the file without `._`"},
    {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
    {"\x28\xB5\x2F\xFD", "it is compressed with zstd; unpack it first"},
    {"\xFD\x37zXZ", "it is compressed with xz; unpack it first"},
    {"BZh", "it is compressed with bzip2; unpack it first"},
    {"PK\x03\x04", "it is a zip archive; unpack it first"},
    {"7z\xBC\xAF", "it is a 7z archive; unpack it first"},
    {"Rar!", "it is a RAR archive; unpack it first"},
};

bool has_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether the signature's letters survive in a start that a text conversion has changed.
bool is_converted_replay(std::string_view start) {
  const std::string_view head = start.substr(0, 16);
  return has_part(head, "KWR\n") || has_part(head, "KWR\r\r") || has_part(head, "KWR\r\x1A") ||
         has_part(head, "KWR\r\n\x1A\r") || has_part(head, "K\0W\0R\0"sv) ||
         (has_part(head, "KWR\r\n\x1A\n") && head[0] != '\x89');
}

}  // namespace

std::string start_of(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return {};
  const auto start = os::read_small_file(path, kLookalikeBytes);
  return start ? start->substr(0, kLookalikeBytes) : std::string();
}

std::string describe_lookalike(std::string_view start) {
  if (start.empty()) {
    return "it is empty, like a placeholder or a copy that failed; fetch or copy it again";
  }
  for (const Signature& each : kSignatures) {
    if (start.starts_with(each.start)) return std::string(each.meaning);
  }
  if (is_converted_replay(start)) {
    return "it was converted as text, which changed its line endings or encoding; copy it again "
           "as binary, and for Git put `*.kwr binary` in .gitattributes";
  }
  const std::string_view line = sim::without_line_ending(start);
  if (sim::is_plain_text(line) && has_part(line, "annex/objects/"))
    return std::string(kAnnexedFile);
  if (sim::is_plain_text(line) && has_replay_extension(line)) return std::string(kLinkAsText);
  constexpr std::size_t kTarSignatureOffset = 257;
  if (start.size() > kTarSignatureOffset && start.substr(kTarSignatureOffset, 5) == "ustar") {
    return "it is a tar archive; unpack it first";
  }
  const std::string lower = sim::lowered(start);
  if (has_part(lower, "<!doctype html") || has_part(lower, "<html")) {
    return "it is a web page; download the raw file instead";
  }
  if (start.find_first_not_of('\0') == std::string_view::npos) {
    return "it starts with zeros, like a placeholder or a download that is not finished; fetch or "
           "copy it again";
  }
  return start.starts_with("\x89KWR\r\n\x1A\n"sv.substr(0, start.size()))
             ? "it is too short"
             : "the signature is missing";
}

bool has_replay_extension(std::string_view file_name) {
  return file_name.size() > 4 && sim::lowered(file_name.substr(file_name.size() - 4)) == ".kwr";
}

bool is_apple_double(const std::filesystem::path& path) {
  return path.filename().string().starts_with("._") &&
         start_of(path).starts_with(kAppleDoubleStart);
}

std::optional<std::string> describe_stand_in(const std::filesystem::path& path) {
  const std::string extension = sim::lowered(path.extension().string());
  if (extension.empty()) {
    const std::string start = start_of(path);
    const std::string_view target = sim::without_line_ending(start);
    std::error_code unknown;
    const bool names_folder = !target.empty() && sim::is_plain_text(target) &&
                              std::filesystem::is_directory(path.parent_path() / target, unknown);
    return names_folder ? std::optional(std::string(kLinkAsText)) : std::nullopt;
  }
  for (const std::string_view archive : {".zip", ".tar", ".tgz", ".7z", ".rar"}) {
    if (extension == archive || path.stem().extension() == archive) {
      return "it is an archive; unpack it if it holds replays";
    }
  }
  // A server keeps its count of crashes beside a replay.
  if (!has_replay_extension(path.stem().string()) || extension == ".crashes") return std::nullopt;
  return "its name does not end in .kwr; unpack or rename it if it is a replay";
}

std::optional<std::string> describe_irregular(const std::filesystem::path& path) {
  using Type = std::filesystem::file_type;
  std::error_code error;
  const Type type = std::filesystem::status(path, error).type();
  if (type == Type::regular) return std::nullopt;
  if (type == Type::directory) return "it is a folder, not a file";
  if (type == Type::fifo) return "it is a pipe, not a file; save its contents to a file first";
  if (!error) return "it is a device or a socket, not a file";

  std::error_code not_a_link;
  const std::string target = std::filesystem::read_symlink(path, not_a_link).string();
  if (not_a_link) return error.message();
  if (has_part(target, "annex/objects/")) return std::string(kAnnexedFile);
  return "it is a broken link to " + sim::to_plain_text(target) + " (" + error.message() +
         "); restore what it points to, or delete it";
}

}  // namespace kirkwood::replays

#include "server/config/password_file.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/os/small_file.hpp"

namespace kirkwood::server {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
/// The longest secret, as Windows saves it.
constexpr std::size_t kMaxFileBytes = kByteOrderMark.size() + kMaxSecretBytes + 2;

sim::Error refusal(const std::filesystem::path& path, const char* kind, const std::string& cause) {
  return {std::string("cannot use the ") + kind + " file \"" + sim::to_plain_text(path.string()) +
          "\": " + cause};
}

}  // namespace

sim::Result<std::string> read_secret_file(const std::filesystem::path& path, const char* kind) {
  const auto refuse = [&](const std::string& cause) { return refusal(path, kind, cause); };
  // A secrets manager may open its end of a named pipe after the server has started.
  auto bytes = os::read_small_file(path, kMaxFileBytes, os::File::IdlePipe::Wait);
  if (!bytes) return refuse(bytes.error().message());
  std::string& text = *bytes;
  if (text.find('\0') != std::string::npos || text.starts_with("\xFF\xFE")) {
    return refuse("it looks like UTF-16; save it as UTF-8");
  }

  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  if (text.ends_with('\n')) text.pop_back();
  if (text.ends_with('\r')) text.pop_back();
  if (text.size() > kMaxSecretBytes) return refuse("it is larger than 1 KiB");
  if (text.empty()) return refuse("it is empty");
  return text;
}

sim::Result<std::string> read_password_file(const std::filesystem::path& path) {
  sim::Result<std::string> text = read_secret_file(path, "password");
  if (!text) return text;
  const std::size_t end = std::min(text->find_first_of("\r\n"), text->size());
  if (text->find_first_not_of(" \t\r\n", end) != std::string::npos) {
    return refusal(path, "password", "it has more than one line");
  }
  if (end == 0) return refusal(path, "password", "it is empty");
  return text->substr(0, end);
}

}  // namespace kirkwood::server

#include "server/config/key_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "server/config/password_file.hpp"

namespace kirkwood::server {
namespace {

/// Written under another name and then linked, so that no crash or rival leaves half a key.
std::optional<sim::Error> make_key_file(const std::filesystem::path& path) {
  const std::string line = protocol::key_text(protocol::random_key()) + "\n";
  std::error_code ignored;  // If it fails, so does the next step, with the cause.
  std::filesystem::create_directories(path.parent_path(), ignored);
  std::string draft = path.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  const bool made = file >= 0 &&
                    write(file, line.data(), line.size()) == static_cast<ssize_t>(line.size()) &&
                    fsync(file) == 0 && (link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
  const std::string cause = std::generic_category().message(errno);
  if (file >= 0) {
    close(file);
    unlink(draft.c_str());
  }
  if (made) return std::nullopt;
  return sim::Error{"cannot make the key file " + path.string() + " in the folder " +
                    std::filesystem::absolute(path, ignored).parent_path().string() + " as UID " +
                    std::to_string(geteuid()) + ": " + cause};
}

}  // namespace

sim::Result<protocol::KeyPair> load_or_make_key(const std::filesystem::path& path) {
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown)) {
    if (std::optional<sim::Error> error = make_key_file(path)) return *error;
  }
  const sim::Result<std::string> line = read_secret_file(path, "key");
  if (!line) return line.error();
  const std::optional<protocol::Key> secret = protocol::parse_key(*line);
  if (!secret)
    return sim::Error{"the key file " + path.string() + " must hold 64 hexadecimal digits"};
  return protocol::KeyPair::from_secret(*secret);
}

}  // namespace kirkwood::server

#include "server/config/key_file.hpp"

#include <algorithm>
#include <thread>

#include "server/config/password_file.hpp"
#include "sim/os/process.hpp"
#include "sim/os/shared_files.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Gives `draft` the name `path`, unless another server has just made a file of that name.
std::error_code publish(const fs::path& draft, const fs::path& path) {
  std::error_code error;
  fs::create_hard_link(draft, path, error);
  if (error && error != std::errc::file_exists) {
    // The volume has no hard links. Whoever makes the empty file may replace it; the others wait.
    error = os::write_new_file(path, "");
    if (!error) fs::rename(draft, path, error);
  }
  return error == std::errc::file_exists ? std::error_code() : error;
}

/// Written under another name first, so that no crash or rival leaves half a key.
std::optional<sim::Error> make_key_file(const fs::path& path, const std::string& kind) {
  std::error_code ignored;  // If it fails, so does the next step, with the cause.
  fs::create_directories(path.parent_path(), ignored);
  const fs::path draft = os::draft_name(path);
  std::error_code error =
      os::write_new_file(draft, protocol::key_text(protocol::random_key()) + "\n");
  if (!error) error = publish(draft, path);
  fs::remove(draft, ignored);
  if (!error) return std::nullopt;
  return sim::Error{"cannot make the " + kind + " file " + path.string() + " in the folder " +
                    fs::absolute(path, ignored).parent_path().string() + " as " + os::user_text() +
                    ": " + error.message()};
}

/// Gives a rival that is in the middle of `publish` two seconds to finish.
void wait_while_empty(const fs::path& path) {
  std::error_code unknown;
  for (int look = 0; look < 100 && fs::file_size(path, unknown) == 0; ++look) {
    std::this_thread::sleep_for(20ms);
  }
}

std::optional<sim::Error> make_if_missing(const fs::path& path, const std::string& kind) {
  if (std::error_code unknown; !fs::exists(path, unknown)) {
    if (std::optional<sim::Error> error = make_key_file(path, kind)) return error;
  }
  wait_while_empty(path);
  return std::nullopt;
}

}  // namespace

sim::Result<std::string> load_token(const fs::path& path) {
  const sim::Result<std::string> text = read_secret_file(path, "admin token");
  if (!text) return text.error();
  constexpr std::size_t kLeastBytes = 16;
  const std::string_view token = sim::unwrapped(*text);
  if (token.size() < kLeastBytes ||
      !std::ranges::all_of(token, [](char each) { return each > ' ' && each <= '~'; })) {
    return sim::Error{
        "the admin token file " + path.string() +
        " must hold one word of 16 or more ASCII characters; delete it to get a new token"};
  }
  return std::string(token);
}

sim::Result<std::string> load_or_make_token(const fs::path& path) {
  if (std::optional<sim::Error> error = make_if_missing(path, "admin token")) return *error;
  return load_token(path);
}

sim::Result<protocol::KeyPair> load_or_make_key(const fs::path& path) {
  if (std::optional<sim::Error> error = make_if_missing(path, "key")) return *error;
  const sim::Result<std::string> text = read_secret_file(path, "key");
  if (!text) return text.error();
  const std::optional<protocol::Key> secret = protocol::parse_key(sim::typed_word(*text));
  if (!secret) {
    return sim::Error{"the key file " + path.string() +
                      " must hold 64 hexadecimal digits; delete it to get a new key"};
  }
  return protocol::KeyPair::from_secret(*secret);
}

}  // namespace kirkwood::server

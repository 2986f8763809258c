#include "client/settings/token.hpp"

#include <sodium.h>

#include "client/settings/storage.hpp"
#include "protocol/secure/crypto.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;
using os::ExclusiveLock;

constexpr std::uint8_t kMostGames = 8;

/// Reads the file's token into `token`, or else saves the one that is there.
SaveError read_or_save(const fs::path& file, Loaded<PlayerToken>& token) {
  const auto bytes = read_user_file(file);
  const std::optional<std::string> text = bytes ? *bytes : std::nullopt;
  if (const std::optional<PlayerToken> saved = parse_token(text.value_or(""))) {
    token.value = *saved;
    return std::nullopt;
  }
  // On SMB, a file that another game has locked cannot be read.
  if (!bytes && ExclusiveLock(file, {}).state() == os::LockResult::Busy) return std::nullopt;

  const bool broken = !bytes || text;
  if (broken) {
    token.problem = sim::to_plain_text(file.string()) + ' ' +
                    (bytes ? "does not hold 64 hexadecimal digits" : bytes.error().message) +
                    ". It is kept beside the new token that replaces it.";
  }
  return write_user_file(file, protocol::key_text(token.value) + '\n',
                         broken ? OldFile::KeepBeside : OldFile::Replace);
}

}  // namespace

std::optional<PlayerToken> parse_token(std::string_view text) {
  const std::string digits = sim::typed_word(text);
  PlayerToken token{};
  std::size_t size = 0;
  const bool valid = sodium_hex2bin(token.data(), token.size(), digits.data(), digits.size(), " ",
                                    &size, nullptr) == 0 &&
                     size == token.size();
  return valid ? std::optional(token) : std::nullopt;
}

Loaded<PlayerToken> load_token(const fs::path& file) {
  Loaded<PlayerToken> token{protocol::random_key()};
  if (const SaveError error = update_user_file(file, [&] { return read_or_save(file, token); })) {
    token.problem = error->message + ". Servers won't know you again after a restart.";
  }
  return token;
}

TokenLease lease_token(const fs::path& file) {
  TokenLease lease{load_token(file)};
  PlayerToken& token = lease.token.value;
  lease.device_token = token;
  for (std::uint8_t game = 1; game <= kMostGames; ++game) {
    fs::path locked = file;
    if (game > 1) {
      locked += '.' + std::to_string(game) + ".lock";
      os::write_new_file(locked, "");  // It is there already, or locking it fails too.
    }
    lease.lock = std::make_unique<ExclusiveLock>(locked, std::chrono::milliseconds(0));
    if (lease.lock->state() == os::LockResult::Unavailable) break;
    if (lease.lock->state() == os::LockResult::Busy) continue;
    if (game > 1) token = protocol::hmac_sha256(token, std::array{game});
    return lease;
  }
  token = protocol::random_key();
  return lease;
}

}  // namespace kirkwood::client

#include "client/settings/token.hpp"

#include <sodium.h>

#include "client/settings/storage.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::client {
namespace {

bool parse_token(std::string_view text, PlayerToken& token) {
  std::size_t size = 0;
  return sodium_hex2bin(token.data(), token.size(), text.data(), text.size(), " \r\n", &size,
                        nullptr) == 0 &&
         size == token.size();
}

}  // namespace

Loaded<PlayerToken> load_token(const std::filesystem::path& file) {
  Loaded<PlayerToken> token;
  const auto bytes = read_user_file(file);
  const std::optional<std::string> text = bytes ? *bytes : std::nullopt;
  if (text && parse_token(*text, token.value)) return token;

  const int started = sodium_init();
  KIRKWOOD_ASSERT(started >= 0);
  randombytes_buf(token.value.data(), token.value.size());
  std::array<char, 2 * sizeof(PlayerToken) + 1> hex{};
  sodium_bin2hex(hex.data(), hex.size(), token.value.data(), token.value.size());

  const bool broken = !bytes || text;
  const SaveError error = write_user_file(file, std::string(hex.data()) + '\n',
                                          broken ? OldFile::KeepBeside : OldFile::Replace);
  if (error) {
    token.problem = error->message + ". Servers won't know you again after a restart.";
  } else if (broken) {
    token.problem = sim::to_plain_text(file.string()) + ' ' +
                    (bytes ? "does not hold 64 hexadecimal digits" : bytes.error().message) +
                    ". It is kept beside the new token that replaces it.";
  }
  return token;
}

}  // namespace kirkwood::client

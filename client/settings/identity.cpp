#include "client/settings/identity.hpp"

#include <algorithm>

#include "client/settings/storage.hpp"
#include "protocol/secure/crypto.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {

Loaded<Identities> load_identities(const std::filesystem::path& file,
                                   const PlayerToken& device_token) {
  const auto bytes = read_user_file(file);
  std::string fault = bytes.error().message;
  const std::string text = bytes ? bytes->value_or("") : "";
  std::vector<PlayerSecret> secrets;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (const std::optional<PlayerSecret> secret = parse_token(line)) {
      secrets.push_back(*secret);
    } else if (!sim::trimmed(line).empty()) {
      fault = "has a line that is not 64 hexadecimal digits";
    }
  }
  if (secrets.empty()) secrets.push_back(device_token);
  Loaded<Identities> loaded{{secrets[0], {secrets.begin() + 1, secrets.end()}}};
  if (!fault.empty()) {
    loaded.problem = sim::to_plain_text(file.string()) + ' ' + fault +
                     ". Servers may take you for another player.";
  }
  return loaded;
}

SaveError save_identity(const std::filesystem::path& file, const PlayerToken& device_token,
                        const PlayerSecret& secret) {
  return update_user_file(file, [&]() -> SaveError {
    Loaded<Identities> loaded = load_identities(file, device_token);
    std::vector<PlayerSecret>& earlier = loaded.value.earlier;
    earlier.insert(earlier.begin(), loaded.value.current);
    std::erase(earlier, secret);
    if (earlier.size() > kMaxEarlierIdentities) {
      return sim::Error{"this device keeps " + std::to_string(kMaxEarlierIdentities) +
                        " earlier identities already, and has no room for another"};
    }
    std::string text = protocol::key_text(secret) + '\n';
    for (const PlayerSecret& each : earlier) text += protocol::key_text(each) + '\n';
    return write_user_file(file, text,
                           loaded.problem.empty() ? OldFile::Replace : OldFile::KeepBeside);
  });
}

}  // namespace kirkwood::client

#include "client/net/join_flags.hpp"

#include <cstdlib>

#include "protocol/wire/report.hpp"
#include "server/config/password_file.hpp"
#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {

std::string name_in_flag(const sim::Flags& flags, const std::string& text, std::size_t max_bytes) {
  const std::string name = sim::typed_name(text, max_bytes);
  if (name.size() < sim::trimmed(text).size()) {
    flags.warn("a name may have " + std::to_string(max_bytes) + " bytes, so " + sim::shown(text) +
               " is cut to " + sim::shown(name));
  }
  return name.empty() ? text : name;  // Spaces alone are a valid name.
}

CLI::Option* declare_address(const sim::Flags& flags,
                             const std::function<void(Destination)>& take) {
  return flags.text(
      "server", "HOST[:PORT]",
      "A server's name or address, port 7777 by default; or a link to one of its rooms",
      [take](const std::string& text) {
        const sim::Result<Destination> parsed = typed_destination(text);
        if (parsed) take(*parsed);
        return parsed.error().message;
      });
}

CLI::Option* declare_room(const sim::Flags& flags, const std::function<void(std::string)>& take) {
  return flags.text("--room", "NAME", "The room to join or make; main by default",
                    [flags, take](const std::string& text) {
                      const std::string room =
                          name_in_flag(flags, text, protocol::kMaxRoomNameBytes);
                      take(room);
                      return protocol::check_join({.room = room}).value_or(sim::Error{}).message;
                    });
}

CLI::Option* declare_password(const sim::Flags& flags, std::string& password) {
  if (const char* value = std::getenv("KIRKWOOD_PASSWORD")) {
    password = sim::password_in_variable(value);
  }
  return flags.text("--password-file", "FILE",
                    "Holds the password for joining; KIRKWOOD_PASSWORD by default",
                    [flags, &password](const std::string& text) {
                      const sim::Result<std::string> path = sim::typed_path(text);
                      if (!path) return path.error().message;
                      const sim::Result<std::string> line = server::read_password_file(*path);
                      if (line) password = *line;
                      if (line && sim::unwrapped(password) != password) {
                        flags.warn("the spaces or quotes around the password are part of it");
                      }
                      return line.error().message;
                    });
}

CLI::Option* declare_server_key(const sim::Flags& flags, std::optional<protocol::Key>& key) {
  return flags.text("--server-key", "KEY", "Refuse a server with another public key",
                    [&key](const std::string& text) {
                      key = protocol::parse_key(sim::typed_word(text));
                      return key ? "" : "must be the 64 hexadecimal digits that it logs";
                    });
}

}  // namespace kirkwood::client

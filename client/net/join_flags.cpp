#include "client/net/join_flags.hpp"

#include "server/config/password_file.hpp"

namespace kirkwood::client {

CLI::Option* declare_address(const replays::Flags& flags,
                             const std::function<void(HostPort)>& take) {
  return flags.text("server", "HOST[:PORT]", "A server's name or address; port 7777 by default",
                    [take](const std::string& text) {
                      const sim::Result<HostPort> parsed = parse_host_port(text);
                      if (parsed) take(*parsed);
                      return parsed.error().message;
                    });
}

CLI::Option* declare_password(const replays::Flags& flags, std::string& password) {
  return flags.text("--password-file", "FILE", "Holds the password for joining",
                    [&password](const std::string& path) {
                      const sim::Result<std::string> line = server::read_password_file(path);
                      if (line) password = *line;
                      return line.error().message;
                    });
}

CLI::Option* declare_server_key(const replays::Flags& flags, std::optional<protocol::Key>& key) {
  return flags.text("--server-key", "KEY", "Refuse a server with another public key",
                    [&key](const std::string& text) {
                      key = protocol::parse_key(text);
                      return key ? "" : "must be the 64 hexadecimal digits that it logs";
                    });
}

}  // namespace kirkwood::client

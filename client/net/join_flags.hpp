#pragma once

// The flags that say which server to join, and how, for the game and the bots alike.

#include "client/net/host_port.hpp"
#include "protocol/secure/crypto.hpp"
#include "replays/setup/flags.hpp"

namespace kirkwood::client {

CLI::Option* declare_address(const replays::Flags& flags,
                             const std::function<void(HostPort)>& take);
CLI::Option* declare_password(const replays::Flags& flags, std::string& password);
CLI::Option* declare_server_key(const replays::Flags& flags, std::optional<protocol::Key>& key);

}  // namespace kirkwood::client

#pragma once

// The operator's commands, declared once for the command line and for the HTTP API. A command is
// the route /admin/NAME, and its arguments and options are the fields of the JSON that is posted.

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

namespace kirkwood::server {

struct AdminCommand {
  struct Field {
    std::string_view name;  ///< Empty for none.
    std::string_view meaning;
  };

  std::string_view name;
  std::string_view meaning;
  bool only_reads = false;
  std::array<Field, 2> arguments{};
  std::array<Field, 2> options{};
};

constexpr AdminCommand::Field kReasonField = {"reason", "What the player is told; up to 120 bytes"};
constexpr AdminCommand::Field kRoomField = {"room", "The room's name"};

constexpr auto kAdminCommands = std::to_array<AdminCommand>({
    {"players", "List who is connected", true},
    {"rooms", "List the rooms, unlisted ones included", true},
    {"kick",
     "Remove a player, who is told why",
     false,
     {{{"id", "From the list of players"}}},
     {kReasonField}},
    {"ban",
     "Keep out a player, or everyone at an address or in a range",
     false,
     {{{"target", "An id, a player_id, an address, or a range such as 192.0.2.0/24"}}},
     {{{"for", "Such as 30m, 12h, 7d or 1mo; for good by default"}, kReasonField}}},
    {"unban",
     "Lift a ban",
     false,
     {{{"target", "Its entry, id, player_id, address or range, from the list of bans"}}}},
    {"bans", "List the bans", true},
    {"say",
     "Post a notice",
     false,
     {{{"text", "Up to 160 bytes"}}},
     {{{"room", "Only in this room"}}}},
    {"level",
     "Change a room's level now",
     false,
     {{kRoomField, {"level", "A built-in level's number, several with commas, or a level file"}}}},
    {"close", "End a room", false, {kRoomField}},
    {"reload", "Read the config again, and list what needs a restart"},
    {"drain", "Admit nobody new, let the rounds end, then stop"},
});

/// Null if there is none.
inline const AdminCommand* find_admin_command(std::string_view name) {
  const auto* found = std::ranges::find(kAdminCommands, name, &AdminCommand::name);
  return found == kAdminCommands.end() ? nullptr : found;
}

using AdminFields = std::map<std::string, std::string>;

}  // namespace kirkwood::server

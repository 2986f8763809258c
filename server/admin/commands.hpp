#pragma once

// The operator's commands, declared once for the command line and for the HTTP API. A command is
// the route /admin/NAME. Its arguments and options are the fields of the JSON that is posted or, if
// it only reads, of the query.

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
    bool is_switch = false;  ///< It has no value, comes last, and goes with no other option.
  };

  std::string_view name;
  std::string_view meaning;
  bool only_reads = false;
  std::array<Field, 2> arguments{};
  std::array<Field, 4> options{};
};

constexpr AdminCommand::Field kReasonField = {"reason", "What the player is told; up to 120 bytes"};
constexpr AdminCommand::Field kRoomField = {"room", "The room's name"};

constexpr auto kAdminCommands = std::to_array<AdminCommand>({
    {"status", "Show the load, and what a drain waits for", true},
    {"players", "List who is connected", true},
    {"seen",
     "List who was on in the last 7 days, newest first",
     true,
     {},
     {{{"name", "Only names that contain this"},
       {"room", "Only in this room"},
       {"player", "Only this player_id"},
       {"before", "Only those who came by this time, such as '2031-05-17 20:00', in UTC"}}}},
    {"rooms", "List the rooms, unlisted and sleeping ones included", true},
    {"rounds",
     "List finished rounds, newest first, private ones included",
     true,
     {},
     {{{"room", "Only this room's"},
       {"player", "Only with this name or player_id"},
       {"page", "From 1; each has 50"}}}},
    {"replays",
     "List the recorded files, newest first",
     true,
     {},
     {{{"search", "Only with this in the room, the name or the date"},
       {"page", "From 1; each has 50"}}}},
    {"strike",
     "Take a round out of standings and records",
     false,
     {{{"round_id", "From the list of rounds"}}}},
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
    {"forget",
     "Erase a player's names, visits, results and places in rooms; a ban of theirs stays",
     false,
     {{{"player_id", "From `players` or `seen`"}}}},
    {"backup",
     "Save a copy of the database",
     true,
     {{{"file", "A new file, which this command writes"}}}},
    {"say",
     "Post a notice",
     false,
     {{{"text", "Up to 160 bytes"}}},
     {{{"room", "Only in this room"}}}},
    {"level",
     "Change a room's level now",
     false,
     {{kRoomField, {"level", "A built-in level's number, several with commas, or a level file"}}}},
    {"close", "End a room, running or sleeping", false, {kRoomField}},
    {"reload", "Read the config again, and list what needs a restart"},
    {"drain",
     "Admit nobody new, let the rounds end, then stop",
     false,
     {},
     {{{"within", "Stop after this long at most, such as 90s or 10m"},
       {"cancel", "Keep running after all", true}}}},
});

/// Null if there is none.
inline const AdminCommand* find_admin_command(std::string_view name) {
  const auto* found = std::ranges::find(kAdminCommands, name, &AdminCommand::name);
  return found == kAdminCommands.end() ? nullptr : found;
}

using AdminFields = std::map<std::string, std::string>;

}  // namespace kirkwood::server

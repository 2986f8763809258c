#pragma once

// What today's programs offer to scripts. The same functions make a release's samples and check
// later builds against them.

#include <filesystem>
#include <map>
#include <string>

namespace kirkwood::tests {

/// Texts by the name of their sample, such as "json/info.json".
using Outputs = std::map<std::string, std::string>;

/// Each program's and subcommand's flags and subcommands, one to a line. The game's are there only
/// if it is built.
Outputs flags_today();

/// The replay tool's JSON and CSV headers, about the replays and scenarios in a release's folder.
/// What needs a file that the folder lacks is left out.
Outputs replay_tool_today(const std::filesystem::path& samples);

/// The JSON, logs and metrics of a real server on loopback, and the JSON of its bots and its admin
/// command. Throws if one of them fails.
Outputs server_today();

}  // namespace kirkwood::tests

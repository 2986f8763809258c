#pragma once

// A short text file beside a replay, `NAME.kwr.crashes`, that carries word from a server that died
// to the next one. It has a line for each death that is laid to the replay's match, and goes when
// the replay is pruned. Where it cannot be written, as in a read-only folder, nothing is noted.

#include <filesystem>
#include <optional>
#include <string>

namespace kirkwood::server {

std::filesystem::path crash_note_of(const std::filesystem::path& replay);

/// Why the replay's match must not be resumed, if so.
std::optional<std::string> reason_to_set_aside(const std::filesystem::path& replay);

/// Written before loading a match and deleted afterwards, since a process that the kernel kills
/// for its memory has no last word. One such death may be chance; two set the match aside.
void note_loading(const std::filesystem::path& replay) noexcept;

/// Sets the match aside.
void note_second_crash(const std::filesystem::path& replay) noexcept;

}  // namespace kirkwood::server

#pragma once

// Names of players and rooms, on their way into the database and out of it.

#include <string>
#include <string_view>

namespace kirkwood::server {

/// Whether it is plain text of at most 32 bytes, as the server takes every name to be.
bool is_storable_name(std::string_view text);

/// The `name_key` of as much of the start of `name` as is a name, in UTF-8.
std::string stored_name_key(std::string_view name);

}  // namespace kirkwood::server

#pragma once

// A player's secret as people carry it to another device. A code is the secret and three bytes of
// checksum in Crockford's Base32, which has no letters that are easily taken for others. A link
// has the code in its fragment, which a browser sends to no server.

#include <optional>
#include <string>

#include "protocol/secure/crypto.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::client {

/// 14 groups of four characters, with dashes between them.
std::string identity_code(const protocol::Key& secret);
/// `page_url` has no fragment.
std::string identity_link(const std::string& page_url, const protocol::Key& secret);

/// The code in an identity's link, still unchecked. None for any other text.
std::optional<std::string> code_in_link(std::string_view text);

/// Reads a code or a link, in either letter case and with any spaces and dashes. The error never
/// repeats what was typed.
sim::Result<protocol::Key> typed_identity(std::string_view text);

/// Four characters by which people can tell identities apart. They give nothing away.
std::string identity_tag(const protocol::Key& secret);

}  // namespace kirkwood::client

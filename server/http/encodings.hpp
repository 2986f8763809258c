#pragma once

// The ways in which text is written in headers and pages.

#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::server {

/// None unless it is well-formed.
std::optional<std::string> base64_decoded(std::string_view text);

/// Safe between tags, and in an attribute between double quotes.
std::string html_escaped(std::string_view text);

std::string gzipped(std::string_view bytes);

}  // namespace kirkwood::server

#pragma once

// The ways in which text is written in URLs, headers and pages.

#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::server {

/// Safe as one segment of a path, or as one value of a query.
std::string percent_encoded(std::string_view text);
/// A `%` without two hexadecimal digits stands for itself, as in a browser.
std::string percent_decoded(std::string_view text);

/// The first value of that name in a query or a posted form.
std::optional<std::string> form_value(std::string_view form, std::string_view name);

/// None unless it is well-formed.
std::optional<std::string> base64_decoded(std::string_view text);

/// Safe between tags, and in an attribute between double quotes.
std::string html_escaped(std::string_view text);

/// Whether an Accept-Encoding header allows gzip.
bool accepts_gzip(std::string_view accept_encoding);
std::string gzipped(std::string_view bytes);

}  // namespace kirkwood::server

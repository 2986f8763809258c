#pragma once

// URLs and the text in them, by way of uriparser.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::sim {

struct Url {
  std::string scheme;  ///< In small letters.
  std::string host;    ///< In small letters, and without an IPv6 address's brackets.
  std::optional<std::uint16_t> port;
  // These two are still percent-encoded.
  std::string path = "/";
  std::string query;

  bool is_web() const { return scheme == "http" || scheme == "https"; }
};

/// Reads a URL that has a scheme and a host. As in a browser, a byte that should have been
/// percent-encoded, such as a space, stands for itself.
std::optional<Url> parse_url(std::string_view text);

/// Whether it starts with `http://` or `https://`, even if the rest is malformed.
bool has_web_scheme(std::string_view text);

/// Reads HOST[:PORT] as it stands in a URL, and nothing more.
std::optional<Url> parse_authority(std::string_view text);

/// Safe as one segment of a path, or as one value of a query. The text has no NUL.
std::string percent_encoded(const std::string& text);
/// A `%` without two hexadecimal digits stands for itself, as in a browser.
std::string percent_decoded(std::string_view text);

/// The first value of that name in a query or a posted form.
std::optional<std::string> form_value(std::string_view form, std::string_view name);

}  // namespace kirkwood::sim

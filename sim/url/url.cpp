#include "sim/url/url.hpp"

#include <uriparser/Uri.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <memory>

#include "sim/base/text.hpp"

namespace kirkwood::sim {
namespace {

/// uriparser holds to RFC 3986, which browsers and people don't.
std::string with_stray_bytes_encoded(std::string_view text) {
  constexpr std::string_view kDelimiters = ":/?#@!$&'()*+,;=";
  const auto is_hex = [&](std::size_t at) {
    return at < text.size() && std::isxdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  const std::size_t host_ends = text.find_first_of("/?#", text.find("://") + 3);
  std::string encoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool has_meaning = kDelimiters.find(byte) != std::string_view::npos ||
                             (byte == '%' && is_hex(at + 1) && is_hex(at + 2)) ||
                             ((byte == '[' || byte == ']') && at < host_ends);
    encoded += has_meaning ? std::string{byte} : byte == 0 ? "%00" : percent_encoded({byte});
  }
  return encoded;
}

std::string_view view_of(const UriTextRangeA& range) {
  return {range.first, range.afterLast};
}

std::string unescaped(std::string_view text, bool plus_is_space) {
  std::string bytes = with_stray_bytes_encoded(text);
  bytes.resize(uriUnescapeInPlaceExA(bytes.data(), plus_is_space, URI_BR_DONT_TOUCH) -
               bytes.data());
  return bytes;
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  const std::string strict = with_stray_bytes_encoded(text);
  UriUriA parsed;
  if (uriParseSingleUriA(&parsed, strict.c_str(), nullptr) != URI_SUCCESS) return std::nullopt;
  const std::unique_ptr<UriUriA, decltype(&uriFreeUriMembersA)> owner(&parsed, uriFreeUriMembersA);
  Url url{.scheme = lowered(view_of(parsed.scheme)),
          .host = lowered(percent_decoded(view_of(parsed.hostText))),
          .query = std::string(view_of(parsed.query))};
  if (url.scheme.empty() || url.host.empty()) return std::nullopt;
  if (const std::string_view port = view_of(parsed.portText); !port.empty()) {
    if (std::from_chars(port.data(), port.data() + port.size(), url.port.emplace()).ec !=
        std::errc())
      return std::nullopt;
  }
  for (const UriPathSegmentA* segment = parsed.pathHead; segment; segment = segment->next)
    url.path.append(view_of(segment->text)).append(segment->next ? "/" : "");
  return url;
}

bool has_web_scheme(std::string_view text) {
  const std::size_t end = text.find("://");
  return end != std::string_view::npos && Url{.scheme = lowered(text.substr(0, end))}.is_web();
}

std::optional<Url> parse_authority(std::string_view text) {
  if (text.find_first_of("/?#@ ") != std::string_view::npos) return std::nullopt;
  return parse_url("http://" + std::string(text));
}

std::string percent_encoded(const std::string& text) {
  std::string encoded(3 * text.size(), '\0');
  encoded.resize(uriEscapeA(text.c_str(), encoded.data(), URI_FALSE, URI_FALSE) - encoded.data());
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  return unescaped(text, false);
}

// uriparser's own lists of queries would cut a value short at a %00.
std::optional<std::string> form_value(std::string_view form, std::string_view name) {
  while (!form.empty()) {
    std::string_view pair = take_until(form, '&');
    if (unescaped(take_until(pair, '='), true) == name) return unescaped(pair, true);
  }
  return std::nullopt;
}

}  // namespace kirkwood::sim

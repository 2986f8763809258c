#pragma once

// Text as it is written in a URL.

#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::sim {

/// Takes the start of `text` up to the first `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator);

/// Safe as one segment of a path, or as one value of a query.
std::string percent_encoded(std::string_view text);
/// A `%` without two hexadecimal digits stands for itself, as in a browser.
std::string percent_decoded(std::string_view text);

/// The first value of that name in a query or a posted form.
std::optional<std::string> form_value(std::string_view form, std::string_view name);

}  // namespace kirkwood::sim

#pragma once

// Pages are put together from `Html` values, and plain text becomes one only by being escaped. So
// a name that a player chose cannot turn into markup.

#include <initializer_list>
#include <string>
#include <string_view>

#include "server/http/encodings.hpp"

namespace kirkwood::server {

class Html {
 public:
  using Fields = std::initializer_list<std::pair<std::string_view, Html>>;

  Html() = default;
  Html(std::string_view text) : markup_(html_escaped(text)) {}
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}

  /// Our own `markup`, with each `{{name}}` replaced by that field.
  static Html fill(std::string_view markup, Fields fields = {}) {
    Html html;
    for (std::size_t open; (open = markup.find("{{")) != std::string_view::npos;) {
      html.markup_ += markup.substr(0, open);
      const std::string_view name = markup.substr(open + 2, markup.find("}}", open) - open - 2);
      for (const auto& [key, value] : fields) {
        if (key == name) html += value;
      }
      markup.remove_prefix(std::min(open + name.size() + 4, markup.size()));
    }
    html.markup_ += markup;
    return html;
  }

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }

  const std::string& markup() const { return markup_; }

 private:
  std::string markup_;
};

}  // namespace kirkwood::server

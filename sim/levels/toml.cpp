#include "sim/levels/toml.hpp"

namespace kirkwood::sim {

Result<toml::table, FileFault> parse_toml(std::string_view bytes) {
  const Result<std::string, FileFault> text = source_text(bytes);
  if (!text) return text.error();
  try {
    return toml::table(toml::parse(*text));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string excerpt = line_excerpt(*text, line);
    // Text copied from a web page has these, and they look like any other space.
    const char* hint = excerpt.find("\xC2\xA0") == std::string::npos
                           ? ""
                           : " (the line has a no-break space; type a plain one)";
    return FileFault{line, '`' + excerpt + "` is not valid TOML" + hint + ": " +
                               std::string(error.description())};
  }
}

}  // namespace kirkwood::sim

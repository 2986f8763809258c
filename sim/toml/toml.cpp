#include "sim/toml/toml.hpp"

namespace kirkwood::sim {

const char* lookalike_hint(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != std::string::npos; };
  if (has("\xC2\xA0")) return " (the line has a no-break space; type a plain one)";
  if (has("“") || has("‘")) return " (the line has curly quotes; type straight ones)";
  return has("−") || has("–") ? " (the line has a dash; type a plain minus)" : "";
}

Result<toml::table, FileFault> parse_toml(std::string_view bytes, std::size_t max_bytes) {
  const Result<std::string, FileFault> text = source_text(bytes, max_bytes);
  if (!text) return text.error();
  try {
    return toml::table(toml::parse(*text));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string excerpt = line_excerpt(*text, line);
    return FileFault{line, '`' + excerpt + "` is not valid TOML" + lookalike_hint(excerpt) + ": " +
                               std::string(error.description())};
  }
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  return std::nullopt;
}

}  // namespace kirkwood::sim

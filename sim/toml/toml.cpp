#include "sim/toml/toml.hpp"

#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::sim {

namespace {

/// Such as `mode = versus`, `size = 2G` or `level = 5,8`.
bool has_bare_text(std::string_view line) {
  take_until(line, '=');
  const std::string value = lowered(trimmed(take_until(line, '#')));
  return value.find_first_of("\"'[{") == std::string::npos && value != "true" && value != "false" &&
         value.find_first_of("abcdefghijklmnopqrstuvwxyz,/") != std::string::npos;
}

}  // namespace

const char* syntax_hint(std::string_view line) {
  const auto has = [line](std::string_view part) { return line.find(part) != std::string::npos; };
  if (has("\xC2\xA0")) return " (the line has a no-break space; type a plain one)";
  if (has("“") || has("‘")) return " (the line has curly quotes; type straight ones)";
  if (has("−") || has("–")) return " (the line has a dash; type a plain minus)";
  if (line.starts_with("```")) return " (the line is Markdown's fence; delete it)";
  return has_bare_text(line) ? " (put the value in quotes, unless it is one plain number)" : "";
}

Result<toml::table, FileFault> parse_toml(std::string_view bytes, std::size_t max_bytes) {
  const Result<std::string, FileFault> text = source_text(bytes, max_bytes);
  if (!text) return text.error();
  try {
    return toml::table(toml::parse(*text));
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string excerpt = line_excerpt(*text, line);
    return FileFault{line, '`' + excerpt + "` is not valid TOML" + syntax_hint(excerpt) + ": " +
                               std::string(error.description())};
  }
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  return std::nullopt;
}

}  // namespace kirkwood::sim

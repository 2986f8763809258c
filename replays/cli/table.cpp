#include "replays/cli/table.hpp"

#include <iostream>
#include <utility>

#include "replays/inspection/fields.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::replays {
namespace {

/// A spreadsheet runs text that starts with one of "=+-@", even in quotes, and shows it if an
/// apostrophe comes first. Where the list separator is a semicolon, a cell may also start after
/// one.
std::string csv_text(std::string_view text) {
  std::string field = "\"";
  bool at_start = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (at_start) {
      const std::string plain = sim::with_plain_characters(text.substr(i));
      const std::size_t first = plain.find_first_not_of(" \"");
      if (first != std::string::npos &&
          std::string_view("=+-@").find(plain[first]) != std::string_view::npos)
        field += '\'';
    }
    at_start = text[i] == ';';
    field.append(text[i] == '"' ? 2 : 1, text[i]);
  }
  return field + '"';
}

std::string cell_text(const Cell& cell, Format format) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    const std::string plain = sim::to_plain_text(*text);
    const bool is_word = !plain.empty() && plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") ==
                                               std::string::npos;
    return is_word && format != Format::JsonObject ? plain
           : format == Format::Csv                 ? csv_text(plain)
                                                   : sim::in_quotes(plain);
  }
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) return std::to_string(*whole);
  const auto* real = std::get_if<double>(&cell);
  return real != nullptr ? text_of(*real) : "";
}

}  // namespace

Table::Table(Format format, std::string_view list, std::vector<std::string> columns)
    : format_(format), columns_(std::move(columns)) {
  if (format == Format::JsonObject) std::cout << "{\"" << list << "\": [";
  if (format != Format::Csv) return;
  for (const std::string& column : columns_)
    std::cout << column << (&column == &columns_.back() ? '\n' : ',');
}

std::string Table::json_row(std::span<const Cell> cells) const {
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].index() == 0) continue;
    const std::string_view name = columns_[i];
    const std::size_t dot = name.find('.');
    const bool is_lane = dot != std::string_view::npos;
    row += row.empty() ? "{" : ",";
    if (!is_lane || name.ends_with(".x"))
      row.append(1, '"').append(name.substr(0, dot)).append(is_lane ? "\":[" : "\":");
    row += cell_text(cells[i], format_);
    if (is_lane && (i + 1 == cells.size() || !columns_[i + 1].starts_with(name.substr(0, dot + 1))))
      row += ']';
  }
  return row + '}';
}

bool Table::add(std::span<const Cell> cells) {
  std::string line;
  if (format_ == Format::JsonObject)
    line = (std::exchange(is_empty_, false) ? "\n" : ",\n") + json_row(cells);
  for (std::size_t i = 0; format_ != Format::JsonObject && i < cells.size(); ++i) {
    if (format_ == Format::Text && cells[i].index() == 0) continue;
    if (i > 0) line += format_ == Format::Csv ? ',' : ' ';
    if (format_ == Format::Text) line.append(columns_[i]).append("=");
    line += cell_text(cells[i], format_);
  }
  return static_cast<bool>(std::cout << line << (format_ == Format::JsonObject ? "" : "\n"));
}

void Table::finish(const std::optional<Fault>& fault) const {
  if (format_ != Format::JsonObject) return;
  std::cout << "\n]";
  if (fault)
    std::cout << R"(, "problem": {"status": ")" << status_name(fault->status) << R"(", "message": )"
              << sim::in_quotes(sim::to_plain_text(fault->message)) << '}';
  std::cout << "}\n";
}

}  // namespace kirkwood::replays

#pragma once

#include <span>
#include <variant>
#include <vector>

#include "replays/file/fault.hpp"

namespace kirkwood::replays {

enum class Format : std::uint8_t { Text, JsonObject, Csv };

/// Nothing, a switch, a whole number, a 32-bit float, or text.
using Cell = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// Writes rows to stdout as they come, and keeps none.
///
/// JSON is an object whose `list` has an object for each row, without its empty cells. There the
/// columns "a.x", "a.y" and so on make one array, "a". Text has a line of "name=value" for each
/// row.
class Table {
 public:
  Table(Format format, std::string_view list, std::vector<std::string> columns);

  /// One cell for each column. False once the output can no longer be written.
  bool add(std::span<const Cell> cells);
  /// In JSON, a fault becomes `problem`.
  void finish(const std::optional<Fault>& fault) const;

 private:
  std::string json_row(std::span<const Cell> cells) const;

  const Format format_;
  const std::vector<std::string> columns_;
  bool is_empty_ = true;
};

}  // namespace kirkwood::replays

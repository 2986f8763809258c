#include "sim/rules/modes.hpp"

#include <algorithm>

namespace kirkwood::sim {

static_assert(std::all_of(kModes.begin(), kModes.end(),
                          [](const ModeRules& row) { return &rules_of(row.mode) == &row; }),
              "Each mode's row must stand at its number.");

std::string_view mode_name(Mode mode) {
  return is_known(mode) ? rules_of(mode).name : "unknown";
}

std::optional<Mode> mode_named(std::string_view name) {
  for (const ModeRules& row : kModes) {
    if (row.name == name) return row.mode;
  }
  return std::nullopt;
}

std::string list_of_modes(std::optional<Mode> usual) {
  std::string list;
  for (const ModeRules& row : kModes) {
    if (!list.empty()) list += &row == &kModes.back() ? " or " : ", ";
    list += row.name;
    if (row.mode == usual) list += " (the default)";
  }
  return list;
}

}  // namespace kirkwood::sim

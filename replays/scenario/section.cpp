#include "replays/scenario/section.hpp"

#include <algorithm>
#include <cmath>

#include "sim/rules/keys.hpp"
#include "sim/typed/spelling.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::replays {
namespace {

std::string hint_for(const toml::node& node) {
  return node.is_string() ? ", without quotes" : "";
}

}  // namespace

Section::Section(const toml::table& table, Findings& findings,
                 const std::vector<std::string_view>& keys)
    : table_(table), findings_(findings) {
  for (const auto& entry : table) {
    const std::string_view key = entry.first.str();
    if (std::ranges::count(keys, key) > 0) continue;
    const auto edits = [&](std::string_view known) { return sim::edits_between(key, known); };
    const std::string_view nearest = std::ranges::min(keys, {}, edits);
    const bool is_near = edits(nearest) <= 2 || nearest.starts_with(key);
    refuse(key, "is not a key here; " + (is_near ? "did you mean " + std::string(nearest) + '?'
                                                 : "those are " + sim::list_of_words(keys)));
  }
}

void Section::refuse(std::string_view key, const std::string& cause) const {
  const std::size_t at = has(key) ? node(key)->source().begin.line : line();
  // A key that seems to be missing is most often misspelt, or wrong, further down.
  std::optional<sim::FileFault>& fault = findings_.fault;
  if (!fault || (has(key) && at < fault->line)) fault = {at, sim::shortened(key) + ' ' + cause};
}

void Section::remark(std::string_view key, const std::string& cause) const {
  if (has(key))
    findings_.remarks.push_back({node(key)->source().begin.line, std::string(key) + ' ' + cause});
}

void Section::forbid(const std::vector<std::string_view>& keys, const std::string& cause) const {
  for (const std::string_view key : keys) {
    if (has(key)) refuse(key, cause);
  }
}

std::optional<std::uint64_t> Section::whole(std::string_view key, std::uint64_t least,
                                            std::uint64_t most) const {
  if (!has(key)) return std::nullopt;
  // TOML has no room for the largest seeds, so `info` gives them as text.
  std::optional<std::uint64_t> value =
      node(key)->is_boolean() ? std::nullopt : node(key)->value<std::uint64_t>();
  if (node(key)->is_string())
    value = sim::typed_whole(node(key)->value_or(std::string()), least, most);
  if (value && *value >= least && *value <= most) return value;
  refuse(key,
         "must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return std::nullopt;
}

std::optional<double> Section::number(std::string_view key, double least, double most) const {
  if (!has(key)) return std::nullopt;
  const std::optional<double> value = sim::number_in(*node(key));
  if (value && *value >= least && *value <= most) return value;
  refuse(key, "must be a number from " + sim::number_text(least) + " to " + sim::number_text(most) +
                  hint_for(*node(key)));
  return std::nullopt;
}

std::optional<bool> Section::flag(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  if (node(key)->is_boolean()) return node(key)->value<bool>();
  refuse(key, "must be true or false" + hint_for(*node(key)));
  return std::nullopt;
}

std::optional<std::string> Section::text(std::string_view key, std::size_t max_bytes) const {
  if (!has(key)) return std::nullopt;
  std::string value = sim::on_one_line(node(key)->value_or(std::string()));
  if (!value.empty() && value.size() <= max_bytes && sim::is_plain_text(value)) return value;
  refuse(key, "must be 1 to " + std::to_string(max_bytes) + " bytes of plain text, in quotes");
  return std::nullopt;
}

std::optional<std::size_t> Section::word(std::string_view key, WordList words) const {
  if (!has(key)) return std::nullopt;
  const sim::Result<std::size_t> place = place_among(words, node(key)->value_or(std::string()));
  if (place) return *place;
  refuse(key,
         node(key)->is_string() ? place.error().message : "must be " + sim::list_of_words(words));
  return std::nullopt;
}

std::optional<sim::Vec3> Section::vector(std::string_view key, sim::Vec3 most) const {
  if (!has(key)) return std::nullopt;
  const toml::array* list = node(key)->as_array();
  sim::Vec3 value{};
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<double> number =
        list != nullptr && list->size() == 3 ? sim::number_in((*list)[axis]) : std::nullopt;
    if (!number || !(std::abs(*number) <= most[axis])) {
      refuse(key, "must be three numbers [x, y, z], with " + std::string(1, "xyz"[axis]) +
                      " from -" + sim::number_text(most[axis]) + " to " +
                      sim::number_text(most[axis]));
      return std::nullopt;
    }
    value[axis] = static_cast<float>(*number);
  }
  return value;
}

std::optional<sim::Vec3> Section::direction(std::string_view key) const {
  const std::optional<sim::Vec3> value = vector(key, sim::Vec3(1e6));
  if (!value || sim::length(*value) >= 1e-6) return value;
  refuse(key, "must point somewhere");
  return std::nullopt;
}

std::vector<Section> Section::sections(std::string_view key, std::size_t most,
                                       const std::vector<std::string_view>& keys) const {
  std::vector<Section> found;
  if (!has(key)) return found;
  const toml::array* list = node(key)->as_array();
  if (list == nullptr || (!list->empty() && !list->is_array_of_tables())) {
    refuse(key, "must be a list of tables, each headed [[" + std::string(key) +
                    "]] in double brackets, or written [{...}, {...}]");
  } else if (list->size() > most) {
    refuse(key, "may have " + std::to_string(most) + " entries at most");
  } else {
    for (const toml::node& entry : *list) found.emplace_back(*entry.as_table(), findings_, keys);
  }
  return found;
}

}  // namespace kirkwood::replays

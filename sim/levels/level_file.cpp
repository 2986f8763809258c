#include "sim/levels/level_file.hpp"

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/levels/suggestions.hpp"
#include "sim/levels/tuning_sections.hpp"
#include "sim/math/float_mode.hpp"
#include "sim/rules/keys.hpp"
#include "sim/rules/validation.hpp"
#include "sim/toml/source_text.hpp"
#include "sim/toml/toml.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::sim {
namespace {

using Fault = std::optional<FileFault>;

constexpr std::string_view kGroups = "asteroids";

bool is_list(std::string_view section) {
  return section == kGroups || section == section_of<Wave>() || section == section_of<BossPhase>();
}

bool is_text(std::string_view key) {
  return key == "name" || key == "briefing" || key == "debriefing";
}

FileFault fault_at(const toml::node& node, std::string message) {
  return {node.source().begin.line, std::move(message)};
}

std::string described(const toml::node& node) {
  if (const std::optional<double> number = number_in(node)) {
    if (std::isnan(*number)) return "nan";
    if (std::isinf(*number)) return "infinity";
    return std::abs(*number) < 1e15 ? number_text(*number) : "a number of over 15 digits";
  }
  if (const auto* text = node.as_string()) return "the text \"" + shortened(text->get()) + '"';
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const toml::array* list = node.as_array()) {
    if (list->size() != 3) return "a list of " + std::to_string(list->size());
    const auto item = [&](std::size_t i) {
      return (*list)[i].is_array() ? "a list" : described((*list)[i]);
    };
    return '[' + item(0) + ", " + item(1) + ", " + item(2) + ']';
  }
  return node.is_table() ? "a table" : "a date or time";
}

FileFault wrong_value(std::string_view path, const std::string& allowed, const toml::node& node) {
  const bool is_quoted_number = typed_number(node.value_or(std::string_view())).has_value();
  return fault_at(node, std::string(path) + " must be " + allowed + ", not " + described(node) +
                            (is_quoted_number ? "; numbers have no quotes" : ""));
}

std::string heading(std::string_view section) {
  return is_list(section) ? "[[" + std::string(section) + "]]" : '[' + shortened(section) + ']';
}

FileFault unknown_key(std::string_view path, const toml::node& node) {
  std::string message = shortened(path) + " is not a key";
  if (const std::optional<std::string_view> nearest = nearest_key(path)) {
    const std::size_t dot = nearest->find('.');
    message += "; did you mean " + std::string(nearest->substr(dot + 1)) +
               (dot == std::string_view::npos ? ", above the first section"
                                              : " in " + heading(nearest->substr(0, dot))) +
               '?';
  }
  return fault_at(node, message);
}

std::optional<KeyValue> value_in(const toml::node& node, KeyType type,
                                 std::span<const std::string_view> words) {
  if (type == KeyType::Switch) {
    if (!node.is_boolean()) return std::nullopt;
    return KeyValue{node.as_boolean()->get() ? 1.0 : 0.0};
  }
  if (type == KeyType::Word) {
    const auto found =
        std::find(words.begin(), words.end(), typed_word(node.value_or(std::string())));
    if (found == words.end()) return std::nullopt;
    return KeyValue{static_cast<double>(found - words.begin())};
  }
  const toml::array* list = node.as_array();
  KeyValue value{};
  if (list != nullptr && (type != KeyType::Triple || list->size() != value.size())) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    const std::optional<double> number = number_in(list != nullptr ? (*list)[i] : node);
    if (!number) return std::nullopt;
    value[i] = *number;
  }
  return value;
}

/// Tables iterate by name, but authors fix a file from the top.
void keep_earliest(Fault& earliest, Fault fault) {
  if (fault && (!earliest || fault->line < earliest->line)) earliest = std::move(fault);
}

template <class Owner>
Fault read_keys(std::string_view section, const toml::table& table, Owner& owner) {
  Fault fault;
  for (const auto& [name, node] : table) {
    if (fault && fault->line <= node.source().begin.line) continue;
    const std::string path = std::string(section) + '.' + std::string(name.str());
    const LevelKey<Owner>* key = find_key<Owner>(path);
    if (key == nullptr) {
      fault = unknown_key(path, node);
      continue;
    }
    const std::optional<KeyValue> value = value_in(node, key->type, key->words);
    if (!value || !key->set(owner, *value)) fault = wrong_value(path, key->allowed(), node);
  }
  return fault;
}

template <class Entry>
Fault read_list(const toml::node& node, std::vector<Entry>& list) {
  const std::string_view section = section_of<Entry>();
  const std::string form = std::string(section) + " must be groups, each headed " +
                           heading(section) + " in double brackets";
  const toml::array* entries = node.as_array();
  if (entries == nullptr) return fault_at(node, form);
  for (const toml::node& entry : *entries) {
    if (!entry.is_table()) return fault_at(entry, form);
    if (Fault fault = read_keys(section, *entry.as_table(), list.emplace_back())) return fault;
  }
  return std::nullopt;
}

Fault read_entry(std::string_view name, const toml::node& node, Level& level) {
  if (name == "format") return std::nullopt;
  if (name == kGroups) return read_list(node, level.groups);
  if (name == section_of<Wave>()) return read_list(node, level.waves);
  if (name == section_of<BossPhase>()) return read_list(node, level.phases);
  if (is_text(name)) {
    if (!node.is_string()) return wrong_value(name, "text in quotes", node);
    const std::string& text = node.as_string()->get();
    const bool has_lines = text.find_first_of("\n\t") != std::string::npos;
    (name == "name"       ? level.name
     : name == "briefing" ? level.briefing
                          : level.debriefing) = has_lines ? on_one_line(text) : text;
    return std::nullopt;
  }
  const std::optional<std::string_view> section = nearest_section(name);
  if (section == name) {
    if (node.is_table()) return read_keys(name, *node.as_table(), level.tuning);
    return fault_at(node, std::string(name) + " must be a section, headed " + heading(name) +
                              (name == "asteroid" ? "; groups are headed [[asteroids]]" : ""));
  }
  if (!node.is_table() && !node.is_array_of_tables()) return unknown_key(name, node);
  return fault_at(node, heading(name) + " is not a section" +
                            (section ? "; did you mean " + heading(*section) + '?' : ""));
}

Fault read_tuning_entry(std::string_view name, const toml::node& node, Level& level) {
  if (name != "format" && !is_text(name) && !is_list(name)) return read_entry(name, node, level);
  return fault_at(node,
                  std::string(name) + " is not a section of tuning; only a level file can set it");
}

Fault read_entries(const toml::table& table, Level& level,
                   Fault (*read)(std::string_view, const toml::node&, Level&)) {
  Fault fault;
  for (const auto& [name, node] : table) {
    if (fault && fault->line <= node.source().begin.line) continue;
    keep_earliest(fault, read(name.str(), node, level));
  }
  return fault;
}

Fault check_format(const toml::table& root) {
  const toml::node* node = root.get("format");
  if (node == nullptr) return std::nullopt;
  const double format = number_in(*node).value_or(0);
  if (!std::isfinite(format) || format < 1 || format != std::floor(format)) {
    return wrong_value("format", "from 1 to " + std::to_string(kLevelFormat), *node);
  }
  if (format <= kLevelFormat) return std::nullopt;
  return fault_at(*node,
                  "format is " + described(*node) +
                      ", so the level is from a newer release; this one reads up to format " +
                      std::to_string(kLevelFormat));
}

/// The group, wave, phase or section that the problem is in.
toml::node_view<const toml::node> section_with(const LevelProblem& problem,
                                               const toml::table& root) {
  const auto section = root[problem.key.substr(0, problem.key.find('.'))];
  return problem.group ? section[*problem.group] : section;
}

/// Null if the file leaves it at its default.
const toml::node* node_of(const LevelProblem& problem, const toml::table& root) {
  const std::size_t dot = problem.key.find('.');
  const auto section = section_with(problem, root);
  return dot == std::string::npos ? section.node() : section[problem.key.substr(dot + 1)].node();
}

/// Points at the key, or at the nearest thing around it if the file left it at its default.
FileFault located(const LevelProblem& problem, const toml::table& root) {
  const std::string message = problem.key + ' ' + problem.message;
  if (const toml::node* node = node_of(problem, root)) return fault_at(*node, message);
  const auto around = section_with(problem, root);
  return {around ? around.node()->source().begin.line : 1, message + " (it has its default now)"};
}

/// A section that only says that there is none of its kind, as `[missile] rounds = 0` does.
bool only_switches_off(const toml::node& section) {
  const toml::table* keys = section.as_table();
  return keys != nullptr && std::all_of(keys->begin(), keys->end(), [](const auto& entry) {
           return number_in(entry.second) == 0;
         });
}

bool has_target(const Level& level) {
  return std::any_of(level.groups.begin(), level.groups.end(), [](const AsteroidGroup& group) {
    return group.count > 0 && group.kind != AsteroidKind::Iron;
  });
}

/// The first key in the file that format 1 lacks.
Fault first_key_of_format_2(const toml::table& root) {
  Fault first;
  const auto note = [&](std::string_view path) {
    if (const toml::node* node = root.at_path(path).node())
      keep_earliest(first, fault_at(*node, std::string(path)));
  };
  note("debriefing");
  for (const LevelKey<Tuning>& key : keys_of<Tuning>()) {
    if (key.since > kFirstRulesVersion) note(key.path);
  }
  return first;
}

bool says_format_2(const toml::table& root) {
  return root["format"].value_or(1.0) >= 2;
}

std::vector<FileFault> remarks_on(const toml::table& root, const Level& level, Mode mode) {
  std::vector<IdleKey> idle = keys_without_effect(level);
  // A level with a section for this mode is meant for several, as the built-in ones are.
  if (!root.contains(mode_name(mode)))
    std::ranges::copy(sections_of_other_modes(mode), std::back_inserter(idle));
  std::vector<FileFault> remarks = remarks_on_given(idle, root);
  if (Fault key = says_format_2(root) ? std::nullopt : first_key_of_format_2(root)) {
    key->message +=
        " makes this a level of format 2, which also turns on missiles, scaling, difficulty, safe "
        "spawns and credit for pushed asteroids; say format = 2 at the top";
    remarks.insert(remarks.begin(), *key);
  }
  return remarks;
}

Fault read_level(const toml::table& root, Mode mode, Level& level) {
  if (root.empty()) return FileFault{0, "the file is empty"};
  // First, since a newer format's keys would be reported as typing errors.
  Fault fault = check_format(root);
  if (fault) return fault;
  if (says_format_2(root) || first_key_of_format_2(root)) level.tuning = format_2_defaults();
  fault = read_entries(root, level, read_entry);
  if (fault) return fault;
  if (const std::optional<LevelProblem> problem = find_problem(level)) {
    return located(*problem, root);
  }
  const bool bursts =
      rules_of(mode).goal == Goal::Objective && level.tuning.campaign_objective == Objective::Burst;
  if (!bursts || has_target(level)) return std::nullopt;
  return FileFault{root.contains(kGroups) ? root.get(kGroups)->source().begin.line : 1,
                   "a campaign level needs something to destroy: add an [[asteroids]] group of "
                   "ice or rock with a count of at least 1"};
}

}  // namespace

std::optional<FileFault> read_tuning_sections(const toml::table& sections, Level& level) {
  return read_entries(sections, level, read_tuning_entry);
}

std::vector<FileFault> remarks_on_given(std::span<const IdleKey> problems,
                                        const toml::table& sections) {
  std::vector<FileFault> remarks;
  for (const IdleKey& problem : problems) {
    const bool is_section = problem.key.find('.') == std::string::npos;
    const toml::node* node = node_of(problem, sections);
    if (node != nullptr && is_section && !problem.group && only_switches_off(*node)) continue;
    if (node == nullptr && !problem.capped_by.empty())
      node = sections.at_path(problem.capped_by).node();
    if (node == nullptr) continue;
    const FileFault remark =
        fault_at(*node, (is_section ? heading(problem.key) : problem.key) + ' ' + problem.message);
    const auto is_same = [&](const FileFault& earlier) {
      return earlier.line == remark.line && earlier.message == remark.message;
    };
    if (std::ranges::none_of(remarks, is_same)) remarks.push_back(remark);
  }
  std::ranges::stable_sort(remarks, {}, &FileFault::line);
  return remarks;
}

Tuning format_2_defaults() {
  Tuning tuning;
  tuning.scaling_per_player = 0.75F;
  tuning.easy_amount = 0.75F;
  tuning.easy_damage = 0.5F;
  tuning.hard_amount = 1.25F;
  tuning.hard_damage = 1.5F;
  tuning.asteroid_credit_kills = true;
  tuning.ship_spawn_cone = 0.35F;
  tuning.missile_rounds = 2;
  return tuning;
}

Result<Level> parse_level(std::string_view text, std::string_view file_name, Mode mode,
                          Warnings* warnings) {
  const StandardFloatMode float_mode;
  Level level{.name = "Untitled"};
  const Result<toml::table, FileFault> root = parse_toml(text);
  const Fault fault = root ? read_level(*root, mode, level) : root.error();
  if (fault) return error_in(file_name, *fault);
  if (warnings != nullptr) {
    for (const FileFault& remark : remarks_on(*root, level, mode))
      warnings->push_back(error_in(file_name, remark).message);
  }
  return level;
}

Result<std::vector<std::string>> parse_level_list(std::string_view text,
                                                  std::string_view file_name) {
  std::vector<std::string> entries;
  const Result<toml::table, FileFault> root = parse_toml(text);
  if (!root || !root->contains("levels")) return entries;
  for (const auto& [name, node] : *root) {
    if (name == "levels" || name == "format") continue;
    return error_in(file_name,
                    fault_at(node, "a file with `levels` lists other files, so it cannot have " +
                                       shortened(name.str())));
  }
  if (const Fault fault = check_format(*root)) return error_in(file_name, *fault);
  const auto refuse = [&](const toml::node& node) {
    return error_in(
        file_name,
        wrong_value("levels", "a list of 1 to 64 numbers and file names in quotes", node));
  };
  const toml::node& node = *root->get("levels");
  const toml::array* list = node.as_array();
  if (list == nullptr || list->empty() || list->size() > kMaxLevels) return refuse(node);
  for (const toml::node& entry : *list) {
    const std::optional<std::uint32_t> number =
        number_in(entry) ? entry.value<std::uint32_t>() : std::nullopt;
    entries.push_back(number ? std::to_string(*number) : entry.value_or(std::string()));
    if (trimmed(entries.back()).empty()) return refuse(entry);
  }
  return entries;
}

}  // namespace kirkwood::sim

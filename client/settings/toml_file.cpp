#include "client/settings/toml_file.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "client/settings/storage.hpp"
#include "sim/base/text.hpp"
#include "sim/toml/toml.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

using Reader = sim::FunctionRef<Complaint(const TomlEntry&)>;

constexpr int kMaxDepth = 3;
constexpr std::size_t kMostFaultsTold = 3;

/// All that could be made of a file.
struct Contents {
  std::vector<TomlEntry> entries;
  std::vector<sim::FileFault> faults;
};

/// A section's heading, or one `key = value`, which may run over several lines.
struct Statement {
  std::size_t line = 0;
  std::string text;
};

TomlEntry::Value value_of(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  if (const auto* text = node.as_string()) return text->get();
  return {};
}

void flatten(const toml::table& table, const std::string& prefix, int depth,
             std::vector<TomlEntry>& entries) {
  for (const auto& [name, node] : table) {
    TomlEntry entry{prefix + sim::lowered(name.str()), node.source().begin.line, node.is_array()};
    if (node.is_table() && depth < kMaxDepth) {
      flatten(*node.as_table(), entry.key + '.', depth + 1, entries);
      continue;
    }
    if (entry.is_list) {
      for (const toml::node& item : *node.as_array()) entry.values.push_back(value_of(item));
    } else {
      entry.values.push_back(value_of(node));
    }
    entries.push_back(std::move(entry));
  }
}

std::vector<Statement> statements_of(const std::string& text) {
  std::vector<Statement> statements;
  std::istringstream lines(text);
  bool in_list = false;
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::string_view start = sim::trimmed(line);
    if (start.empty() || start.starts_with('#')) continue;
    // A list goes on only with items and its closing bracket, so an unclosed one takes no other
    // key.
    const bool is_item = in_list && start.find_first_of("\"'],0123456789") == 0;
    if (!is_item) {
      statements.push_back({number, ""});
      const std::string_view value = sim::trimmed(start.substr(start.find('=') + 1));
      in_list = value.starts_with('[') && !sim::parse_toml(line);
    }
    if (start.starts_with(']')) in_list = false;
    statements.back().text += line + '\n';
  }
  return statements;
}

/// The entries of one statement, without their section.
sim::Result<std::vector<TomlEntry>, sim::FileFault> parse_statement(const std::string& text) {
  std::vector<TomlEntry> entries;
  const auto table = sim::parse_toml(text);
  if (table) {
    flatten(*table, "", 1, entries);
    return entries;
  }
  // TOML knows `true`, but not `True`.
  if (const auto lower = sim::parse_toml(sim::lowered(text))) flatten(*lower, "", 1, entries);
  if (entries.size() == 1 && entries[0].single<bool>() != nullptr) return entries;
  return table.error();
}

/// For a file that is not valid as a whole: each statement is parsed by itself.
Contents salvage(const std::string& text) {
  Contents contents;
  std::optional<std::string> section = "";  // None below a broken heading.
  for (const Statement& statement : statements_of(text)) {
    const bool is_heading = sim::trimmed(statement.text).starts_with('[');
    // A key under a heading shows what the heading puts before it.
    auto entries = parse_statement(statement.text + (is_heading ? "'' = 0" : ""));
    if (!entries) contents.faults.push_back({statement.line, entries.error().message});
    if (is_heading) {
      section.reset();
      if (entries && entries->size() == 1) section = entries->front().key;
    } else if (entries && section) {
      for (TomlEntry& entry : *entries) {
        entry.key.insert(0, *section);
        entry.line = statement.line;
        contents.entries.push_back(std::move(entry));
      }
    }
  }
  return contents;
}

Contents contents_of(const std::filesystem::path& file) {
  const auto bytes = read_user_file(file);
  if (!bytes) return {.faults = {{0, "the file " + bytes.error().message}}};
  const std::string text = bytes->value_or("");
  const auto root = sim::parse_toml(text);
  if (!root) return root.error().line > 0 ? salvage(text) : Contents{.faults = {root.error()}};
  Contents contents;
  flatten(*root, "", 1, contents.entries);
  std::ranges::stable_sort(contents.entries, {}, &TomlEntry::line);
  return contents;
}

/// The key `format`, if it is above ours.
const TomlEntry* newer_format(const Contents& contents) {
  const auto found = std::ranges::find_if(contents.entries, [](const TomlEntry& entry) {
    return entry.key == "format" && entry.number() > kUserFileFormat;
  });
  return found == contents.entries.end() ? nullptr : &*found;
}

Complaint check_format(const TomlEntry& entry) {
  const std::optional<double> format = entry.number();
  for (int known = 1; known <= kUserFileFormat; ++known) {
    if (format == known) return {};
  }
  const std::string ours = std::to_string(kUserFileFormat);
  if (format && *format > kUserFileFormat && *format < 1e9) {
    return "is " + sim::number_text(*format) + ", from a newer release; this one reads up to " +
           ours;
  }
  return "must be a whole number from 1 to " + ours;
}

std::string told(const std::filesystem::path& file, std::vector<sim::FileFault> faults,
                 bool has_entries) {
  if (faults.empty()) return {};
  std::ranges::stable_sort(faults, {}, &sim::FileFault::line);
  std::string text;
  for (std::size_t i = 0; i < std::min(faults.size(), kMostFaultsTold); ++i) {
    text += i == 0 ? file.string() : "; " + file.filename().string();
    if (faults[i].line > 0) text += ':' + std::to_string(faults[i].line);
    text += ": " + faults[i].message;
  }
  if (faults.size() > kMostFaultsTold) {
    text += "; and " + std::to_string(faults.size() - kMostFaultsTold) + " more";
  }
  return sim::to_plain_text(text) + (has_entries
                                         ? ". The rest of the file is used."
                                         : ". The file is kept, and the defaults are used.");
}

}  // namespace

std::optional<double> TomlEntry::number_in(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  const auto* quoted = std::get_if<std::string>(&value);
  return quoted != nullptr ? sim::typed_number(*quoted) : std::nullopt;
}

TomlOutcome read_toml_file(const std::filesystem::path& file, Reader read) {
  Contents contents = contents_of(file);
  // A newer format's keys would be reported as typing errors.
  if (const TomlEntry* format = newer_format(contents)) {
    return {told(file, {{format->line, "format " + check_format(*format)}}, false)};
  }
  std::map<std::string, std::size_t> first_lines;
  for (const TomlEntry& entry : contents.entries) {
    const auto [first, is_new] = first_lines.emplace(entry.key, entry.line);
    Complaint complaint = "is already given on line " + std::to_string(first->second);
    if (is_new) complaint = entry.key == "format" ? check_format(entry) : read(entry);
    if (complaint.empty()) continue;
    contents.faults.push_back({entry.line, sim::shortened(entry.key) + ' ' + complaint});
  }
  const bool has_entries = first_lines.size() > first_lines.count("format");
  return {told(file, contents.faults, has_entries), has_entries};
}

SaveError write_toml_file(const std::filesystem::path& file, std::string_view text, bool valid) {
  if (newer_format(contents_of(file)) != nullptr) {
    return sim::Error{sim::to_plain_text(file.string()) +
                      " is from a newer release, so this one saves nothing to it"};
  }
  return write_user_file(file, text, valid ? OldFile::Replace : OldFile::KeepBeside);
}

}  // namespace kirkwood::client

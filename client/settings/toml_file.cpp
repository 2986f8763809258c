#include "client/settings/toml_file.hpp"

#include <algorithm>

#include "client/settings/storage.hpp"
#include "sim/base/text.hpp"
#include "sim/levels/toml.hpp"

namespace kirkwood::client {
namespace {

using Fault = std::optional<sim::FileFault>;
using Reader = sim::FunctionRef<Complaint(const TomlEntry&)>;

constexpr int kMaxDepth = 3;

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
    TomlEntry entry{prefix + std::string(name.str()), node.source().begin.line, node.is_array()};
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

Complaint check_format(const TomlEntry& entry) {
  const double* format = entry.single<double>();
  if (format != nullptr && *format == kUserFileFormat) return {};
  const std::string ours = std::to_string(kUserFileFormat);
  if (format != nullptr && *format > kUserFileFormat && *format < 1e9) {
    return "is " + sim::number_text(*format) + ", from a newer release; this one reads " + ours;
  }
  return "must be the number " + ours;
}

Fault read_table(const toml::table& root, Reader read) {
  std::vector<TomlEntry> entries;
  flatten(root, "", 1, entries);
  // The format goes first, since a newer one's keys would be reported as typing errors.
  std::ranges::sort(entries, {},
                    [](const TomlEntry& entry) { return entry.key == "format" ? 0 : entry.line; });
  for (const TomlEntry& entry : entries) {
    const Complaint complaint = entry.key == "format" ? check_format(entry) : read(entry);
    if (!complaint.empty())
      return sim::FileFault{entry.line, sim::shortened(entry.key) + ' ' + complaint};
  }
  return std::nullopt;
}

Fault read_file(const std::filesystem::path& file, Reader read) {
  const auto bytes = read_user_file(file);
  if (!bytes) return sim::FileFault{0, "the file " + bytes.error().message};
  const auto root = sim::parse_toml(bytes->value_or(""));
  return root ? read_table(*root, read) : root.error();
}

}  // namespace

std::string read_toml_file(const std::filesystem::path& file, Reader read) {
  const Fault fault = read_file(file, read);
  if (!fault) return {};
  const std::string line = fault->line > 0 ? ':' + std::to_string(fault->line) : "";
  return sim::to_plain_text(file.string() + line + ": " + fault->message);
}

SaveError write_toml_file(const std::filesystem::path& file, std::string_view text, bool sound) {
  const auto bytes = read_user_file(file);
  const auto old = sim::parse_toml(bytes ? bytes->value_or("") : "");
  if (old && (*old)["format"].value_or(0.0) > kUserFileFormat) {
    return sim::Error{sim::to_plain_text(file.string()) +
                      " is from a newer release, so this one saves nothing to it"};
  }
  return write_user_file(file, text, sound ? OldFile::Replace : OldFile::KeepBeside);
}

}  // namespace kirkwood::client

#pragma once

#include "replays/analysis/words.hpp"
#include "sim/toml/toml.hpp"

namespace kirkwood::replays {

/// Reads the keys of one table of a scenario file. A getter gives nothing for a key that is missing
/// or wrong. Mistakes collect in a fault that the whole file shares, which keeps the earliest.
class Section {
 public:
  using Fault = std::optional<sim::FileFault>;

  /// A key that is not among `keys` is a mistake.
  Section(const toml::table& table, Fault& fault, const std::vector<std::string_view>& keys);

  std::size_t line() const { return table_.source().begin.line; }
  const toml::node* node(std::string_view key) const { return table_.get(key); }
  bool has(std::string_view key) const { return table_.contains(key); }

  std::optional<std::uint64_t> whole(std::string_view key, std::uint64_t least,
                                     std::uint64_t most) const;
  std::optional<double> number(std::string_view key, double least, double most) const;
  std::optional<bool> flag(std::string_view key) const;
  /// Plain, and on one line.
  std::optional<std::string> text(std::string_view key, std::size_t max_bytes) const;
  /// Its place among `words`.
  std::optional<std::size_t> word(std::string_view key, WordList words) const;
  /// Each of its three numbers is within plus or minus that of `most`.
  std::optional<sim::Vec3> vector(std::string_view key, sim::Vec3 most) const;
  /// Those of `[[key]]`, or of `key = [{...}]`.
  std::vector<Section> sections(std::string_view key, std::size_t most,
                                const std::vector<std::string_view>& keys) const;

  /// `cause` follows the key's name. It points at the key's line, or else at the table's.
  void refuse(std::string_view key, const std::string& cause) const;
  /// Refuses any of `keys` that it has.
  void forbid(const std::vector<std::string_view>& keys, const std::string& cause) const;

 private:
  const toml::table& table_;
  Fault& fault_;
};

}  // namespace kirkwood::replays

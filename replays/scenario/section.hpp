#pragma once

#include "replays/analysis/words.hpp"
#include "sim/toml/toml.hpp"

namespace kirkwood::replays {

constexpr std::size_t kMaxPathBytes = 4096;

/// Reads the keys of one table of a scenario file. A getter gives nothing for a key that is missing
/// or wrong. The whole file shares its findings, which keep only the earliest mistake.
class Section {
 public:
  struct Findings {
    std::optional<sim::FileFault> fault;
    std::vector<sim::FileFault> remarks;  ///< On what is accepted, but has no effect.
  };

  /// A key that is not among `keys` is a mistake.
  Section(const toml::table& table, Findings& findings, const std::vector<std::string_view>& keys);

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
  /// A vector of any length but 0.
  std::optional<sim::Vec3> direction(std::string_view key) const;
  /// Those of `[[key]]`, or of `key = [{...}]`.
  std::vector<Section> sections(std::string_view key, std::size_t most,
                                const std::vector<std::string_view>& keys) const;

  /// `cause` follows the key's name. It points at the key's line, or else at the table's.
  void refuse(std::string_view key, const std::string& cause) const;
  /// Accepts the key, if it has it, with a warning.
  void remark(std::string_view key, const std::string& cause) const;
  /// Refuses any of `keys` that it has.
  void forbid(const std::vector<std::string_view>& keys, const std::string& cause) const;

 private:
  const toml::table& table_;
  Findings& findings_;
};

}  // namespace kirkwood::replays

#pragma once

// The player's TOML files, read one key at a time so that a mistake costs only the value that has
// it. Keys may be in any letter case.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "client/settings/user_files.hpp"
#include "sim/base/function_ref.hpp"
#include "sim/rules/keys.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {

/// The version of the settings and progress files, which is their key `format`. Each version only
/// adds keys, so an older file is read as it is.
constexpr int kUserFileFormat = 3;

/// One key of a TOML file.
struct TomlEntry {
  /// Empty for a kind of value that these files never hold.
  using Value = std::variant<std::monostate, bool, double, std::string>;

  std::string key;  ///< With its sections, in small letters: "pad.bindings.fire".
  std::size_t line = 0;
  bool is_list = false;
  std::vector<Value> values;  ///< Exactly one, unless it is a list.

  template <class T>
  const T* single() const {
    return is_list ? nullptr : std::get_if<T>(&values.front());
  }
  std::optional<double> number() const { return is_list ? std::nullopt : number_in(values[0]); }
  /// One of the enum's words, in any letter case.
  template <class Enum>
  std::optional<Enum> word() const {
    const std::string* text = single<std::string>();
    return text == nullptr ? std::nullopt : sim::named_by<Enum>(sim::typed_word(*text));
  }
  /// A number, whether or not it was put in quotes.
  static std::optional<double> number_in(const Value& value);
};

/// What is wrong with an entry, as the words that follow its key. Empty if nothing is.
using Complaint = std::string;

struct TomlOutcome {
  /// For the player: "FILE:LINE: KEY complaint" for the first few faults, and what comes of them.
  /// Empty if the file is valid or missing.
  std::string problem;
  bool has_entries = false;  ///< Some key was passed on.
};

/// Checks the file's format, then passes each other key to `read` in the file's order. A line that
/// is not valid TOML is left out. Nothing is passed from a newer release's file.
TomlOutcome read_toml_file(const std::filesystem::path& file,
                           sim::FunctionRef<Complaint(const TomlEntry&)> read);

/// Replaces a `valid` file, and keeps any other beside the new one. It refuses to touch that of a
/// newer release, which would then find its player's data gone.
SaveError write_toml_file(const std::filesystem::path& file, std::string_view text, bool valid);

}  // namespace kirkwood::client

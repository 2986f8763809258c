#pragma once

// The keys of tuning.hpp as data: each one's name, type, range and place in its struct. Level
// files, replay headers and validation loop over these, so none of them names a key.

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/rules/tuning.hpp"

namespace kirkwood::sim {

enum class KeyType : std::uint8_t { Whole, Real, Triple, Word, Switch };

/// A key's value: three numbers for a Triple, else only the first.
using KeyValue = std::array<double, 3>;

/// Describes one field of `Owner`, which is one of the structs of tuning.hpp.
template <class Owner>
struct LevelKey {
  std::string_view path;  ///< "section.name"
  KeyType type;
  double lowest;
  double highest;
  RulesVersion since;
  std::string_view meaning;
  std::size_t offset;
  std::span<const std::string_view> words;  ///< For a Word: those that its numbers stand for.

  std::size_t size() const { return type == KeyType::Triple ? 3 : 1; }
  KeyValue get(const Owner& owner) const;
  /// False, with nothing changed, for a value that `allowed` does not describe.
  [[nodiscard]] bool set(Owner& owner, const KeyValue& value) const;
  /// Such as "a whole number from 0 to 3".
  std::string allowed() const;
};

template <class Owner>
std::span<const LevelKey<Owner>> keys_of();

/// Null if there is no such key.
template <class Owner>
const LevelKey<Owner>* find_key(std::string_view path) {
  for (const LevelKey<Owner>& key : keys_of<Owner>()) {
    if (key.path == path) return &key;
  }
  return nullptr;
}

/// The heading of an owner whose keys are all in one section, such as "waves".
template <class Owner>
std::string_view section_of() {
  const std::string_view path = keys_of<Owner>().front().path;
  return path.substr(0, path.find('.'));
}

/// For a message: `"ice", "rock" or "iron"`.
std::string list_of_words(std::span<const std::string_view> words);

template <WordEnum Enum>
std::optional<Enum> named_by(std::string_view word) {
  for (std::size_t i = 0; i < kWords<Enum>.size(); ++i) {
    if (kWords<Enum>[i] == word) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace kirkwood::sim

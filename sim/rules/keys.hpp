#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "sim/rules/tuning.hpp"

namespace kirkwood::sim {

enum class KeyType : std::uint8_t { Whole, Real, Triple, Kind };

constexpr std::array<std::string_view, 3> kAsteroidKindNames = {"ice", "rock", "iron"};

/// A key's value: three numbers for a Triple, else only the first.
using KeyValue = std::array<double, 3>;

/// Describes one field of `Owner`, which is Tuning or AsteroidGroup.
template <class Owner>
struct LevelKey {
  std::string_view path;  ///< "section.name"
  KeyType type;
  double lowest;
  double highest;
  RulesVersion since;
  std::string_view meaning;
  std::size_t offset;

  std::size_t size() const { return type == KeyType::Triple ? 3 : 1; }
  KeyValue get(const Owner& owner) const;
  /// False, with nothing changed, for a value that `allowed` does not describe.
  [[nodiscard]] bool set(Owner& owner, const KeyValue& value) const;
  /// Such as "a whole number from 0 to 3".
  std::string allowed() const;
};

template <class Owner>
std::span<const LevelKey<Owner>> keys_of();
template <>
std::span<const LevelKey<Tuning>> keys_of();
template <>
std::span<const LevelKey<AsteroidGroup>> keys_of();

/// Null if there is no such key.
template <class Owner>
const LevelKey<Owner>* find_key(std::string_view path) {
  for (const LevelKey<Owner>& key : keys_of<Owner>()) {
    if (key.path == path) return &key;
  }
  return nullptr;
}

}  // namespace kirkwood::sim

#pragma once

// The state as named values. Everything here walks the pools' lists of columns.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/state/world.hpp"

namespace kirkwood::replays {

/// A value in a form that JSON keeps exactly. A float is widened, which loses nothing. Text holds
/// what a double cannot: 64-bit numbers in decimal, tokens in hexadecimal, and "nan" or "inf".
using Value = std::variant<std::int64_t, double, std::string>;

Value value_of(const sim::ColumnData& column, std::uint32_t lane, sim::Slot slot);
/// For people: text in quotes, and a float with the fewest digits that tell it from its neighbours.
std::string text_of(const Value& value);
std::string hex_text(const sim::TokenHash& token);

struct Difference {
  std::string entity;  ///< Such as "asteroids[17]".
  std::string field;   ///< Such as "velocity_mps.x".
  Value first;
  Value second;
  std::optional<Value> earlier;  ///< A tick before, if the entity was there.
};

/// All the differences in one column of one pool.
struct ColumnDifferences {
  std::string pool;
  std::string column;
  std::uint64_t count = 0;
  Difference first;
};

/// So many are listed for each pool, so that a storm among the asteroids hides no ship.
constexpr std::size_t kMaxListedDifferences = 32;

struct Differences {
  std::vector<Difference> listed;
  std::uint64_t count = 0;                 ///< Listed or not.
  std::vector<ColumnDifferences> columns;  ///< Only of states: listed or not, by pool.

  /// Notes the field if its values differ, and lists it unless the list is full.
  void compare(const std::string& entity, const std::string& field, Value first, Value second);
};

/// Such as "ships[2]".
std::string indexed(std::string_view name, std::size_t index);
/// Such as "turn.y"; the name alone if there is one lane.
std::string lane_name(std::string_view name, std::size_t lane, std::size_t lanes);

/// Compares bit for bit. An entity that is live in only one world differs in one field, "live".
/// The worlds' rules may differ; columns that either lacks are left out.
Differences compare_states(const sim::World& first, const sim::World& second,
                           const sim::World* earlier = nullptr);

}  // namespace kirkwood::replays

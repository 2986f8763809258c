#include "replays/analysis/named_fields.hpp"

#include <algorithm>
#include <map>

#include "replays/summary.hpp"

namespace kirkwood::replays {
namespace {

void add_column_fields(const sim::Pool& pool, const sim::ColumnData& column,
                       std::vector<NamedField>& fields) {
  const WordList words = column_words(pool.name(), column.spec().name);
  for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
    const auto read = [&column, words, lane](sim::Slot slot) {
      return words.empty()
                 ? value_of(column, lane, slot)
                 : std::string(words[static_cast<std::size_t>(column.number(lane, slot))]);
    };
    const bool is_text =
        std::holds_alternative<std::string>(pool.capacity() > 0 ? read(0) : Value()) ||
        !words.empty();
    fields.push_back({lane_name(column.spec().name, lane, column.lanes()), words, is_text, read});
  }
}

void add_derived_fields(const sim::World& world, const sim::Bodies& bodies,
                        std::vector<NamedField>& fields) {
  for (int axis = 0; axis < 3; ++axis) {
    fields.push_back(
        {.name = lane_name("position_m", axis, 3), .read = [&world, &bodies, axis](sim::Slot slot) {
           return double{metres_of(world, bodies.position[slot])[axis]};
         }});
  }
  fields.push_back({.name = "speed_mps", .read = [&bodies](sim::Slot slot) {
                      return double{sim::length(bodies.velocity[slot])};
                    }});
}

/// The column holds only what a client declared, so alone it would call a server's bot a person.
NamedField pilot_field(const sim::World& world) {
  return {"pilot", sim::kWords<sim::Pilot>, true,
          [&world](sim::Slot seat) { return std::string(word_for(pilot_in(world, seat))); }};
}

}  // namespace

sim::Vec3 metres_of(const sim::World& world, sim::Position position) {
  return world.space().offset(sim::kMiddleOfTheWorld, position);
}

std::vector<NamedField> named_fields(const sim::World& world, const sim::Pool& pool) {
  // Scripts may take a series' columns by their place. So those of rules 3 and later follow the
  // derived fields, oldest rules first, wherever the pool declares them.
  std::vector<NamedField> fields;
  std::multimap<sim::Feature, const sim::ColumnData*> later_columns;
  for (const sim::ColumnData& column : pool.columns()) {
    const sim::Feature feature = column.spec().feature;
    if (!world.rules.has(feature)) continue;
    if (feature < sim::Feature::Identities) {
      add_column_fields(pool, column, fields);
    } else {
      later_columns.emplace(feature, &column);
    }
  }
  sim::for_each_pool(
      [&](sim::PoolId, const sim::Bodies& bodies) {
        if (&bodies == &pool) add_derived_fields(world, bodies, fields);
      },
      world);
  if (&pool == &world.asteroids) {
    // Levels and scenarios say `kind`, for what the state calls `colour`.
    NamedField kind = *std::ranges::find(fields, "colour", &NamedField::name);
    kind.name = "kind";
    fields.push_back(std::move(kind));
  }
  for (const auto& [feature, column] : later_columns) add_column_fields(pool, *column, fields);
  if (&pool == &world.ships && world.rules.has(sim::Feature::Identities))
    *std::ranges::find(fields, "pilot", &NamedField::name) = pilot_field(world);
  return fields;
}

std::vector<std::string_view> pool_names(const sim::World& world) {
  std::vector<std::string_view> names;
  for (const sim::Pool* pool : world.pools()) {
    if (world.rules.has(pool->feature())) names.push_back(pool->name());
  }
  return names;
}

const sim::Pool& pool_named(const sim::World& world, std::string_view name) {
  const auto pools = world.pools();
  return **std::ranges::find(pools, name, &sim::Pool::name);
}

}  // namespace kirkwood::replays

#include "replays/cli/state_dump.hpp"

#include <charconv>
#include <iostream>
#include <utility>

#include "replays/cli/json.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

/// A float reads back as the same double, and always has a point or an exponent.
void append_value(std::string& line, const Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    line += std::to_string(*whole);
  } else if (const auto* real = std::get_if<double>(&value)) {
    std::array<char, 32> digits{};
    const std::string_view text(
        digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *real).ptr);
    line.append(text).append(text.find_first_of(".e") == std::string_view::npos ? ".0" : "");
  } else {
    line += sim::in_quotes(std::get<std::string>(value));
  }
}

/// As text, since a tree of JSON values for each of a million asteroids would take far longer.
std::string line_of(const sim::Pool& pool, sim::Slot slot, sim::RulesVersion version) {
  std::string line = "{\"slot\":" + std::to_string(slot);
  for (const sim::ColumnData& column : pool.columns()) {
    if (!sim::has_feature(version, column.spec().feature)) continue;
    line.append(",\"").append(column.spec().name).append(column.lanes() > 1 ? "\":[" : "\":");
    for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
      if (lane > 0) line += ',';
      append_value(line, value_of(column, lane, slot));
    }
    if (column.lanes() > 1) line += ']';
  }
  return line + '}';
}

void print_pool(const sim::Pool& pool, sim::RulesVersion version) {
  std::cout << "  \"" << pool.name() << "\": [";
  const char* separator = "\n    ";
  for (const sim::Slot slot : pool.live()) {
    std::cout << std::exchange(separator, ",\n    ") << line_of(pool, slot, version);
  }
  std::cout << (pool.count() > 0 ? "\n  ],\n" : "],\n");
}

}  // namespace

void print_state_as_json(const sim::World& world) {
  const sim::Vec3 size_m = world.space().size_m;
  std::cout << "{\n  \"tick\": " << world.tick() << ",\n  \"hash\": \""
            << hash_text(sim::hash_state(world))
            << "\",\n  \"rules_version\": " << Json(world.rules.version)
            << ",\n  \"size_m\": " << Json::array({size_m.x, size_m.y, size_m.z}) << ",\n";
  Json dead;
  for (const sim::Pool* pool : world.pools()) {
    if (!world.rules.has(pool->feature())) continue;
    print_pool(*pool, world.rules.version);
    Json& slots = dead[std::string(pool->name())] = Json::array();
    for (sim::Slot slot = 0; slot < pool->extent(); ++slot) {
      if (!pool->is_live(slot)) slots.push_back(Json::array({slot, pool->id(slot).generation}));
    }
  }
  std::cout << "  \"dead_slots\": " << dead << "\n}\n";
}

void print_encoded_state(const sim::World& world) {
  std::vector<std::uint8_t> state(sim::max_state_bytes(world));
  const std::size_t size = sim::save_state(world, state);
  std::cout.write(reinterpret_cast<const char*>(state.data()), static_cast<std::streamsize>(size));
}

}  // namespace kirkwood::replays

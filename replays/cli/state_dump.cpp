#include "replays/cli/state_dump.hpp"

#include <iostream>
#include <utility>

#include "replays/cli/json.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

Json json_of(const sim::Pool& pool, sim::Slot slot, sim::RulesVersion version) {
  Json json;
  json["slot"] = slot;
  for (const sim::ColumnData& column : pool.columns()) {
    if (!sim::has_feature(version, column.spec().feature)) continue;
    Json lanes;
    for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
      lanes.push_back(json_of_value(value_of(column, lane, slot)));
    }
    json[std::string(column.spec().name)] = column.lanes() == 1 ? lanes[0] : lanes;
  }
  return json;
}

void print_pool(const sim::Pool& pool, sim::RulesVersion version) {
  std::cout << "  \"" << pool.name() << "\": [";
  const char* separator = "\n    ";
  for (const sim::Slot slot : pool.live()) {
    std::cout << std::exchange(separator, ",\n    ") << json_of(pool, slot, version);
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

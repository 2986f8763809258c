#include "server/storage/match_spec_json.hpp"

#include <nlohmann/json.hpp>

#include "sim/base/units.hpp"
#include "sim/rules/keys.hpp"

namespace kirkwood::server {
namespace {

using nlohmann::json;

void require_in_spec(bool condition) {
  if (!condition) throw std::invalid_argument("not a match");
}

std::uint64_t read_whole(const json& value, std::uint64_t most) {
  require_in_spec(value.is_number_unsigned() && value.get<std::uint64_t>() <= most);
  return value.get<std::uint64_t>();
}

json stored_levels(const sim::LevelChoice& levels) {
  if (!levels.file().empty()) return {{"file", levels.file()}};
  if (levels.goes_on()) return {{"from", levels.numbers().front()}};
  return {{"just", std::vector(levels.numbers().begin(), levels.numbers().end())}};
}

sim::LevelChoice read_levels(const json& value) {
  if (value.contains("file")) return sim::LevelChoice::in_file(value["file"].get<std::string>());
  if (value.contains("from")) return sim::LevelChoice::from(read_whole(value["from"], UINT8_MAX));
  const json& list = value.at("just");
  require_in_spec(list.is_array() && list.size() <= sim::kMaxLevels);
  std::vector<std::uint8_t> numbers;
  for (const json& number : list) numbers.push_back(read_whole(number, UINT8_MAX));
  return sim::LevelChoice::just(numbers);
}

/// Each is a list of one number, or of three, as `LevelKey` gives them.
json stored_options(const sim::MatchOptions& options) {
  json value = json::object();
  for (const auto& key : sim::keys_of<sim::MatchOptions>()) {
    const sim::KeyValue numbers = key.get(options);
    value[std::string(key.path)] = std::vector(numbers.begin(), numbers.begin() + key.size());
  }
  return value;
}

sim::MatchOptions read_options(const json& value) {
  sim::MatchOptions options;
  for (const auto& key : sim::keys_of<sim::MatchOptions>()) {
    const auto stored = value.find(std::string(key.path));
    if (stored == value.end()) continue;
    sim::KeyValue numbers{};
    for (std::size_t i = 0; i < key.size(); ++i) numbers[i] = stored->at(i).get<double>();
    require_in_spec(key.set(options, numbers));
  }
  return options;
}

sim::MatchSpec read_spec(const json& value) {
  sim::MatchSpec spec;
  if (value.contains("mode")) {
    spec.mode = sim::mode_named(value["mode"].get<std::string>());
    require_in_spec(spec.mode.has_value());
  }
  if (value.contains("levels")) spec.levels = read_levels(value["levels"]);
  if (value.contains("asteroids")) {
    spec.asteroids = read_whole(value["asteroids"], sim::kMaxAsteroids);
  }
  if (value.contains("bots")) spec.bots = read_whole(value["bots"], sim::kMaxSeats);
  if (value.contains("seed")) spec.seed = read_whole(value["seed"], UINT64_MAX);
  if (value.contains("options")) spec.options = read_options(value["options"]);
  return spec;
}

}  // namespace

json spec_to_json(const sim::MatchSpec& spec) {
  json value = json::object();
  if (spec.mode) value["mode"] = sim::mode_name(*spec.mode);
  if (spec.levels) value["levels"] = stored_levels(*spec.levels);
  if (spec.asteroids) value["asteroids"] = *spec.asteroids;
  if (spec.bots) value["bots"] = *spec.bots;
  if (spec.seed) value["seed"] = *spec.seed;
  if (spec.options) value["options"] = stored_options(*spec.options);
  return value;
}

std::optional<sim::MatchSpec> spec_from_json(const json& value) {
  try {
    return read_spec(value);
  } catch (const json::exception&) {
    return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace kirkwood::server

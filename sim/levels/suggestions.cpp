#include "sim/levels/suggestions.hpp"

#include <algorithm>
#include <vector>

#include "sim/rules/keys.hpp"
#include "sim/typed/spelling.hpp"

namespace kirkwood::sim {
namespace {

std::string_view name_of(std::string_view path) {
  return path.substr(path.find('.') + 1);
}

std::string_view section_in(std::string_view path) {
  return path.substr(0, path.size() - name_of(path).size());
}

std::vector<std::string_view> known_paths() {
  std::vector<std::string_view> paths = {"name", "briefing", "debriefing", "format"};
  for (const LevelKey<AsteroidGroup>& key : keys_of<AsteroidGroup>()) paths.push_back(key.path);
  for (const LevelKey<Tuning>& key : keys_of<Tuning>()) paths.push_back(key.path);
  for (const LevelKey<Wave>& key : keys_of<Wave>()) paths.push_back(key.path);
  for (const LevelKey<BossPhase>& key : keys_of<BossPhase>()) paths.push_back(key.path);
  return paths;
}

}  // namespace

std::optional<std::string_view> nearest_key(std::string_view path) {
  const std::string_view typed = name_of(path);
  std::optional<std::string_view> nearest;
  std::size_t least = std::clamp<std::size_t>(typed.size() / 2, 1, 3) + 1;
  for (const std::string_view known : known_paths()) {
    const std::string_view name = name_of(known);
    const std::size_t edits = std::min(edits_between(typed, name),
                                       edits_between(typed, name.substr(0, name.rfind('_'))) + 1);
    const std::size_t cost = edits + (section_in(known) == section_in(path) ? 0 : 2);
    if (cost < least) {
      least = cost;
      nearest = known;
    }
  }
  return nearest;
}

std::optional<std::string_view> nearest_section(std::string_view name) {
  std::optional<std::string_view> nearest;
  std::size_t least = 3;
  for (const std::string_view known : known_paths()) {
    if (section_in(known).empty()) continue;
    const std::string_view section = known.substr(0, known.find('.'));
    const std::size_t edits = edits_between(name, section);
    if (edits < least) {
      least = edits;
      nearest = section;
    }
  }
  return nearest;
}

}  // namespace kirkwood::sim

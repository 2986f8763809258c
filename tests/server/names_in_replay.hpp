#pragma once

#include <algorithm>
#include <set>

#include "replays/reader.hpp"

namespace kirkwood::tests {

/// Those of `names` that join in the replay, or are in one of its keyframes, as far as it reads.
inline std::set<std::string> names_in_replay(const std::filesystem::path& path,
                                             const std::vector<std::string>& names) {
  using Item = replays::Reader::Item;
  std::set<std::string> found;
  auto reader = replays::Reader::open(path);
  KIRKWOOD_ASSERT(reader);
  for (auto item = reader->next(); item && *item != Item::End; item = reader->next()) {
    for (const std::string& name : names) {
      const auto joins = [&](const sim::Command& command) { return command.name.view() == name; };
      if (*item == Item::Ticks ? std::ranges::any_of(reader->ticks().commands, joins)
                               : !std::ranges::search(reader->keyframe().state, name).empty())
        found.insert(name);
    }
  }
  return found;
}

}  // namespace kirkwood::tests

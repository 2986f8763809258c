#include "sim/levels/builtin.hpp"

#include "sim/levels/level_file.hpp"

namespace kirkwood::sim {
namespace {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

constexpr EmbeddedFile kCampaignFiles[] = {
#include "campaign_texts.inc"
};

std::vector<Level> parse_campaign() {
  std::vector<Level> levels;
  for (const EmbeddedFile& file : kCampaignFiles) {
    Result<Level> level = parse_level(file.text, file.name, Mode::Campaign);
    KIRKWOOD_ASSERT(level);
    level->number = static_cast<Count>(levels.size() + 1);
    levels.push_back(std::move(*level));
  }
  return levels;
}

}  // namespace

std::span<const Level> builtin_levels() {
  static const std::vector<Level> levels = parse_campaign();
  return levels;
}

}  // namespace kirkwood::sim

#include "replays/provenance/stock_rules.hpp"

#include <algorithm>
#include <bit>

#include "protocol/secure/crypto.hpp"
#include "sim/rules/keys.hpp"

namespace kirkwood::replays {
namespace {

/// The `level_digest` of each level in the campaign, for each version of the rules. A released row
/// never changes. A test compares the last with the built-in levels, and prints what it should be.
constexpr std::array<std::array<std::string_view, 12>, sim::kRulesVersion> kShipped = {{
    // Release 1.0
    {"4bbfb4df7b6df6eaf0e0ff64cb95d9fc", "3ca3bb241b9918af27bdc596b2828476",
     "4eba4de70b098e4c5bed1f54a4e4b5c1", "ad76c178878a693ebb6fdf1020fed656",
     "723df5034f2e89fc92e122737d94d0be", "45a780160fb98cf085581daafb059950",
     "7f92b0b4503d93f743a48b3877b36ea4", "9aa5a29f220707e127a0acd71c994286",
     "01aed9d565a13db887327cf13e50ebfc", "88f356fd835fa5be05eec52b1e13a11f",
     "a08f68b1c0414549473a7b10028843fd", "499a72878dd7cae7ed5c0b8bdda67d2c"},
    // Release 1.1
    {"20e1ed56ebfb4043c379622096afb3db", "704014891754a660e269e82ee5218685",
     "fbd5c8898e194bff0606d68c217e654f", "2ab55ee0b161bedaa8e1be5a06c424f1",
     "c36d66e152544afdaae97f55a45e8a0f", "ca5c44a1bff55ab8ae63bf7aaa6acf40",
     "687ae59ddf352b593bf9c90141533eb5", "29b28e20f5a13df9453f8bd67a551dd6",
     "f15c0db72b160316abadb81baa7f6854", "efe65258f683da23c1a2f97c1cf3cb39",
     "96ea3c460a70c09643ecef7bff54b822", "f8b5c7a68fc92a9e3c89e9db3b75fb21"},
    // Release 1.2
    {"8c5f352d4dc99804edcd5c181fa9a8bb", "6c5da43b9558f39ea220d50ec92c2188",
     "8ecd13bf16f6373b6402bd41b6a8493a", "4feeba5930dc3714ff6a6c5ffeedcb39",
     "26a047c9ca284d9bdde8af094259d6fd", "b8c5cc1827f9c4978e37b3f889306796",
     "836f6e56c7b2f1596351ca7d2971b4dd", "b0733e7aeaec98255c778997e44aaa4c",
     "dc648e4b1ebacc71eb6c2dcc53f2945f", "a7080d8dd8a452bd41808a9023295611",
     "52d8ead05ec6a1374b362f1654b2602f", "2d56913975de1a6ab67bb932770d7681"},
}};

void add_text(std::string& description, std::string_view text) {
  description.append(std::to_string(text.size())).append(":").append(text);
}

template <class Owner>
void add_keys(std::string& description, const Owner& owner) {
  const Owner usual;
  std::vector<std::string> lines;
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    const sim::KeyValue value = key.get(owner);
    if (value == key.get(usual)) continue;
    std::string& line = lines.emplace_back(key.path);
    for (std::size_t i = 0; i < key.size(); ++i)
      line += ' ' + std::to_string(std::bit_cast<std::uint64_t>(value[i]));
  }
  std::sort(lines.begin(), lines.end());
  description += '[';
  for (const std::string& line : lines) add_text(description, line);
}

bool is_sandbox(const sim::Level& level) {
  return level.asteroid_count() <= sim::kMaxAsteroids &&
         level == sim::field_level(level.asteroid_count());
}

}  // namespace

std::string level_digest(const sim::Level& level) {
  std::string description;
  for (const std::string* text : {&level.name, &level.briefing, &level.debriefing})
    add_text(description, *text);
  add_keys(description, level.tuning);
  sim::for_each_list(
      [&](const auto& list) {
        description += '|';
        for (const auto& each : list) add_keys(description, each);
      },
      level);
  return protocol::key_text(protocol::sha256(protocol::bytes_of(description))).substr(0, 32);
}

sim::Count stock_level_number(const sim::Level& level, sim::RulesVersion version) {
  const auto& shipped = kShipped.at(version - sim::kFirstRulesVersion);
  const auto* found = std::find(shipped.begin(), shipped.end(), level_digest(level));
  const auto number = static_cast<sim::Count>(found - shipped.begin() + 1);
  return found != shipped.end() && (level.number == 0 || level.number == number) ? number : 0;
}

bool has_stock_rules(const Header& header) {
  const sim::Rules& rules = header.rules;
  return !header.is_altered &&
         std::all_of(rules.levels.begin(), rules.levels.end(), [&](const sim::Level& level) {
           return stock_level_number(level, rules.version) != 0 || is_sandbox(level);
         });
}

}  // namespace kirkwood::replays

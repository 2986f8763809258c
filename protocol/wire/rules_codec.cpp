#include "protocol/wire/rules_codec.hpp"

#include "protocol/wire/builder.hpp"
#include "sim/base/text.hpp"
#include "sim/math/float_mode.hpp"
#include "sim/rules/keys.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::protocol {
namespace {

using Settings = flatbuffers::Vector<flatbuffers::Offset<wire::Setting>>;

template <class Owner>
flatbuffers::Offset<Settings> write_settings(flatbuffers::FlatBufferBuilder& builder,
                                             const Owner& owner, sim::RulesVersion version) {
  std::vector<flatbuffers::Offset<wire::Setting>> settings;
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    if (key.since > version) continue;
    const auto path = builder.CreateString(key.path.data(), key.path.size());
    const auto value = builder.CreateVector(key.get(owner).data(), key.size());
    settings.push_back(wire::CreateSetting(builder, path, value));
  }
  return builder.CreateVector(settings);
}

std::string plain_text(const flatbuffers::String* text, std::size_t most_bytes) {
  return sim::to_plain_text(text_of(text).substr(0, most_bytes));
}

/// Sets all that it can, and returns the last key that it could not.
template <class Owner>
std::optional<std::string> read_settings(const Settings* settings, sim::RulesVersion version,
                                         Owner& owner) {
  if (settings == nullptr) return std::nullopt;
  const sim::StandardFloatMode float_mode;
  std::optional<std::string> refused;
  for (const wire::Setting* setting : *settings) {
    const sim::LevelKey<Owner>* key = sim::find_key<Owner>(text_of(setting->key()));
    sim::KeyValue value{};
    const bool fits =
        key != nullptr && key->since <= version && setting->value()->size() == key->size();
    // The verifier does not promise that a vector's doubles are aligned.
    if (fits) std::memcpy(value.data(), setting->value()->Data(), key->size() * sizeof(double));
    if (!fits || !key->set(owner, value)) refused = plain_text(setting->key(), 64);
  }
  return refused;
}

sim::Level read_texts(const wire::Level& level) {
  return {.name = plain_text(level.name(), sim::kMaxLevelNameBytes),
          .briefing = plain_text(level.briefing(), sim::kMaxBriefingBytes),
          .number = level.number()};
}

sim::Result<sim::Level> read_level(const wire::Level& stored, sim::RulesVersion version) {
  sim::Level level = read_texts(stored);
  std::optional<std::string> refused = read_settings(stored.tuning(), version, level.tuning);
  const std::size_t groups = stored.groups() == nullptr ? 0 : stored.groups()->size();
  if (groups > sim::kMaxGroups) return sim::Error{"a level has more than 32 groups of asteroids"};
  for (std::size_t i = 0; i < groups && !refused; ++i) {
    refused =
        read_settings(stored.groups()->Get(i)->settings(), version, level.groups.emplace_back());
  }
  if (refused) return sim::Error{"the key \"" + *refused + "\" is unknown or out of range"};
  return level;
}

}  // namespace

flatbuffers::Offset<wire::Level> write_level(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::Level& level, sim::RulesVersion version) {
  std::vector<flatbuffers::Offset<wire::AsteroidGroup>> groups;
  groups.reserve(level.groups.size());
  for (const sim::AsteroidGroup& group : level.groups) {
    groups.push_back(wire::CreateAsteroidGroup(builder, write_settings(builder, group, version)));
  }
  const auto group_list = builder.CreateVector(groups);
  const auto tuning = write_settings(builder, level.tuning, version);
  const auto name = builder.CreateString(level.name);
  const auto briefing = builder.CreateString(level.briefing);
  return wire::CreateLevel(builder, name, briefing, level.number, tuning, group_list);
}

flatbuffers::Offset<wire::Rules> write_rules(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::Rules& rules) {
  std::vector<flatbuffers::Offset<wire::Level>> levels;
  levels.reserve(rules.levels.size());
  for (const sim::Level& level : rules.levels) {
    levels.push_back(write_level(builder, level, rules.version));
  }
  return wire::CreateRules(builder, rules.version, static_cast<wire::Mode>(rules.mode), rules.seed,
                           rules.seats, builder.CreateVector(levels));
}

sim::Result<sim::Rules> read_rules(const wire::Rules& rules) {
  sim::Rules plain{.version = rules.version(),
                   .mode = static_cast<sim::Mode>(rules.mode()),
                   .seed = rules.seed(),
                   .seats = rules.seats()};
  const std::size_t levels = rules.levels() == nullptr ? 0 : rules.levels()->size();
  if (levels > sim::kMaxLevels) return sim::Error{"a match has 1 to 64 levels"};
  for (std::size_t i = 0; i < levels; ++i) {
    sim::Result<sim::Level> level = read_level(*rules.levels()->Get(i), plain.version);
    if (!level) return level.error();
    plain.levels.push_back(std::move(*level));
  }
  if (std::optional<sim::Error> error = sim::validate(plain)) return *error;
  return plain;
}

sim::Level read_level_leniently(const wire::Level& level) {
  sim::Level plain = read_texts(level);
  read_settings(level.tuning(), sim::kRulesVersion, plain.tuning);
  return plain;
}

}  // namespace kirkwood::protocol

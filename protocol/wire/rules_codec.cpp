#include "protocol/wire/rules_codec.hpp"

#include <cstring>

#include "protocol/wire/builder.hpp"
#include "sim/math/float_mode.hpp"
#include "sim/rules/keys.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::protocol {
namespace {

using Settings = flatbuffers::Vector<flatbuffers::Offset<wire::Setting>>;
using Entries = flatbuffers::Vector<flatbuffers::Offset<wire::AsteroidGroup>>;

template <class Owner>
flatbuffers::Offset<Settings> write_settings(flatbuffers::FlatBufferBuilder& builder,
                                             const Owner& owner, sim::RulesVersion version,
                                             bool with_defaults = true) {
  std::vector<flatbuffers::Offset<wire::Setting>> settings;
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    if (key.since > version || (!with_defaults && key.get(owner) == key.get(Owner{}))) continue;
    const auto path = builder.CreateString(key.path.data(), key.path.size());
    const auto value = builder.CreateVector(key.get(owner).data(), key.size());
    settings.push_back(wire::CreateSetting(builder, path, value));
  }
  return builder.CreateVector(settings);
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
          .number = level.number(),
          .debriefing = plain_text(level.debriefing(), sim::kMaxBriefingBytes)};
}

sim::Error unknown_key(const std::string& key) {
  return {"the key \"" + key + "\" is unknown or out of range"};
}

template <class Entry>
flatbuffers::Offset<Entries> write_list(flatbuffers::FlatBufferBuilder& builder,
                                        const std::vector<Entry>& list, sim::RulesVersion version) {
  if (sim::keys_of<Entry>().front().since > version) return 0;
  std::vector<flatbuffers::Offset<wire::AsteroidGroup>> entries;
  entries.reserve(list.size());
  for (const Entry& entry : list) {
    entries.push_back(wire::CreateAsteroidGroup(builder, write_settings(builder, entry, version)));
  }
  return builder.CreateVector(entries);
}

template <class Entry>
std::optional<sim::Error> read_list(const Entries* stored, sim::RulesVersion version,
                                    std::vector<Entry>& list) {
  if (stored == nullptr) return std::nullopt;
  if (stored->size() > sim::kMaxGroups) {
    return sim::Error{"a level has more than 32 groups of " +
                      std::string(sim::section_of<Entry>())};
  }
  for (const wire::AsteroidGroup* entry : *stored) {
    if (const auto refused = read_settings(entry->settings(), version, list.emplace_back()))
      return unknown_key(*refused);
  }
  return std::nullopt;
}

sim::Result<sim::Level> read_level(const wire::Level& stored, sim::RulesVersion version) {
  sim::Level level = read_texts(stored);
  if (const auto refused = read_settings(stored.tuning(), version, level.tuning))
    return unknown_key(*refused);
  if (auto error = read_list(stored.groups(), version, level.groups)) return *error;
  if (auto error = read_list(stored.waves(), version, level.waves)) return *error;
  if (auto error = read_list(stored.phases(), version, level.phases)) return *error;
  return level;
}

flatbuffers::Offset<wire::Level> write_level(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::Level& level, sim::RulesVersion version,
                                             bool with_defaults) {
  const auto groups = write_list(builder, level.groups, version);
  const auto waves = write_list(builder, level.waves, version);
  const auto phases = write_list(builder, level.phases, version);
  const auto tuning = write_settings(builder, level.tuning, version, with_defaults);
  const auto name = builder.CreateString(level.name);
  const auto briefing = builder.CreateString(level.briefing);
  const auto debriefing = sim::has_feature(version, sim::Feature::Debriefings)
                              ? builder.CreateString(level.debriefing)
                              : 0;
  return wire::CreateLevel(builder, name, briefing, level.number, tuning, groups, waves, phases,
                           debriefing);
}

}  // namespace

flatbuffers::Offset<wire::Level> write_level_briefly(flatbuffers::FlatBufferBuilder& builder,
                                                     const sim::Level& level) {
  return write_level(builder, level, sim::kRulesVersion, false);
}

flatbuffers::Offset<wire::Rules> write_rules(flatbuffers::FlatBufferBuilder& builder,
                                             const sim::Rules& rules) {
  std::vector<flatbuffers::Offset<wire::Level>> levels;
  levels.reserve(rules.levels.size());
  for (const sim::Level& level : rules.levels) {
    levels.push_back(write_level(builder, level, rules.version, true));
  }
  const auto level_list = builder.CreateVector(levels);
  const auto options =
      rules.has(sim::Feature::Options) ? write_settings(builder, rules.options, rules.version) : 0;
  return wire::CreateRules(builder, rules.version, static_cast<wire::Mode>(rules.mode), rules.seed,
                           rules.seats, level_list, options);
}

sim::Result<sim::Rules> read_rules(const wire::Rules& rules) {
  sim::Rules plain{.version = rules.version(),
                   .mode = static_cast<sim::Mode>(rules.mode()),
                   .seed = rules.seed(),
                   .seats = rules.seats()};
  if (const auto refused = read_settings(rules.options(), plain.version, plain.options))
    return unknown_key(*refused);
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

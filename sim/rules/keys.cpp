#include "sim/rules/keys.hpp"

#include <cmath>
#include <type_traits>

#include "sim/base/text.hpp"

namespace kirkwood::sim {
namespace {

template <class T>
constexpr KeyType kTypeOf = std::is_same_v<T, Count>   ? KeyType::Whole
                            : std::is_same_v<T, float> ? KeyType::Real
                            : std::is_same_v<T, Vec3>  ? KeyType::Triple
                            : std::is_same_v<T, bool>  ? KeyType::Switch
                                                       : KeyType::Word;

#define KIRKWOOD_KEY(field, type, path, lowest, highest, since, meaning)        \
  LevelKey<Owner>{path,    kTypeOf<type>,          lowest,      highest, since, \
                  meaning, offsetof(Owner, field), kWords<type>},
#define KIRKWOOD_TUNING_KEY(type, section, name, initial, ...) \
  KIRKWOOD_KEY(section##_##name, type, #section "." #name, __VA_ARGS__)
#define KIRKWOOD_PLAIN_KEY(type, section, name, initial, ...) \
  KIRKWOOD_KEY(name, type, #section "." #name, __VA_ARGS__)

template <class Owner>
constexpr auto make_keys() {
  if constexpr (std::is_same_v<Owner, Tuning>) {
    return std::array{KIRKWOOD_TUNING_KEYS(KIRKWOOD_TUNING_KEY)};
  } else if constexpr (std::is_same_v<Owner, AsteroidGroup>) {
    return std::array{KIRKWOOD_GROUP_KEYS(KIRKWOOD_PLAIN_KEY)};
  } else if constexpr (std::is_same_v<Owner, Wave>) {
    return std::array{KIRKWOOD_WAVE_KEYS(KIRKWOOD_PLAIN_KEY)};
  } else if constexpr (std::is_same_v<Owner, BossPhase>) {
    return std::array{KIRKWOOD_PHASE_KEYS(KIRKWOOD_PLAIN_KEY)};
  } else {
    return std::array{KIRKWOOD_OPTION_KEYS(KIRKWOOD_PLAIN_KEY)};
  }
}

/// Zero for what is too small to matter, so that neither -0 nor a denormal enters the rules.
float stored(double value) {
  return std::abs(value) < 1e-6 ? 0.0F : static_cast<float>(value);
}

}  // namespace

std::string list_of_words(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view& word : words) {
    if (!list.empty()) list += &word == &words.back() ? " or " : ", ";
    list += in_quotes(word);
  }
  return list;
}

template <class Owner>
std::span<const LevelKey<Owner>> keys_of() {
  static constexpr auto kKeys = make_keys<Owner>();
  return kKeys;
}

template <class Owner>
KeyValue LevelKey<Owner>::get(const Owner& owner) const {
  const void* field = reinterpret_cast<const std::byte*>(&owner) + offset;
  switch (type) {
    case KeyType::Whole:
      return {static_cast<double>(*static_cast<const Count*>(field))};
    case KeyType::Real:
      return {*static_cast<const float*>(field)};
    case KeyType::Word:
    case KeyType::Switch:
      return {static_cast<double>(*static_cast<const std::uint8_t*>(field))};
    case KeyType::Triple:
      break;
  }
  const Vec3 triple = *static_cast<const Vec3*>(field);
  return {triple.x, triple.y, triple.z};
}

template <class Owner>
bool LevelKey<Owner>::set(Owner& owner, const KeyValue& value) const {
  const bool whole = type != KeyType::Real && type != KeyType::Triple;
  for (std::size_t i = 0; i < size(); ++i) {
    // A bound such as 0.01 must also admit its own rounding to a float.
    const double low = std::min<double>(lowest, static_cast<float>(lowest));
    const double high = std::max<double>(highest, static_cast<float>(highest));
    if (!(value[i] >= low && value[i] <= high)) return false;
    if (whole && value[i] != std::floor(value[i])) return false;
  }
  void* field = reinterpret_cast<std::byte*>(&owner) + offset;
  switch (type) {
    case KeyType::Whole:
      *static_cast<Count*>(field) = static_cast<Count>(value[0]);
      break;
    case KeyType::Real:
      *static_cast<float*>(field) = stored(value[0]);
      break;
    case KeyType::Word:
    case KeyType::Switch:
      *static_cast<std::uint8_t*>(field) = static_cast<std::uint8_t>(value[0]);
      break;
    case KeyType::Triple:
      *static_cast<Vec3*>(field) = {stored(value[0]), stored(value[1]), stored(value[2])};
      break;
  }
  return true;
}

template <class Owner>
std::string LevelKey<Owner>::allowed() const {
  if (type == KeyType::Word) return list_of_words(words);
  if (type == KeyType::Switch) return "true or false";
  const std::string what = type == KeyType::Whole  ? "a whole number"
                           : type == KeyType::Real ? "a number"
                                                   : "one or three numbers";
  return what + " from " + number_text(lowest) + " to " + number_text(highest);
}

template struct LevelKey<Tuning>;
template std::span<const LevelKey<Tuning>> keys_of();
template struct LevelKey<AsteroidGroup>;
template std::span<const LevelKey<AsteroidGroup>> keys_of();
template struct LevelKey<Wave>;
template std::span<const LevelKey<Wave>> keys_of();
template struct LevelKey<BossPhase>;
template std::span<const LevelKey<BossPhase>> keys_of();
template struct LevelKey<MatchOptions>;
template std::span<const LevelKey<MatchOptions>> keys_of();

}  // namespace kirkwood::sim

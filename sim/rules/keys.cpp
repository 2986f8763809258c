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
                                                       : KeyType::Kind;

#define KIRKWOOD_KEY(Owner, field, type, path, lowest, highest, since, meaning) \
  LevelKey<Owner>{path, kTypeOf<type>, lowest, highest, since, meaning, offsetof(Owner, field)},
#define KIRKWOOD_TUNING_KEY(type, section, name, initial, ...) \
  KIRKWOOD_KEY(Tuning, section##_##name, type, #section "." #name, __VA_ARGS__)
#define KIRKWOOD_GROUP_KEY(type, section, name, initial, ...) \
  KIRKWOOD_KEY(AsteroidGroup, name, type, #section "." #name, __VA_ARGS__)

constexpr std::array kTuningKeys = {KIRKWOOD_TUNING_KEYS(KIRKWOOD_TUNING_KEY)};
constexpr std::array kGroupKeys = {KIRKWOOD_GROUP_KEYS(KIRKWOOD_GROUP_KEY)};

/// Zero for what is too small to matter, so that neither -0 nor a denormal enters the rules.
float stored(double value) {
  return std::abs(value) < 1e-6 ? 0.0F : static_cast<float>(value);
}

}  // namespace

template <>
std::span<const LevelKey<Tuning>> keys_of() {
  return kTuningKeys;
}

template <>
std::span<const LevelKey<AsteroidGroup>> keys_of() {
  return kGroupKeys;
}

template <class Owner>
KeyValue LevelKey<Owner>::get(const Owner& owner) const {
  const void* field = reinterpret_cast<const std::byte*>(&owner) + offset;
  switch (type) {
    case KeyType::Whole:
      return {static_cast<double>(*static_cast<const Count*>(field))};
    case KeyType::Real:
      return {*static_cast<const float*>(field)};
    case KeyType::Kind:
      return {static_cast<double>(*static_cast<const AsteroidKind*>(field))};
    case KeyType::Triple:
      break;
  }
  const Vec3 triple = *static_cast<const Vec3*>(field);
  return {triple.x, triple.y, triple.z};
}

template <class Owner>
bool LevelKey<Owner>::set(Owner& owner, const KeyValue& value) const {
  const bool whole = type == KeyType::Whole || type == KeyType::Kind;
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
    case KeyType::Kind:
      *static_cast<AsteroidKind*>(field) = static_cast<AsteroidKind>(static_cast<int>(value[0]));
      break;
    case KeyType::Triple:
      *static_cast<Vec3*>(field) = {stored(value[0]), stored(value[1]), stored(value[2])};
      break;
  }
  return true;
}

template <class Owner>
std::string LevelKey<Owner>::allowed() const {
  if (type == KeyType::Kind) return R"("ice", "rock" or "iron")";
  const std::string what = type == KeyType::Whole  ? "a whole number"
                           : type == KeyType::Real ? "a number"
                                                   : "one or three numbers";
  return what + " from " + number_text(lowest) + " to " + number_text(highest);
}

template struct LevelKey<Tuning>;
template struct LevelKey<AsteroidGroup>;

}  // namespace kirkwood::sim

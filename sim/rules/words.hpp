// The keys whose value is one of a few words, such as `kind = "ice"`. Each is an enum, with its
// words in the same order. Replays and the wire hold the numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace kirkwood::sim {

/// An asteroid's material, which is also its colour.
enum class AsteroidKind : std::uint8_t { Ice, Rock, Iron };

/// What clears a level of a campaign.
enum class Objective : std::uint8_t { Burst, Hunt, Defend, Survive, Boss };

enum class BossModel : std::uint8_t { Foreman, Shepherd };

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };

/// `Usual` is an ace as an ally, and human-like as a rival.
enum class BotSkill : std::uint8_t { Usual, Ace, Human, Easy };

template <class Enum>
inline constexpr std::array<std::string_view, 0> kWords{};

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view(each)...};
}

template <>
inline constexpr auto kWords<AsteroidKind> = words("ice", "rock", "iron");
template <>
inline constexpr auto kWords<Objective> = words("burst", "hunt", "defend", "survive", "boss");
template <>
inline constexpr auto kWords<BossModel> = words("foreman", "shepherd");
template <>
inline constexpr auto kWords<Difficulty> = words("easy", "normal", "hard");
template <>
inline constexpr auto kWords<BotSkill> = words("usual", "ace", "human", "easy");

template <class Enum>
concept WordEnum = !kWords<Enum>.empty();

template <WordEnum Enum>
constexpr bool is_known(Enum value) {
  return static_cast<std::size_t>(value) < kWords<Enum>.size();
}

template <WordEnum Enum>
constexpr std::string_view word_for(Enum value) {
  return kWords<Enum>[static_cast<std::size_t>(value)];
}

}  // namespace kirkwood::sim

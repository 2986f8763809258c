#pragma once

// The words that analyses and scenarios use for enumerations. Programs rely on them, so they never
// change.

#include <span>
#include <string>

#include "sim/events.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::replays {

using WordList = std::span<const std::string_view>;

constexpr auto kButtons = std::to_array<std::pair<std::string_view, std::uint8_t>>(
    {{"fire", sim::Input::kFire},
     {"boost", sim::Input::kBoost},
     {"assist_off", sim::Input::kAssistOff},
     {"missile", sim::Input::kMissile}});

/// By `EventKind`, such as "ship_killed".
WordList event_kind_words();
/// What the numbers of that kind's `detail` stand for. Empty if it has none, or a plain number.
WordList detail_words(sim::EventKind kind);
/// Whether that kind can have the word at that place of its `detail_words`.
bool can_have_detail(sim::EventKind kind, std::size_t detail);
/// What the numbers of a column stand for.
WordList column_words(std::string_view pool, std::string_view column);

std::string_view word_for(sim::EventKind kind);
std::string_view word_for(sim::Phase phase);
std::string_view word_for(sim::Team team);
/// A word, a number's digits, or nothing.
std::string detail_text(const sim::Event& event);

/// The place of `typed` among the words. An error is what follows the name of a flag or key.
sim::Result<std::size_t> place_among(WordList words, std::string_view typed);

}  // namespace kirkwood::replays
